/** A tool's input for a person to read, one value to a line. They approve what they see, so nothing is left out. */
import type { Json, JsonObject } from "../../core/json.js";

const PLAIN_KEY = /^[\p{L}\p{N}_-]+$/u;
/** These would hide or reorder the text around them. */
const INVISIBLE = /[\p{Cf}\p{Zl}\p{Zp}\u007f-\u009f]/gu;

/** Each line begins with its break, so that an empty input adds nothing to a sentence. */
export function listedArguments(input: JsonObject): string {
  return Object.entries(input)
    .flatMap(([key, value]) => linesOf(label(key), value))
    .map((line) => `\n- ${line}`)
    .join("");
}

function linesOf(path: string, value: Json): string[] {
  if (!isFilled(value)) return [`${path}: ${exact(value)}`];
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, inner]) => linesOf(`${path}.${label(key)}`, inner));
  }
  if (!value.some(isFilled)) return [`${path}: ${value.map(exact).join(", ")}`];
  return value.flatMap((item, index) => linesOf(`${path} ${index + 1}`, item));
}

function isFilled(value: Json): value is Json[] | JsonObject {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function label(key: string): string {
  return PLAIN_KEY.test(key) ? key : exact(key);
}

/** Text keeps its quotes and stays on one line, so that it cannot pass for another argument. */
function exact(value: Json): string {
  const spelled = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return JSON.stringify(value).replace(INVISIBLE, spelled);
}
