/** The brackets that settle who hears a step: `(privately)`, `(to Ana and Cy)`, `(except Bob)`, `(to everyone)`. */
import type { Action, Address, Expression, Step } from "../../core/program.js";
import type { Item } from "./items.js";
import { peopleIn } from "./left-out.js";
import { constant } from "./nodes.js";
import { readAudience, strangerIn } from "./people.js";
import { EXCLUSION, NEGATION } from "./remarks.js";
import type { Scope } from "./scope.js";
import { MAX_PROSE, mask, ownWords, splitOutside, withoutStop } from "./text.js";
import { isCode, leadingVerb, startsWithVerb } from "./verbs.js";

const NEXT_CLAUSE =
  /;|,(?= (?:privately|except|to [\p{Lu}\p{Lo}]|within|remind|options:|otherwise))|(?<=privately),/giu;

/** Takes them out of the step, and leaves whatever else its brackets hold. */
export function splitHearers(item: Item, scope: Scope): { bare: Item; hearers?: Address } {
  let hearers: Address | undefined;
  let text = "";
  let from = 0;
  for (const { 0: found, index } of mask(item.text).matchAll(/ \(░{1,400}\)/g)) {
    const clauses = splitOutside(item.text.slice(index + 2, index + found.length - 1), NEXT_CLAUSE);
    const read = clauses.map((clause) => readHearers(clause, scope));
    if (read.every((one) => one === undefined)) continue;
    hearers = Object.assign(hearers ?? {}, ...read);
    const others = clauses.filter((_, place) => !read[place]);
    text += item.text.slice(from, index) + (others.length > 0 ? ` (${others.join("; ")})` : "");
    from = index + found.length;
  }
  const bare = { ...item, text: text + item.text.slice(from) };
  const { family } = leadingVerb(bare.text);
  if (!family || family === "do" || family === "think") return { bare, hearers };
  bare.children = item.children.filter((child) => {
    const whole = child.children.length === 0 ? readHearers(withoutStop(child.text), scope) : undefined;
    const read = whole ?? keptOutBy(child, bare.text, scope);
    const except = [...(hearers?.except ?? []), ...(read?.except ?? [])];
    if (read) hearers = { ...hearers, ...read, ...(except.length > 0 && { except }) };
    return !whole;
  });
  return { bare, hearers };
}

/** A bullet under a step, such as `Bob must not hear this`, counts as it would in the step itself. */
function keptOutBy({ text }: Item, step: string, scope: Scope): Address | undefined {
  const words = ownWords(text.slice(0, MAX_PROSE));
  if (startsWithVerb(words) || isCode(words) || !(NEGATION.test(words) || EXCLUSION.test(words))) return undefined;
  const addressed = peopleIn(ownWords(step.slice(0, MAX_PROSE)), scope);
  const except = peopleIn(words, scope).filter((name) => !addressed.includes(name));
  return except.length > 0 && scope.context.directory.humans.length > 1 ? { except } : undefined;
}

function readHearers(clause: string, scope: Scope): Address | undefined {
  if (/^(?:privately|in private)$/i.test(clause)) return { privately: true };
  const [, link, words = ""] = /^(to|except(?: for)?) (.+)$/i.exec(clause) ?? [];
  if (!link) return undefined;
  const audience = readAudience(words, scope);
  const isTo = link.toLowerCase() === "to";
  if (audience?.rest === "" && audience.everyone && isTo) {
    return { everyone: true, ...(audience.except && { except: declared(audience.except, scope) }) };
  }
  const written = audience?.rest === "" ? audience.names : words.split(/,? and |, | & /);
  const isName = (name: string): boolean => strangerIn(name) === name || /^\p{Lo}\S*$/u.test(name);
  if (written.length === 0 || (audience?.rest !== "" && !written.every(isName))) return undefined;
  return isTo ? { to: declared(written, scope), privately: true } : { except: declared(written, scope) };
}

/** A slip in a name is an error here: with it the wrong people would hear. */
function declared(names: string[], scope: Scope): string[] {
  return names.map((name) =>
    scope.instances.has(name) ? name : (scope.context.directory.attendee(name, scope.at) ?? name),
  );
}

export function isSpoken({ action }: Step): boolean {
  return ["say", "speak", "ask", "confirm", "act"].includes(action.op);
}

export function withHearers(action: Action, hearers: Address, scope: Scope): Action {
  if (action.op === "say") return sayWith(action, hearers, scope);
  if (action.op !== "speak" && action.op !== "ask" && action.op !== "confirm" && action.op !== "act") return action;
  const { to, everyone, except, privately, ...rest } = action;
  const asks = action.op === "ask" || action.op === "confirm";
  const address: Address = { ...(to && { to }), ...(everyone && { everyone }), ...(except && { except }) };
  if (hearers.to) {
    // A question stays with the one who is asked.
    return { ...rest, ...hearers, ...(asks && to?.every((name) => hearers.to?.includes(name)) && { to }) };
  }
  if (hearers.everyone)
    return to && !hearers.except && (asks || scope.playbook.meeting) ? { ...rest, to } : { ...rest, ...hearers };
  const leftOut = hearers.except && { except: [...new Set([...(except ?? []), ...hearers.except])] };
  const group = !to && (hearers.except || (asks && scope.playbook.meeting));
  return {
    ...rest,
    ...address,
    ...(privately && { privately }),
    ...hearers,
    ...leftOut,
    ...(group && { everyone: true }),
  };
}

function sayWith(action: Extract<Action, { op: "say" }>, { to, everyone, ...limits }: Address, scope: Scope): Action {
  const toAll = everyone || (limits.except && !action.to);
  const name = (one: string): Expression =>
    scope.instances.has(one) ? { type: "variable", name: one } : constant(one);
  const target: Expression | undefined = to
    ? { type: "list", items: to.map(name) }
    : toAll
      ? constant("everyone")
      : action.to;
  return { ...action, ...limits, ...(target && { to: target }) };
}
