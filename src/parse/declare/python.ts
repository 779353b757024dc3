import { asText, isObject, type Json, type JsonObject } from "../../core/json.js";
import type { Expression, PythonFence, PythonFunction } from "../../core/program.js";
import type { Place } from "../diagnostics.js";
import type { Block } from "../source/blocks.js";
import { dedent } from "../source/lines.js";
import { relativePath } from "../source/paths.js";
import { readExpression } from "../steps/expression.js";
import { constant } from "../steps/nodes.js";
import { splitOutside } from "../steps/text.js";
import { readTrigger } from "./triggers.js";

/** How far after `@playbook` its options, signature and docstring are looked for. */
const REACH = 20_000;

/** Keeps a fence's code, and reads only enough of it to know its `@playbook` functions. */
export function readPython({ at, lines }: Block, mainFile: string): PythonFence {
  const code = dedent(lines.slice(1, -1).map((line) => line.raw)).join("\n");
  const functions: PythonFunction[] = [];
  let line = at.number + 1;
  for (const piece of code.split(/^(?=@playbook\b)/m)) {
    const found = piece.startsWith("@playbook")
      ? readFunction(piece.slice(0, REACH), { ...at, number: line })
      : undefined;
    if (found) functions.push(found);
    line += piece.split("\n").length - 1;
  }
  return {
    code,
    line: at.number + 1,
    ...(at.file !== mainFile && { file: relativePath(mainFile, at.file) }),
    functions,
  };
}

function readFunction(source: string, at: Place): PythonFunction | undefined {
  const definition = /^(?:async +)?def +([\p{L}\p{N}_]+) *\(/mu.exec(source);
  if (!definition?.[1]) return undefined;
  const signature = bracketed(source.slice(definition.index + definition[0].length));
  const params: string[] = [];
  const defaults: [string, Expression][] = [];
  for (const item of signature.items) {
    const [, name, given] = /^(?!self\b)([\p{L}_][\p{L}\p{N}_]*)[^=]*(?:=(.*))?/su.exec(item) ?? [];
    const value = jsonOf(readExpression(given ?? ""));
    if (name) params.push(name);
    if (name && value !== undefined) defaults.push([name, constant(value)]);
  }
  const docstring = /^[^\n]*\n\s*r?("""|''')(.*?)\1/s.exec(signature.rest)?.[2] ?? "";
  const [summary = "", ...more] = docstring.split("\n");
  const options: JsonObject = {};
  for (const item of source.startsWith("@playbook(") ? bracketed(source.slice("@playbook(".length)).items : []) {
    const [, key, text = ""] = /^([a-z]\w*)\s*=(.*)/s.exec(item) ?? [];
    if (key) options[key] = jsonOf(readExpression(text)) ?? text.trim();
  }
  const { triggers = [], description, metadata, ...flags } = options;
  const names = (value: Json | undefined): string[] => [value ?? []].flat().map(asText);
  const settings = { ...(isObject(metadata) && metadata), ...flags };
  const meeting = { required: names(settings.required_attendees), optional: names(settings.optional_attendees) };
  return {
    name: definition[1],
    params,
    ...(defaults.length > 0 && { defaults: Object.fromEntries(defaults) }),
    description: asText(description) || [summary, ...dedent(more)].join("\n").trim(),
    metadata: settings,
    triggers: names(triggers).map((text) => readTrigger(text, at)),
    steps: [],
    notes: [],
    line: at.number,
    ...(settings.meeting === true && { meeting }),
    python: true,
  };
}

/** The comma-separated items up to the bracket that closes `text`, and what follows it. */
function bracketed(text: string): { items: string[]; rest: string } {
  let depth = 1;
  let inside = "";
  for (const { 0: token, index } of text.matchAll(/"[^"\n]*"|'[^'\n]*'|#.*|[\s\S]/g)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token) && --depth === 0) return { items: splitOutside(inside, /,/g), rest: text.slice(index) };
    if (!token.startsWith("#")) inside += token;
  }
  return { items: [], rest: "" };
}

function jsonOf(expression: Expression | undefined): Json | undefined {
  if (expression?.type === "list") return expression.items.map((item) => jsonOf(item) ?? null);
  if (expression?.type === "object") {
    return Object.fromEntries(expression.entries.map(([key, value]) => [key, jsonOf(value) ?? null]));
  }
  return expression?.type === "value" ? expression.value : undefined;
}
