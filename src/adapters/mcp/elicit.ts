/** A server's form, put to a person one field at a time. */
import type { ElicitRequest, ElicitResult } from "@modelcontextprotocol/client";
import { asText, isObject, type Json, type JsonObject } from "../../core/json.js";
import { nameKey } from "../../core/names.js";
import type { ToolContext } from "../../core/ports/tools.js";

type Value = string | number | boolean | string[];

const DECLINE = "Decline";
const SKIP = "Skip";
const MAX_ASKS = 3;

export async function elicit(
  from: string,
  request: ElicitRequest["params"],
  ask: ToolContext["ask"],
  withdrawn: AbortSignal,
): Promise<ElicitResult> {
  if (!("requestedSchema" in request)) return { action: "decline" };
  const { properties, required = [] } = request.requestedSchema;
  const all = Object.entries(properties as Record<string, JsonObject>);
  // A chat is no place for a long form: optional fields are asked only when no field is required.
  const fields = all.filter(([name]) => required.length === 0 || required.includes(name));
  const opening = `${from} asks: ${request.message}`;
  if (fields.length === 0) {
    const answer = await ask(opening, { options: ["Accept", DECLINE] });
    return /^(?:accept|yes|ok)\W*$/i.test(answer) ? { action: "accept", content: {} } : { action: "decline" };
  }

  const content = new Map(all.flatMap(([name, field]) => ("default" in field ? [[name, field.default as Value]] : [])));
  for (const [name, field] of fields) {
    const optional = !required.includes(name);
    const choices = choicesOf(field);
    const ways = optional ? [SKIP, DECLINE] : [DECLINE];
    const about = asText(field.description ?? field.title ?? name);
    const several = field.type === "array";
    const options = choices.size > 0 && !several ? [...choices.keys(), ...ways] : undefined;
    const hint = `${several ? `Any of: ${[...choices.keys()].join(", ")}. ` : ""}Or say ${ways.join(" or ")}.`;
    for (let asks = 0; ; asks++) {
      if (asks === MAX_ASKS || withdrawn.aborted) return { action: "cancel" };
      const lead = asks > 0 ? `That does not fit: ${expected(field)}.` : opening;
      const answer = await ask(`${lead}\n${about}${options ? "" : ` (${hint})`}`, { options });
      if (nameKey(answer) === nameKey(DECLINE) && !choices.has(answer)) return { action: "decline" };
      if (optional && nameKey(answer) === nameKey(SKIP)) break;
      const value = read(field, choices, answer.trim());
      if (value === undefined) continue;
      content.set(name, value);
      break;
    }
  }
  return { action: "accept", content: Object.fromEntries(content) };
}

/** By the words that a person sees. */
function choicesOf(field: JsonObject): Map<string, string | boolean> {
  if (field.type === "boolean") return new Map(Object.entries({ Yes: true, No: false }));
  const { enum: values, enumNames, oneOf, anyOf } = isObject(field.items) ? field.items : field;
  const list = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
  const titled = list(oneOf ?? anyOf).filter(isObject);
  return new Map([
    ...list(values).map((value, index) => [asText(list(enumNames)[index] ?? value), asText(value)] as const),
    ...titled.map((one) => [asText(one.title ?? one.const), asText(one.const)] as const),
  ]);
}

function read(field: JsonObject, choices: Map<string, string | boolean>, answer: string): Value | undefined {
  const pick = (words: string): string | boolean | undefined =>
    choices.get(words) ?? [...choices].find(([title]) => nameKey(title) === nameKey(words))?.[1];
  if (field.type === "array") {
    const picked = answer.split(",").map(pick);
    return picked.every((one) => typeof one === "string") ? picked : undefined;
  }
  if (choices.size > 0) return pick(answer);
  if (field.type !== "number" && field.type !== "integer") return answer;
  const number = Number(answer);
  const inRange = number >= Number(field.minimum ?? -Infinity) && number <= Number(field.maximum ?? Infinity);
  return inRange && (field.type === "number" ? Number.isFinite(number) : Number.isInteger(number)) ? number : undefined;
}

function expected({ type, minimum, maximum }: JsonObject): string {
  if (type !== "number" && type !== "integer") return "choose from the list";
  const bounds = [minimum !== undefined && `, at least ${minimum}`, maximum !== undefined && `, at most ${maximum}`];
  return `give a ${type === "integer" ? "whole " : ""}number${bounds.filter(Boolean).join("")}`;
}
