import { ModelError } from "../../../core/errors.js";
import { isObject, type Json, type JsonObject } from "../../../core/json.js";
import { nameKey } from "../../../core/names.js";
import type { ActJob } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { evidenceFor } from "./evidence.js";
import { extract } from "./extract.js";
import type { Intent } from "./intents.js";
import { clipped, HELPFUL, spaced, taught } from "./prompt.js";
import { shapeOf } from "./spans.js";
import { withValues } from "./step-text.js";

/**
 * A tool's required input: from variables of the same name, then from what was said, and only then written by the
 * model. An id, an address or a count that nobody gave is `missing`, and never made up.
 */
export async function inputFor(
  { tool, clause }: Intent,
  job: ActJob,
  call: Call,
): Promise<{ input: JsonObject; missing: string[] }> {
  const { scene } = job;
  const { properties, required } = tool.parameters;
  const wanted = Object.entries(isObject(properties) ? properties : {}).filter(
    ([name]) => Array.isArray(required) && required.includes(name),
  );
  const step = withValues(clause, scene.variables, call.budget / 6);
  const heard = scene.history
    .filter(({ from }) => from !== scene.agent.name)
    .slice(-2)
    .reverse();
  const sources = [...new Set([step, ...heard.map(({ text }) => text)])];

  const found = new Map<string, Json>();
  const missing: string[] = [];
  for (const [name, schema] of wanted) {
    const { type = "string", enum: choices } = isObject(schema) ? schema : {};
    let value = Object.entries(scene.variables).find(([variable]) => nameKey(variable) === nameKey(name))?.[1];
    const isQuotable = !choices && ["string", "number", "integer"].includes(String(type));
    for (const reply of isQuotable ? sources : []) {
      value ??=
        (await extract({ scene, question: `What is the ${spaced(name)}?`, reply, names: [name] }, call)).values[name] ??
        undefined;
    }
    const typed = value === undefined ? undefined : isObject(schema) && schema.type ? asType(value, type) : value;
    if (typed !== undefined) found.set(name, typed);
    else if (isQuotable && (type !== "string" || shapeOf(spaced(name).toLowerCase()))) missing.push(name);
  }

  const rest = wanted.filter(([name]) => !found.has(name));
  if (missing.length > 0 || rest.length === 0) return { input: Object.fromEntries(found), missing };
  const request = `${evidenceFor(clause, scene, call.budget)}\n\n${step}\nGive the input for ${tool.name} (${clipped(tool.description, 200)}) as JSON.`;
  return { input: { ...(await writeJson(request, rest, call)), ...Object.fromEntries(found) }, missing };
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
