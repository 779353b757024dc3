import { CST, Parser } from "yaml";
import type { Json } from "../../core/json.js";
import type { Problem } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Line } from "../source/lines.js";
import { Composer, checkEnd, isMap, type Pair, textOf, YamlFault } from "./yaml-values.js";

export interface Entry {
  key: string;
  value: Json;
  /** A single value as it was typed, before YAML made `1.50` a number. */
  typed?: string;
  at: Line;
}

/** The top-level entries of a block of YAML, or of its one key when it is `wrapped`. */
export function readYaml(lines: Line[], wrapped = false): Entry[] | Problem {
  const read = (texts: string[]): Entry[] | Problem => {
    const starts = startsOf(texts);
    try {
      let row = 0;
      return pairsOf(texts.join("\n"), wrapped).map(({ key, value, token, offset }): Entry => {
        while (offset >= (starts[row + 1] ?? Infinity)) row++;
        return { key, value, typed: CST.isScalar(token) ? textOf(token) : undefined, at: lines[row] as Line };
      });
    } catch (error) {
      if (!(error instanceof YamlFault)) throw error;
      return problemOf(error, lines[starts.findLastIndex((start) => start <= error.offset)] as Line);
    }
  };
  const exact = read(lines.map(({ text }) => text));
  const mended = Array.isArray(exact) ? exact : read(lines.map(({ text }) => mend(text)));
  return Array.isArray(mended) ? mended : exact;
}

function startsOf(texts: string[]): number[] {
  const starts = [0];
  for (const text of texts.slice(0, -1)) starts.push((starts.at(-1) ?? 0) + text.length + 1);
  return starts;
}

function pairsOf(text: string, wrapped: boolean): Pair[] {
  if (text.length > LIMITS.yaml) throw new YamlFault(`${LIMITS.yaml} characters`, 0, true);
  // The library closes open collections by recursion, so depth is checked before it reads any.
  if (depthOf(text) > LIMITS.nesting) throw new YamlFault(`${LIMITS.nesting} levels`, 0, true);
  const tokens = [...new Parser().parse(`${text}\n`)];
  const document = tokens.find((token) => token.type === "document");

  const entriesOf = (token: CST.Token | undefined): Pair[] => {
    if (token && !isMap(token)) throw new YamlFault("it is not made of keys and values", token.offset);
    return token ? new Composer().pairs(token) : [];
  };
  const pairs = entriesOf(document?.value);
  checkEnd([...(document?.end ?? []), ...tokens.filter((token) => token !== document)]);
  if (wrapped && pairs[1]) throw new YamlFault("its keys are not aligned", pairs[1].offset);
  return wrapped ? entriesOf(pairs[0]?.token) : pairs;
}

function problemOf({ message, isLimit }: YamlFault, at: Line): Problem {
  if (isLimit) {
    const fix = "Simplify it, or give the data to a tool.";
    return { code: "metadata-limit", at, message: `A block of metadata may have ${message}. This one has more.`, fix };
  }
  const fix = 'Write one "key: value" a line, indented alike, and put a value with special characters in quotes.';
  return { code: "invalid-yaml", at, message: `This metadata cannot be read: ${message.slice(0, 200)}.`, fix };
}

/** Mends what people type: no space after a key's colon, or an unquoted value that holds `: ` or starts with `@`. */
function mend(line: string): string {
  const [, key, value = ""] = /^( *[\w-]+):(?!\/\/)(.+)/.exec(line) ?? [];
  if (!key) return line;
  const text = value.trim();
  return `${key}: ${/^[^"'[{|>&*!#]/.test(text) && /: |^[@`%]/.test(text) ? JSON.stringify(text) : text}`;
}

/** How deep brackets go, with collections that open on one line, as in `- - -` or `a: b: c:`. */
function depthOf(text: string): number {
  let [brackets, onLine, deepest] = [0, 0, 0];
  for (const [sign] of text.replace(/"[^"\n]*"/g, "").matchAll(/[[\]{},\n]|[-?:] /g)) {
    if ("[{]}".includes(sign)) brackets = Math.max(0, brackets + ("[{".includes(sign) ? 1 : -1));
    onLine = sign.length > 1 ? onLine + 1 : 0;
    deepest = Math.max(deepest, brackets + onLine);
  }
  return deepest;
}
