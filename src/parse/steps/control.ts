import type { Action, Condition, Expression } from "../../core/program.js";
import type { Item } from "./items.js";
import { binary, constant, not } from "./nodes.js";
import type { Scope } from "./scope.js";
import { mask, splitOutside, withoutRemark, withoutStop } from "./text.js";
import { isCode, startsWithVerb } from "./verbs.js";

const OPENING =
  /^(?:(?:otherwise|else),? if|elif|otherwise|else|if not(?=$|[,:])|if|unless|when|whenever|(?:repeat |loop )?(?:while|as long as|until)|for (?:each|every)|for(?= \S+ in )|(?:repeat|loop)(?=$|:| forever| \S+ times))(?=$|[ ,:])/i;

const MEETING_GOES_ON =
  /(?:while|as) (?:the |this )?meeting (?:is (?:still )?(?:active|ongoing|open|on|going on|in progress|running|not over)|continues|lasts|has(?: not|n't) ended)$|until (?:the |this )?meeting (?:ends|is over|has ended)$/i;

/** A step that opens a branch or a loop: `head` is what follows its keyword, and `body` a step on the same line. */
export interface Control {
  keyword: string;
  head: string;
  body?: string;
}

/** `If x, y, otherwise z` on one line is two steps. */
export function splitBranches(item: Item): Item[] {
  if (!/^(?:if|else if|otherwise,? if) /i.test(item.text) || item.children.length > 0) return [item];
  const branches = splitOutside(item.text, /[,;.] (?=(?:otherwise|else)[ ,:])|(?<=[")]) (?=(?:otherwise|else)[ ,:])/gi);
  return branches.map((text) => ({ ...item, text }));
}

export function splitControl(text: string, hasChildren: boolean): Control | undefined {
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return undefined;
  const keyword = opening
    .toLowerCase()
    .replace(/^(?:\w+,? if|elif)$/, "else if")
    .replace(/^(?:otherwise|if not)$/, "else");
  const rest = text.slice(opening.length);
  if (keyword === "else")
    return { keyword, head: "", body: rest.replace(/^[ ,:.]*(?:then\b ?|#.*)?/, "") || undefined };
  const cuts = [...mask(rest).matchAll(/(?:[,:] (?:then )?| then | -> | → )(?=[^#])/gi)].slice(0, 20);
  const after = (cut: RegExpExecArray): string => rest.slice(cut.index + cut[0].length);
  const cut =
    cuts.find((one) => /then/i.test(one[0]) || startsWithVerb(after(one)) || isCode(after(one))) ??
    (cuts.length === 1 && !hasChildren ? cuts[0] : undefined);
  // Over bullets, `If she wants to buy, return or swap` is one condition.
  const isBody = cut && (!hasChildren || text.endsWith(":") || isCode(after(cut).replace(/^return /i, "")));
  const head = rest.slice(0, isBody ? cut.index : undefined).trim();
  return { keyword, head, body: isBody ? after(cut) : undefined };
}

export function readControl({ keyword, head: written, body }: Control, scope: Scope): Action | undefined {
  const trimmed = (text: string): string => withoutStop(text).replace(/,? then$|,? do(?: the following)?$|,$/i, "");
  const [head, code] = [trimmed(written), trimmed(withoutRemark(written))];
  const loops = /while|long|until/.test(keyword);
  const meeting = loops && MEETING_GOES_ON.test(`${keyword} ${code}`);
  // Outside a meeting, a `When …` on one line may mean waiting for it. A loop's second sentence may be a rule for all of it.
  if (body && keyword.startsWith("when") && !scope.playbook.meeting && scope.loops === 0) return undefined;
  if (body && loops && !meeting && mask(body).includes(". ")) return undefined;
  // `While waiting, tell a joke` means meanwhile.
  if (body && keyword === "while" && /^\p{Ll}+(?<!th)ing\b(?! is| are)/u.test(head) && !scope.variable(head))
    return undefined;
  if (keyword === "else") return { op: "else" };
  if (keyword.startsWith("for")) return readFor(code, scope);
  if (keyword === "repeat" || keyword === "loop") {
    if (/^(?:forever)?$/i.test(code)) return { op: "while", condition: constant(true) };
    const times = scope.expression(code.replace(/ times$/i, ""));
    return times && { op: "for", variable: "_", items: range(constant(0), times) };
  }
  if (head === "") return undefined;
  const stated = readCondition(code, scope) ?? head;
  const opposite = typeof stated === "string" ? `it is not true that ${stated}` : not(stated);
  const condition = /unless|until/.test(keyword) ? opposite : stated;
  if (meeting) return { op: "while", condition, meeting };
  if (keyword.startsWith("when") && typeof condition === "string") return { op: "when", condition };
  return { op: keyword === "else if" ? "else" : loops ? "while" : "if", condition };
}

/** `If $agreed` cannot be computed when `$agreed` is a person's reply, since "no" is not false. */
function readCondition(text: string, scope: Scope): Condition | undefined {
  const subject = text.replace(/^not | is (?:not )?(?:true|false)$/gi, "");
  const name = scope.variable(subject) ?? "";
  if (scope.holds.get(name) === "reply") return undefined;
  const condition = scope.expression(text);
  const tested = condition?.type === "unary" ? condition.operand : condition;
  if (tested?.type === "variable" && scope.mentioned.has(name)) tested.mentioned = true;
  return condition;
}

function readFor(head: string, scope: Scope): Action | undefined {
  const [, variable, link, source = ""] = /^(\$?\p{L}[\p{L}\p{N}_]*)(?: (in|of|from) (.+))?$/iu.exec(head) ?? [];
  if (!variable) return undefined;
  const bounds = source.split(/ (?:to|through) /i);
  const [from, to] = bounds.length < 3 ? bounds.map((bound) => scope.expression(bound)) : [];
  let items = bounds.length === 1 ? from : from && to && range(from, successor(to));
  if (!link && scope.known.has(`${variable}s`)) items = { type: "variable", name: `${variable}s` };
  if (items) scope.loopOver(variable, items);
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
