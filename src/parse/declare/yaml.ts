import { isMap, isScalar, LineCounter, parseDocument } from "yaml";
import { messageOf } from "../../core/errors.js";
import { isObject, type Json } from "../../core/json.js";
import type { Problem } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Line } from "../source/lines.js";

export interface Entry {
  key: string;
  value: Json;
  /** A plain value as it was typed, before YAML made `+4420` or `007` a number. */
  typed?: string;
  at: Line;
}

/** The top-level entries of a block of YAML, or of its one key when it is `wrapped`. */
export function readYaml(lines: Line[], wrapped = false): Entry[] | Problem {
  const [first] = lines;
  if (!first) return [];
  const text = lines.map((line) => line.text).join("\n");
  const tooMuch = (limit: string): Problem => {
    const message = `A block of metadata may have ${limit}. This one has more.`;
    return { code: "metadata-limit", at: first, message, fix: "Simplify it, or give the data to a tool." };
  };
  if (text.length > LIMITS.yaml) return tooMuch(`${LIMITS.yaml} characters`);
  if ((text.match(/[\s[,]\*\w/g)?.length ?? 0) > LIMITS.yamlAliases) return tooMuch(`${LIMITS.yamlAliases} aliases`);
  if (flowDepth(text) > LIMITS.nesting) return tooMuch(`${LIMITS.nesting} levels`);
  try {
    const exact = entriesOf(text, lines, first, wrapped);
    if (Array.isArray(exact)) return exact;
    const mended = entriesOf(lines.map((line) => mend(line.text)).join("\n"), lines, first, wrapped);
    return Array.isArray(mended) ? mended : exact;
  } catch (error) {
    return invalid(first, error instanceof ReferenceError ? "its aliases are unknown or too many" : messageOf(error));
  }
}

function entriesOf(text: string, lines: Line[], first: Line, wrapped: boolean): Entry[] | Problem {
  const lineCounter = new LineCounter();
  // Repeated keys are found later: the library's own check takes quadratic time.
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, prettyErrors: false, logLevel: "error" });
  const lineAt = (offset = 0): Line => lines[lineCounter.linePos(offset).line - 1] ?? first;
  const [error] = document.errors;
  if (error) return invalid(lineAt(error.pos[0]), error.message);
  const map = wrapped && isMap(document.contents) ? document.contents.items[0]?.value : document.contents;
  if (!map || (isScalar(map) && map.value === null)) return [];
  if (!isMap(map)) return invalid(first, "it is not made of keys and values");
  const values = toJson(map.toJS(document, { maxAliasCount: LIMITS.yamlAliases }), 0);
  return map.items.flatMap((pair): Entry[] => {
    if (!isScalar(pair.key) || !isObject(values)) return [];
    const key = String(pair.key.value);
    if (!Object.hasOwn(values, key)) return [];
    const typed = isScalar(pair.value) ? pair.value.source : undefined;
    return [{ key, value: values[key] ?? null, typed, at: lineAt(pair.key.range?.[0]) }];
  });
}

function invalid(at: Line, reason: string): Problem {
  const fix = 'Write one "key: value" a line, indented alike, and put a value with special characters in quotes.';
  return { code: "invalid-yaml", at, message: `This metadata cannot be read: ${reason.slice(0, 200)}.`, fix };
}

/** Mends what people often type: no space after a key's colon, and an unquoted value that holds `: ` or starts with `@`. */
function mend(line: string): string {
  const [, key, value = ""] = /^( *[\w-]+):(?!\/\/)(.+)/.exec(line) ?? [];
  if (!key) return line;
  const text = value.trim();
  return `${key}: ${/^[^"'[{|>&*!#]/.test(text) && /: |^[@`%]/.test(text) ? JSON.stringify(text) : text}`;
}

function flowDepth(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const [sign] of text.matchAll(/[[\]{}]|(?:[-?] +){2,}/g)) {
    if (sign.length === 1) depth = Math.max(0, depth + ("[{".includes(sign) ? 1 : -1));
    deepest = Math.max(deepest, depth + (sign.match(/[-?]/g)?.length ?? 0));
  }
  return deepest;
}

function toJson(value: unknown, depth: number): Json {
  if (depth > LIMITS.nesting) throw new RangeError(`it has more than ${LIMITS.nesting} levels`);
  if (Array.isArray(value)) return value.map((item) => toJson(item, depth + 1));
  if (value instanceof Date) return value.toJSON();
  if (isObject(value)) {
    // This key would change a prototype when the metadata is later copied.
    const entries = Object.entries(value).filter(([key]) => key !== "__proto__");
    return Object.fromEntries(entries.map(([key, item]) => [key, toJson(item, depth + 1)]));
  }
  if (typeof value === "number") return Number.isFinite(value) ? value || 0 : String(value);
  return typeof value === "string" || typeof value === "boolean" ? value : null;
}
