import type { Action, Condition, Expression } from "../../core/program.js";
import { binary, constant, not } from "./expression.js";
import type { Scope } from "./scope.js";
import { mask, withoutStop } from "./text.js";
import { isCode, startsWithVerb } from "./verbs.js";

const OPENING =
  /^(?:(?:otherwise|else),? if|elif|otherwise|else|if not(?=$|[,:])|if|unless|when|whenever|(?:repeat |loop )?(?:while|as long as|until)|for (?:each|every)|for(?= \S+ in )|(?:repeat|loop)(?=$|:| forever| \S+ times))(?=$|[ ,:])/i;

/** A step that opens a branch or a loop: `head` is what follows its keyword, and `body` a step on the same line. */
export interface Control {
  keyword: string;
  head: string;
  body?: string;
}

export function splitControl(text: string, hasChildren: boolean): Control | undefined {
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return undefined;
  const keyword = opening
    .toLowerCase()
    .replace(/^(?:\w+,? if|elif)$/, "else if")
    .replace(/^(?:otherwise|if not)$/, "else");
  const rest = text.slice(opening.length);
  if (keyword === "else") return { keyword, head: "", body: rest.replace(/^[ ,:.]*(?:then\b ?)?/, "") || undefined };
  const cuts = [...mask(rest).matchAll(/(?:[,:] (?:then )?| then | -> | → )(?=.)/gi)].slice(0, 20);
  const after = (cut: RegExpExecArray): string => rest.slice(cut.index + cut[0].length);
  const cut =
    cuts.find((one) => /then/i.test(one[0]) || startsWithVerb(after(one)) || isCode(after(one))) ??
    (cuts.length === 1 && !hasChildren ? cuts[0] : undefined);
  const head = withoutStop(rest.slice(0, cut?.index).trim()).replace(/,? then$|,? do(?: the following)?$|,$/i, "");
  return { keyword, head, body: cut && after(cut) };
}

export function readControl({ keyword, head }: Control, scope: Scope): Action | undefined {
  if (keyword === "else") return { op: "else" };
  if (keyword.startsWith("for")) return readFor(head, scope);
  if (keyword === "repeat" || keyword === "loop") {
    if (/^(?:forever)?$/i.test(head)) return { op: "while", condition: constant(true) };
    const times = scope.expression(head.replace(/ times$/i, ""));
    return times && { op: "for", variable: "_", items: range(constant(0), times) };
  }
  if (head === "") return undefined;
  const stated: Condition = scope.expression(head) ?? head;
  const opposite = typeof stated === "string" ? `it is not true that ${stated}` : not(stated);
  const condition = /unless|until/.test(keyword) ? opposite : stated;
  return { op: keyword === "else if" ? "else" : /while|long|until/.test(keyword) ? "while" : "if", condition };
}

function readFor(head: string, scope: Scope): Action | undefined {
  const [, variable, link, source = ""] = /^(\$?\p{L}[\p{L}\p{N}_]*)(?: (in|of|from) (.+))?$/iu.exec(head) ?? [];
  if (!variable) return undefined;
  const bounds = source.split(/ (?:to|through) /i);
  const [from, to] = bounds.length < 3 ? bounds.map((bound) => scope.expression(bound)) : [];
  let items = bounds.length === 1 ? from : from && to && range(from, successor(to));
  if (!link && scope.known.has(`${variable}s`)) items = { type: "variable", name: `${variable}s` };
  if (items) scope.known.add(variable);
  return items && { op: "for", variable, items };
}

function range(from: Expression, to: Expression): Expression {
  return { type: "call", name: "range", args: [from, to] };
}

function successor(value: Expression): Expression {
  return value.type === "value" && typeof value.value === "number"
    ? constant(value.value + 1)
    : binary("+", value, constant(1));
}
