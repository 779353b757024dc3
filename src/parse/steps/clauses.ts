import { readAudience } from "./people.js";
import type { Scope } from "./scope.js";
import { mask } from "./text.js";
import { type Clause, isCourtesy, leadingVerb } from "./verbs.js";

const JOINT = /[,;.]? (?:and then|and|then|but|or|before|after(?:wards)?) |[,;.!?] /gi;
/** What follows these is something more to do, whatever its verb. */
const SEQUENCE = /then|before|after|;/i;
/** Things that people are asked for, whose names are also verbs. */
const NOUN =
  /^(?:e-?mail(?: address)?|state|reason|answer|(?:start|end|return) (?:date|time|address))(?=$|[,.]| and | for )/i;
const NOT_A_VERB =
  /^(?:in|on|at|to|of|for|with(?:in|out)?|by|from|about|as|into|like|the|that|wh\w+|how|if|all|both|not|only|is|are|was|were|has|had|\w+ing|\w*[^s]s|\w+[^e]ed)$/;
const OBJECT = /^(?:the|an?|her|him|them|his|their|it|this|up|out)$/;

/** Cuts a step before each verb. Gives nothing when a part seems to be an order whose verb we do not know. */
export function splitClauses(text: string, scope: Scope): Clause[] | undefined {
  const clauses: Clause[] = [];
  let start = 0;
  for (const { 0: joint, index } of mask(text).matchAll(JOINT)) {
    // The comma of `Privately, tell Ana` parts nothing.
    if (/^\w+ly$/.test(text.slice(0, index))) continue;
    const next = text.slice(index + joint.length, index + joint.length + 80);
    if (leadingVerb(next).family && (SEQUENCE.test(joint) || !NOUN.test(next))) {
      clauses.push(leadingVerb(text.slice(start, index)));
      start = index + joint.length;
    } else if (SEQUENCE.test(joint) || hasObject(next, scope)) return undefined;
    else if (joint.includes(" and ") && isSecondOrder(text.slice(start, index), next, scope)) return undefined;
  }
  return [...clauses, leadingVerb(text.slice(start))];
}

/** `void the order` and `page Ana` are orders; `in the morning` and `action items` are not. */
function hasObject(text: string, scope: Scope): boolean {
  const { directory } = scope.context;
  const [, first = "", second = ""] = /^(\p{L}+) ([\p{L}']+)/u.exec(text) ?? [];
  if (first === "" || NOT_A_VERB.test(first.toLowerCase()) || directory.has(first)) return false;
  return OBJECT.test(second) || (/^\p{Lu}\p{L}+$/u.test(second) && directory.has(second));
}

/** What follows `and` is an order when it cannot go on from the words before it, or ends as only verbs do. */
function isSecondOrder(clause: string, next: string, scope: Scope): boolean {
  if (continuesList(next, scope)) return false;
  const [, first = ""] = /^(\p{Ll}+) \p{L}/u.exec(next) ?? [];
  const mayBeVerb = first !== "" && !NOT_A_VERB.test(first);
  // A courtesy takes few objects, so there doubt is enough.
  const closed = / (?:it|this|that|everything)$/i.test(clause) || isCourtesy(leadingVerb(clause).verb);
  return isComplete(clause, scope) || (mayBeVerb && (closed || /^\w{3,}(?:ize|ify)$/.test(first)));
}

/** After `Thank Ana and` comes either another person or another order. */
function isComplete(clause: string, scope: Scope): boolean {
  return readAudience(leadingVerb(clause).rest, scope)?.rest === "";
}

function continuesList(text: string, scope: Scope): boolean {
  return /^(?:\p{Lu}|(?:the|her|his|their) )/u.test(text) || readAudience(text, scope) !== undefined;
}
