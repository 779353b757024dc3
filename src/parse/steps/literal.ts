import type { Action, CallExpression, Expression } from "../../core/program.js";
import { binary, constant, readExpression } from "./expression.js";
import { readAudience, strangerIn } from "./people.js";
import type { Scope } from "./scope.js";
import { matchOutside, readDuration, splitOutside, withoutStop } from "./text.js";

/** The action of a step that needs no model, if it is one. */
export function readLiteral(step: string, scope: Scope): Action | undefined {
  const text = withoutStop(step);
  return readJump(text, scope) ?? readSay(text, scope) ?? readAssignment(text, scope) ?? readCall(text, scope);
}

export function readJump(text: string, scope: Scope): Action | undefined {
  if (/^(?:(?:end|exit|stop|quit|terminate) (?:the |this |of )?program|end|exit)$/i.test(text)) return { op: "end" };
  if (/^(?:return|(?:end|exit|return from) (?:the |this )?playbook)$/i.test(text)) return { op: "return" };
  if (scope.loops > 0) {
    if (/^(?:break|(?:break(?: out of| from)?|exit|leave|end|stop) (?:the |this )?loop|stop looping)$/i.test(text))
      return { op: "break" };
    if (/^continue(?: (?:the loop|(?:to|with) the next \w+))?$/i.test(text)) return { op: "continue" };
  }
  const seconds = readDuration(/^(?:wait|pause|sleep) (?:for )?(.+)/i.exec(text)?.[1] ?? "");
  if (seconds !== undefined) return { op: "wait", seconds };
  const value = /^return /i.test(text) ? scope.expression(text.slice("return ".length)) : undefined;
  return value && { op: "return", value };
}

