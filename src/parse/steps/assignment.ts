import { type Action, type BinaryOperator, type Expression, SHARED_STATE } from "../../core/program.js";
import { binary } from "./nodes.js";
import type { Scope } from "./scope.js";
import { matchOutside, NAME } from "./text.js";

const TARGET = /* @__PURE__ */ new RegExp(`^\\$?(?!__proto__$)(?:${SHARED_STATE}\\.)?${NAME}$`, "u");

/** `$x = 1`, `x += 1`, and the same in words. */
export function readAssignment(text: string, scope: Scope): Action | undefined {
  const [, target, operator, source] = /^(?:set |let )?([^ =:]+?)(?:: ?\w+)? ?([-+*/]?)=(?!=) ?(.+)/is.exec(text) ?? [];
  // In `$a = $b = 0` the second sign compares nothing.
  if (/^[$\p{L}\p{N}_]+ ?=(?!=)/u.test(source ?? "")) return undefined;
  if (target && operator) return change(target, operator as BinaryOperator, valueIn(source, scope), scope);
  if (target) return set(target, valueIn(source, scope), scope);
  return readSetting(text, scope) ?? readCounting(text, scope);
}

/** `x is 1`, `Set x to 1`, `Store 1 in x`. Only `Initialize` makes a variable of any word. */
function readSetting(text: string, scope: Scope): Action | undefined {
  const forms = [
    /^(?:set|let|initiali[sz]e) (?<name>[^ :]+)(?::\w+)? (?:to|as|be) (?<value>.+)/is,
    /^(?:store|save|remember|initiali[sz]e) (?<value>.+) (?:as|in|into) (?<name>\S+)$/is,
    /^(?<name>[^ :]+)(?::\w+)? is (?!not )(?<value>.+)/is,
  ];
  for (const form of forms) {
    const { name, value } = form.exec(text)?.groups ?? {};
    const isVariable = name !== undefined && (/^initiali/i.test(text) || scope.isVariable(name));
    const action = isVariable ? set(name, valueIn(value, scope), scope) : undefined;
    if (action) return action;
  }
  return undefined;
}

/** `Increment x by 2`, `Add x to items`. */
function readCounting(text: string, scope: Scope): Action | undefined {
  const [, direction, counter, step = "1"] = /^(in|de)cre(?:ment|ase) (\S+)(?: by (.+))?$/i.exec(text) ?? [];
  if (counter) return change(counter, direction?.toLowerCase() === "in" ? "+" : "-", valueIn(step, scope), scope);

  const [, verb, added, total, list] = matchOutside(text, /^(add|append) (.+) to (?:the )?(\S+)( list)?$/di);
  const value = valueIn(added, scope);
  if (!total || !value) return undefined;
  // `Add 1 to $x` means one thing for a list and another for a number.
  const holds = list || verb?.toLowerCase() === "append" ? "list" : scope.holds.get(scope.variable(total) ?? "");
  if (holds === "list") return change(total, "+", { type: "list", items: [value] }, scope);
  return holds === "number" ? change(total, "+", value, scope) : undefined;
}

function valueIn(words: string | undefined, scope: Scope): Expression | undefined {
  const text = words?.replace(/ as a (?:local )?variable$/i, "");
  if (text === undefined) return undefined;
  return /^(?:an? )?empty list$/i.test(text) ? { type: "list", items: [] } : scope.expression(text);
}

function set(variable: string, value: Expression | undefined, scope: Scope): Action | undefined {
  if (!value || !TARGET.test(variable)) return undefined;
  scope.assign(variable, value);
  return { op: "set", variable, value };
}

function change(word: string, operator: BinaryOperator, by: Expression | undefined, scope: Scope): Action | undefined {
  const name = scope.variable(word);
  return by && name ? set(name, binary(operator, { type: "variable", name }, by), scope) : undefined;
}
