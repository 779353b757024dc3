import { ModelError } from "../../../core/errors.js";
import { isObject, type Json, type JsonObject, ownValue } from "../../../core/json.js";
import { nameKey } from "../../../core/names.js";
import type { ActJob, PromptContext } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { evidenceFor } from "./evidence.js";
import type { Intent } from "./intents.js";
import { clipped, HELPFUL, labelOf, spaced, taught } from "./prompt.js";
import { VARIABLE, withValues } from "./step-text.js";
import { textFor } from "./understand/text.js";

/** The names of parameters that the model may write for itself. */
const PROSE =
  /\b(issue|problem|description|details|reasons?|feedback|comments?|complaint|question|query|request|task|notes?|summary|goals?|symptoms|requirements|ideas?|opinions?|suggestions?|concerns?|blockers?|explanation|instructions|text|message|body)$/;

/**
 * A tool's required input: from variables of the same name, then from what was said, and only prose is written by
 * the model. Any other text or number that nobody gave is `missing`, and never made up.
 */
export async function inputFor(
  { tool, clause }: Intent,
  job: ActJob,
  call: Call,
): Promise<{ input: JsonObject; missing: string[] }> {
  const { promptContext } = job;
  const { properties, required } = tool.parameters;
  const wanted = Object.entries(isObject(properties) ? properties : {}).filter(
    ([name]) => Array.isArray(required) && required.includes(name),
  );
  const step = withValues(clause, promptContext.variables, call.budget / 6);
  const heard = promptContext.history
    .filter(({ from }) => from !== promptContext.agent.name)
    .slice(-2)
    .reverse();
  const said = heard.map(({ text }) => text);
  const named = [...clause.matchAll(VARIABLE)].map(([, name = ""]) => ownValue(promptContext.variables, name));
  const [only, another] = named.filter((value) => value !== undefined);

  const found = new Map<string, Json>();
  const missing: string[] = [];
  for (const [name, schema] of wanted) {
    const { type = "string", enum: choices } = isObject(schema) ? schema : {};
    let value =
      variableFor(name, promptContext.variables) ?? (wanted.length === 1 && another === undefined ? only : undefined);
    const isQuotable = !choices && ["string", "number", "integer"].includes(String(type));
    // The step's own words would pass for any free text.
    const sources = PROSE.test(labelOf(name)) ? said : [step, ...said];
    for (const reply of isQuotable ? new Set(sources) : []) {
      value ??= await textFor(name, { question: `What is the ${spaced(name)}?`, reply }, call);
    }
    const typed = value === undefined ? undefined : isObject(schema) && schema.type ? asType(value, type) : value;
    if (typed !== undefined) found.set(name, typed);
    else if (isQuotable && (type !== "string" || !PROSE.test(labelOf(name)))) missing.push(name);
  }

  const rest = wanted.filter(([name]) => !found.has(name));
  if (missing.length > 0 || rest.length === 0) return { input: Object.fromEntries(found), missing };
  const request = `${evidenceFor(clause, promptContext, call.budget)}\n\n${step}\nGive the input for ${tool.name} (${clipped(tool.description, 200)}) as JSON.`;
  return { input: { ...(await writeJson(request, rest, call)), ...Object.fromEntries(found) }, missing };
}

/** The variable of a parameter's name, or else the only one that begins as it does: `$city` for `city_name`. */
function variableFor(parameter: string, variables: PromptContext["variables"]): Json | undefined {
  const all = Object.entries(variables);
  const leads = (part: string, whole: string): boolean =>
    spaced(whole)
      .toLowerCase()
      .startsWith(`${spaced(part).toLowerCase()} `);
  const same = all.find(([name]) => nameKey(name) === nameKey(parameter));
  const [near, other] = all.filter(([name]) => leads(name, parameter) || leads(parameter, name));
  return (same ?? (other ? undefined : near))?.[1];
}

function asType(value: Json, type: Json): Json | undefined {
  if (type === "string") return typeof value === "string" ? value : JSON.stringify(value);
  if (type !== "number" && type !== "integer") return value;
  const digits = String(value)
    .replaceAll(",", "")
    .match(/-?\d+(\.\d+)?/);
  return digits ? Number(digits[0]) : undefined;
}

async function writeJson(request: string, fields: [name: string, schema: Json][], call: Call): Promise<JsonObject> {
  // Left to choose a type, a small model nests objects without end.
  const typed = fields.map(([name, schema]) => [
    name,
    isObject(schema) && Object.keys(schema).length > 0 ? schema : { type: "string" },
  ]);
  const schema = {
    type: "object",
    properties: Object.fromEntries(typed),
    required: fields.map(([name]) => name),
    additionalProperties: false,
  };
  const { text } = await call.complete({
    messages: taught(HELPFUL, [], request.trim()),
    response_format: { type: "json_schema", json_schema: { name: "input", schema } },
    max_tokens: 300,
  });
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    throw new ModelError(
      "bad-reply",
      `The model could not write a value for ${schema.required.join(", ")}. Set a variable of that name first, or use a larger model.`,
    );
  }
}
