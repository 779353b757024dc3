/** JSON Schemas for the libraries that give none through the standard interface. Loaded only for those. */
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import type { Json, JsonObject } from "../../core/json.js";

/** The little that is read of a schema of zod 3, of zod 4 before 4.2, or of zod/mini. */
interface Zod {
  description?: string;
  shape?: Record<string, Zod>;
  _zod?: { def: Definition };
  _def?: Definition;
}

interface Definition {
  typeName?: string;
  /** The kind of schema in zod 4, and an array's element in zod 3. */
  type?: string | Zod;
  element?: Zod;
  innerType?: Zod;
  schema?: Zod;
  in?: Zod;
  options?: Zod[];
  values?: Json[];
  entries?: JsonObject;
}

const MAX_DEPTH = 12;

export function convert(schema: StandardSchemaV1): JsonObject {
  const { vendor } = schema["~standard"];
  if (vendor === "zod") return fromZod(schema as Zod, 0);
  if (vendor !== "valibot") return {};
  return toJsonSchema(schema as GenericSchema, { errorMode: "ignore", typeMode: "input" }) as JsonObject;
}

function definitionOf(schema: Zod): Definition & { kind: string } {
  const definition = schema._zod?.def ?? schema._def ?? {};
  return { ...definition, kind: definition.typeName?.slice("Zod".length).toLowerCase() ?? String(definition.type) };
}

function fromZod(schema: Zod, depth: number): JsonObject {
  const { description } = schema;
  return { ...(depth < MAX_DEPTH && structureOf(schema, depth + 1)), ...(description && { description }) };
}

function structureOf(schema: Zod, depth: number): JsonObject {
  const { kind, type, element, innerType, schema: refined, in: piped, options, values, entries } = definitionOf(schema);
  const inner = innerType ?? refined ?? piped;
  if (inner && kind === "nullable") return { anyOf: [fromZod(inner, depth), { type: "null" }] };
  if (inner) return fromZod(inner, depth);
  if (options) return { anyOf: options.map((option) => fromZod(option, depth)) };
  if (values || entries) return { enum: Object.values(values ?? entries ?? {}) };
  if (kind === "array") return { type: kind, items: fromZod(element ?? (type as Zod), depth) };
  if (kind !== "object") return ["string", "number", "boolean", "null"].includes(kind) ? { type: kind } : {};
  const fields = Object.entries(schema.shape ?? {});
  return {
    type: kind,
    properties: Object.fromEntries(fields.map(([key, field]) => [key, fromZod(field, depth)])),
    required: fields.filter(([, field]) => !isOptional(field)).map(([key]) => key),
  };
}

function isOptional(schema: Zod): boolean {
  const { kind, innerType, schema: refined, in: piped } = definitionOf(schema);
  const inner = innerType ?? refined ?? piped;
  return ["optional", "default", "catch"].includes(kind) || (inner !== undefined && isOptional(inner));
}
