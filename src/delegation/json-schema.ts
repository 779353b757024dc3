/** Loaded when a JSON Schema is first checked. The validator interprets schemas, so it works under a strict CSP. */
import { Validator } from "@cfworker/json-schema";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { JsonObject } from "../core/json.js";

export function issuesIn(schema: JsonObject, value: unknown): StandardSchemaV1.Issue[] {
  // The validator writes on the schema, and stored state must not change.
  const { errors } = new Validator(structuredClone(schema), "2020-12").validate(value);
  return errors
    .filter(({ keyword }) => !["properties", "items", "$ref", "false"].includes(keyword) || errors.length === 1)
    .map(({ error, instanceLocation }) => ({ message: error, path: decodeURI(instanceLocation).split("/").slice(1) }));
}
