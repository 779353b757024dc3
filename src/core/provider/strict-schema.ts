import { isObject, type Json, type JsonObject } from "../json.js";

/** Whether OpenAI's strict mode takes the schema. */
export function isStrict(schema: JsonObject): boolean {
  return schema.type === "object" && isClosed(schema);
}

function isClosed(schema: Json): boolean {
  if (typeof schema !== "object" || schema === null) return true;
  if (isObject(schema)) {
    if (schema.allOf || schema.oneOf || schema.not || schema.if) return false;
    if ([schema.type].flat().includes("object")) {
      const required = Array.isArray(schema.required) ? schema.required : [];
      const allRequired = Object.keys(schema.properties ?? {}).every((name) => required.includes(name));
      if (!allRequired || schema.additionalProperties !== false) return false;
    }
  }
  return Object.values(schema).every(isClosed);
}
