import type { StandardSchemaV1 } from "@standard-schema/spec";
import { messageOf, RoomError } from "../core/errors.js";
import { isObject, type Json, type JsonObject } from "../core/json.js";
import type { Contract } from "../core/ports/tools.js";

const MAX_PROBLEMS = 3;
const MAX_PROBLEM_LENGTH = 200;
const MAX_JSON_LENGTH = 2_000_000;

export type Side = "input" | "output";

export function isStandard(contract: Contract): contract is StandardSchemaV1 {
  return "~standard" in contract;
}

/** Gives the value as the contract reads it, or rejects in words short enough for a model to act on. */
export async function enforce(
  contract: Contract | undefined,
  value: unknown,
  side: Side,
  of: string,
): Promise<unknown> {
  if (!contract) return value;
  const outcome = await (isStandard(contract) ? contract["~standard"].validate(value) : validate(contract, value, of));
  if (!outcome.issues) return outcome.value;
  const problems = Array.from(outcome.issues.slice(0, MAX_PROBLEMS), ({ path = [], message }) => {
    const place = Array.from(path, (part) => String(typeof part === "object" ? part.key : part)).join(".");
    return `${place && `${place}: `}${message}`.slice(0, MAX_PROBLEM_LENGTH).replace(/\.$/, "");
  });
  throw new RoomError(`invalid-${side}`, `Invalid ${side} for ${of}: ${problems.join("; ")}.`);
}

async function validate(schema: JsonObject, value: unknown, of: string): Promise<StandardSchemaV1.Result<unknown>> {
  const { issuesIn } = await import("./json-schema.js");
  try {
    const issues = issuesIn(schema, value ?? null);
    return issues.length > 0 ? { issues } : { value };
  } catch (error) {
    throw new RoomError("invalid-contract", `The JSON Schema of ${of} cannot be used: ${messageOf(error)}`);
  }
}

/** The value as it will be stored. What JSON would silently lose is refused. */
export function toJson(value: unknown, side: Side, of: string): Json {
  const refuseLossy = (_key: string, part: unknown): unknown => {
    if (typeof part === "function" || part instanceof Map || part instanceof Set) {
      throw new Error(`it holds a ${part.constructor.name}`);
    }
    return part;
  };
  try {
    const json = JSON.stringify(value ?? null, refuseLossy);
    if (json.length > MAX_JSON_LENGTH) throw new Error(`it is over ${MAX_JSON_LENGTH} characters long`);
    return JSON.parse(json);
  } catch (error) {
    throw new RoomError(`invalid-${side}`, `The ${side} of ${of} cannot be stored as JSON: ${messageOf(error)}`);
  }
}

export function propertiesOf({ properties }: JsonObject): string[] {
  return isObject(properties) ? Object.keys(properties) : [];
}
