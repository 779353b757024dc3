/** What an agent's Python fences define besides playbooks. Steps and placeholders that use it are computed by Python. */
import { type Agent, type Expression, FUNCTIONS, PYTHON_EXPRESSION } from "../../core/program.js";
import { constant } from "./nodes.js";
import { mask, maskQuotes } from "./text.js";

const DEFINITION = /^(?:(?:from \S+ )?import (.+)|(?:async def|def|class) (\w+)|(\w+)(?: ?:[^=\n]+)? ?=(?!=))/gm;
const MAX_SOURCE = 1000;

export function pythonNames({ python = [] }: Agent): Set<string> {
  const names = new Set<string>();
  for (const [, imported, defined, assigned] of python.flatMap(({ code }) => [...code.matchAll(DEFINITION)])) {
    for (const item of (imported ?? defined ?? assigned ?? "").split(",")) {
      names.add(/\w+/.exec(item.split(" as ").at(-1) ?? "")?.[0] ?? "");
    }
  }
  for (const name of ["", ...FUNCTIONS, ...python.flatMap(({ functions }) => functions.map(({ name }) => name))]) {
    names.delete(name);
  }
  return names;
}

/** The Python at the start of the text: a constant in capitals, or a name with its attributes, calls and items. */
export function leadingPython(text: string, names: ReadonlySet<string>): string | undefined {
  if (!names.has(/^\w+/.exec(text)?.[0] ?? "")) return undefined;
  const found = /^\w+(?:\.\w+|\(░*\)|\[░*\])+|^[A-Z][A-Z\d_]+\b/.exec(mask(text.slice(0, MAX_SOURCE)));
  return found ? text.slice(0, found[0].length) : undefined;
}

/** Whether a placeholder that is no expression of ours is worth giving to Python. */
export function looksLikePython(source: string, names: ReadonlySet<string>): boolean {
  const code = maskQuotes(source);
  return !/^\s*"░*"\s*:/.test(code) && (/\w[.([]\S/.test(code) || names.has(code.trim()));
}

export function inPython(source: string): Expression {
  return { type: "call", name: PYTHON_EXPRESSION, args: [constant(source)] };
}