/** `Tell Ana "Hi"`, `Say "Hi" to Ana`, `Say $x`, and the function `Say("Ana", "Hi")`. */
function readSay(step: string, scope: Scope): Action | undefined {
  const [, list] = matchOutside(step, /^(?:await |call )?(?:say|send_?message) ?\((░*)\)$/di);
  if (list !== undefined) return readSayCall(splitOutside(list, /,/g).filter(Boolean), scope);
  const [, verb = "", rest = ""] = /^(say|tell|reply|respond|announce)(?: with)?:? (.+)/is.exec(step) ?? [];
  const [, before, after] = matchOutside(rest, /^(.+?) to (.+)$/d);
  const toFirst = /^to /i.test(rest) || /^tell$/i.test(verb);
  const [, first, second] = toFirst ? matchOutside(rest, /^(?:to )?(.+?)[:,]? (["$].*)$/di) : [];
  for (const [listener, words] of [
    [undefined, rest],
    [first, second],
    [after, before],
  ]) {
    const text = words ? spoken(words, scope) : undefined;
    if (text && listener === undefined) return { op: "say", text };
    const to = text && listener ? listenerOf(listener, scope) : undefined;
    if (text && to) return { op: "say", ...to, text };
  }
  return undefined;
}

/** Words that are given exactly. `Say $a and $b` is a sentence, though it reads as an expression. */
function spoken(text: string, scope: Scope): Expression | undefined {
  const value = scope.expression(text);
  if (value?.type === "binary" && !"+-*/%".includes(value.operator)) return undefined;
  return value?.type === "unary" || (value?.type === "value" && !/^["'\d]/.test(text)) ? undefined : value;
}

function listenerOf(words: string, scope: Scope): { to?: Expression } | undefined {
  if (/^\$[\p{L}\p{N}_.]+$/u.test(words)) return { to: scope.expression(words) };
  if (/^(?:the )?meeting$/i.test(words)) return { to: constant("meeting") };
  const audience = readAudience(words, scope);
  if (!audience) return strangerIn(words) === words ? { to: constant(targetName(words, scope)) } : undefined;
  if (audience.rest !== "") return undefined;
  if (audience.everyone) return { to: constant(scope.playbook.meeting ? "meeting" : "everyone") };
  const [name, ...others] = audience.names.map((one) => targetName(one, scope));
  return name === undefined ? {} : { to: constant(others.length > 0 ? [name, ...others] : name) };
}

function readSayCall(args: string[], scope: Scope): Action | undefined {
  const isTarget = (arg: string): boolean => /^(?:target|to) ?=/.test(arg);
  const ordered = args.slice(1).some(isTarget) ? args.toReversed() : args;
  const [words, target, extra] = ordered.map((arg) => arg.replace(/^\w+ ?=(?!=) ?/, "")).reverse();
  const text = words === undefined || extra !== undefined ? undefined : readExpression(words, scope, true);
  if (!text || target === undefined) return text && { op: "say", text };
  const to = scope.expression(target) ?? (/^[\p{L}\p{N}_ ]+$/u.test(target) ? constant(target) : undefined);
  if (to?.type !== "value" || typeof to.value !== "string") return to && { op: "say", to, text };
  return { op: "say", to: constant(targetName(to.value, scope)), text };
}

/** An unknown name is reported, and kept for the room to deal with. */
function targetName(name: string, scope: Scope): string {
  const { directory } = scope.context;
  if (/^(?:meeting\b|everyone$)/i.test(name) && !directory.has(name))
    return name.replace(/^\w+/, (word) => word.toLowerCase());
  return directory.addressee(name, scope.at) ?? name;
}

function readAssignment(text: string, scope: Scope): Action | undefined {
  const set = (variable: string | undefined, value: Expression | undefined): Action | undefined => {
    if (!variable || !value || !/^\$?[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(variable) || /^\$?__proto__$/.test(variable))
      return undefined;
    scope.assign(variable, value);
    return { op: "set", variable, value };
  };
  const change = (name = "", operator: "+" | "-" | "*" | "/", by: Expression | undefined): Action | undefined =>
    by && scope.variable(name) ? set(name, binary(operator, { type: "variable", name }, by)) : undefined;
  const read = (words = ""): Expression | undefined => {
    if (/^(?:an? )?empty list$/i.test(words)) return { type: "list", items: [] };
    return scope.expression(words.replace(/ as a (?:local )?variable$/i, ""));
  };

  const [, target, operator, source = ""] =
    /^(?:(?:set|let) )?([^ =:]+?)(?: ?: ?\w+)? ?([-+*/]?)=(?!=) ?(.+)/is.exec(text) ?? [];
  if (operator) return change(target, operator as "+", read(source));
  if (target) return set(target, read(source));

  const [, verb, name = "", words] =
    /^(?:(set|let|initiali[sz]e) )?([^ :]+)(?::\w+)? (?:to|as|be|is) (.+)/is.exec(text) ?? [];
  const assigns = verb
    ? /^init/i.test(verb) || scope.isVariable(name)
    : scope.isVariable(name) && / is /i.test(text.slice(0, name.length + 4));
  if (words && assigns) return set(name, read(words));

  const [, stored, store] = matchOutside(text, /^(?:store|save|remember|initiali[sz]e) (.+) (?:as|in|into) (\S+)$/di);
  if (store && (/^init/i.test(text) || scope.isVariable(store))) return set(store, read(stored));

  const [, direction, counter, step = "1"] = /^(in|de)cre(?:ment|ase) (\S+)(?: by (.+))?$/i.exec(text) ?? [];
  if (direction) return change(counter, direction.toLowerCase() === "in" ? "+" : "-", read(step));

  const [, adding = "", added, sum = "", list] = matchOutside(text, /^(add|append) (.+) to (?:the )?(\S+)( list)?$/di);
  const addend = read(added);
  // `Add 1 to $x` means one thing for a list and another for a number.
  if (list || /^append$/i.test(adding) || scope.holds.get(sum) === "list")
    return change(sum, "+", addend && { type: "list", items: [addend] });
  return scope.holds.get(sum) === "number" ? change(sum, "+", addend) : undefined;
}

function readCall(text: string, scope: Scope): Action | undefined {
  const pattern =
    /^(?:(?:call|run|execute|invoke|start) )?(.+\))(?:,? (?:and (?:store|save) (?:it |the result )?)?(?:as|in|into) (\$[\p{L}_][\p{L}\p{N}_]*))?$/diu;
  const [, code, variable] = matchOutside(text, pattern);
  const value = code ? readExpression(code, scope, true) : undefined;
  if (value?.type !== "call") return undefined;
  return variable ? { op: "set", variable, value } : endsProgram(value) ? { op: "end" } : { op: "evaluate", value };
}

function endsProgram(call: CallExpression): boolean {
  return call.name === "EndProgram" && call.agent === undefined;
}
