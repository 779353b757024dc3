/** Whom a step in words speaks to, and whether others may hear it. In doubt, fewer hear. */
import { mentionsIn } from "../../core/conversation/mentions.js";
import type { Address } from "../../core/program.js";
import { splitTypes } from "../values/brackets.js";
import { aiCalled } from "./agents.js";
import { hasBareRemark } from "./bare-words.js";
import { checkException, leftOutOf, negatedIn, notSpokenOf, peopleIn } from "./left-out.js";
import { type Audience, audienceAfter, declaredNames, NOBODY_BUT, readAudience } from "./people.js";
import { meantBy } from "./pronouns.js";
import { NEGATION, PRIVATELY, type Remark, remarkIn } from "./remarks.js";
import type { Scope } from "./scope.js";
import { MAX_PROSE, maskQuotes, ownWords, withoutStop } from "./text.js";
import { leadingVerb } from "./verbs.js";

const SPEAKS_TO =
  /\b(?:tell|ask|welcome|greet|thank|inform|answer|(?:negotiate|discuss|talk|speak) with|(?:offer|reply|respond|say \w+|speak|talk) to) /gi;
/** Verbs whose object, when it is a person, is the one who hears of it. */
const REACHES =
  /^(?:tell|ask|welcome|greet|thank|inform|answer|remind|warn|notify|show|give|send|offer|let|dm|message|help|assist|guide|walk|teach|interview|quiz)$/;
/** Verbs whose listener follows `to` or `with`, besides those that speak or ask. */
const BRINGS = /^(?:forward|escalate|whisper|pass|email|read|discuss|talk|chat|negotiate|engage|work|review|play)$/;
const CLAUSES = /[;.] |,? (?:and then|and|then|but) (?=\p{Ll})/u;

/** The one audience that all the clauses of a step have. */
export function addressOf(audiences: Audience[], words: string, scope: Scope): Address | undefined {
  const named = audiences.filter(({ names, everyone }) => names.length > 0 || everyone);
  if (named.length === 0) {
    const pronoun = audiences.find((audience) => audience.pronoun)?.pronoun;
    const meant = pronoun ? meantBy(pronoun, scope) : [];
    return meant.length > 0 ? toPeople(meant, words, scope) : toWhoever(words, scope);
  }
  const key = ({ names, except = [] }: Audience): string => [declaredNames(names, scope), ...except].join();
  const [first, ...others] = named as [Audience, ...Audience[]];
  const to = declaredNames(first.names, scope);
  if (!to || others.some((other) => key(other) !== key(first))) return undefined;
  const agents = to.flatMap((name) => scope.context.directory.match(name));
  if (agents.some((agent) => agent === scope.agent || agent.type === "MCP")) return undefined;
  return to.length > 0 ? toPeople(to, words, scope) : toGroup(first, words, scope);
}

function toPeople(to: string[], step: string, scope: Scope): Address | undefined {
  const words = step.replace(NOBODY_BUT, "only ");
  if (negatedIn(words, scope).some((name) => to.includes(name))) return undefined;
  // In `Remind Ana to call Ben`, Ben is part of what she is to do.
  const remark = notSpokenOf(words.replace(/ to \p{Ll}+ (?=\p{Lu})/gu, " about "), scope).some(
    (name) => !to.includes(name),
  )
    ? "strong"
    : remarkOf(words, to, scope);
  // With one person in the room, or an agent to hear it, there is seldom anything to keep from the rest.
  const isDelicate = scope.context.directory.humans.length > 1 && !to.every((name) => aiCalled(name, scope));
  return { to, ...((remark === "strong" || (remark && isDelicate)) && { privately: true }) };
}

function toGroup(group: Audience, words: string, scope: Scope): Address | undefined {
  checkException(words, scope);
  const given = declaredNames(group.except ?? [], scope);
  if (!given) return undefined;
  const other = given.length === 0 && /^else\b/i.test(group.rest) ? meantBy("else", scope) : [];
  const except = [...new Set([...given, ...other, ...leftOutOf(words, scope)])];
  // A remark on a question may be about the answers, which each then gives alone.
  const isDirect =
    PRIVATELY.test(words) || (/\bask /i.test(words) && except.length === 0 && remarkOf(words, [], scope));
  return { everyone: true, ...(except.length > 0 && { except }), ...(isDirect && { privately: true }) };
}

/** A step that addresses nobody goes to the meeting, or to whomever the playbook is speaking with. */
function toWhoever(words: string, scope: Scope): Address | undefined {
  if (scope.isSettled) return {};
  if (PRIVATELY.test(words)) {
    // Something private must not fall to the last partner when the step speaks of somebody.
    if (mentionsIn(words, scope.context.directory.agents).length > 0) return undefined;
    return { privately: true, ...(scope.playbook.meeting && /\bask /i.test(words) && { everyone: true }) };
  }
  checkException(words, scope);
  const except = leftOutOf(words, scope);
  if (except.length === 0) return {};
  // In `Summarize it, for Ana's ears`, the one who is named could as well be the only one to hear.
  const negated = /\b(?:only|nobody|no one)\b/i.test(words) ? [] : negatedIn(words, scope);
  const isForAll = leadingVerb(words).verb === "announce" && !/\b(?:only|alone|just)\b/i.test(words);
  const areLeftOut = isForAll || except.every((name) => negated.includes(name));
  return scope.playbook.meeting && areLeftOut ? { everyone: true, except } : undefined;
}

function remarkOf(words: string, to: string[], scope: Scope): Remark | undefined {
  const { text } = splitTypes({ text: withoutStop(words), at: { ...scope.at, text: "" }, children: [] }).untyped;
  const namesOthers = peopleIn(words, scope).some((name) => !to.includes(name));
  const isBare = (clause: string): boolean => to.length > 0 && hasBareRemark(clause, scope);
  return remarkIn(text, namesOthers) ?? (text.split(CLAUSES).some(isBare) ? "weak" : undefined);
}

/** Whom a free-form step plainly speaks to, as against those whom it only names. */
export function addressOfAct(step: string, scope: Scope): Address {
  const text = step.slice(0, MAX_PROSE);
  const words = ownWords(text);
  const clauses = words.split(CLAUSES);
  const audiences = clauses.map((clause, index) => reachedBy(clause, clauses.slice(0, index).join(" "), scope));
  const reached = audiences.filter((audience) => audience !== undefined);
  for (const { names } of reached) for (const name of names) scope.context.directory.checkDeclared(name, scope.at);
  const agent = agentAddressed(maskQuotes(text), scope);
  if (agent) return toPeople([agent], words, scope) ?? {};

  const except = negatedIn(words, scope);
  const unaddressed: Address = {
    ...(except.length > 0 && { except }),
    ...(PRIVATELY.test(words) && { privately: true }),
  };
  const [group] = reached.filter(({ everyone }) => everyone);
  const [to = [], ...others] = reached
    .filter(({ names }) => names.length > 0)
    .map(({ names }) =>
      names.flatMap((name) => personCalled(name, scope) ?? []).filter((name) => !except.includes(name)),
    )
    .filter((names) => names.length > 0);
  if (group) return to.length > 0 ? { ...unaddressed, privately: true } : (toGroup(group, words, scope) ?? unaddressed);
  // What is for one of several people is for the model to address, one by one.
  const elsewhere = clauses
    .filter((_, index) => !audiences[index])
    .join(". ")
    .replace(/\S+['’]s\b/g, "");
  const involved = [...others.flat(), ...peopleIn(elsewhere, scope)].filter((name) => !except.includes(name));
  if (to.length === 0 || involved.some((name) => !to.includes(name))) return unaddressed;
  return scope.context.directory.humans.length > 1
    ? { to, privately: true }
    : (toPeople(to, words, scope) ?? unaddressed);
}

/** The verb must lead its clause, after any remark: `Refuse to tell Bob` and `Hide it from Bob` address nobody. */
function reachedBy(clause: string, before: string, scope: Scope): Audience | undefined {
  const own = leadingVerb(clause);
  const [, remark = "", order = clause] =
    own.family || REACHES.test(own.verb) ? [] : (/^(.+?)[,:] (.+)/.exec(clause) ?? []);
  const { verb, family, rest } = leadingVerb(order);
  if (NEGATION.test(remark)) return undefined;
  const direct = REACHES.test(verb) || family === "address" ? readAudience(rest, scope) : undefined;
  if (direct?.pronoun) return { ...direct, names: pronounOfAct(direct.pronoun, `${before} ${remark}`, scope) };
  if (direct) return verb === "let" && !direct.rest.startsWith("know") ? undefined : direct;
  const brings = BRINGS.test(verb) || (family && family !== "do" && family !== "think");
  const indirect = brings ? audienceAfter(/\b(?:to|with) /g, rest, scope) : undefined;
  // `Escalate it to the team` need not mean every person in the room.
  return indirect?.everyone && !indirect.except ? undefined : indirect;
}

function pronounOfAct(pronoun: string, before: string, scope: Scope): string[] {
  return scope.context.directory.humans.length < 2 ? peopleIn(before, scope) : meantBy(pronoun, scope, before);
}

function personCalled(name: string, scope: Scope): string | undefined {
  if (scope.instances.get(name)?.type === "Human") return name;
  const [agent, other] = scope.context.directory.match(name);
  if (agent?.type !== "Human") return undefined;
  // An ambiguous name is kept, so that the room stops and lists the candidates. A model may tell who `user` is.
  return !other ? agent.name : /^(?:user|human)$/i.test(name) ? undefined : name;
}

/** The AI agent, or the `user`, when that is the only one addressed. */
function agentAddressed(prose: string, scope: Scope): string | undefined {
  const names = audiencesAfter(SPEAKS_TO, prose, scope).flatMap((audience) => audience.names);
  const [name, ...others] = new Set(names.map((one) => listenerCalled(one, scope)));
  return name !== scope.agent.name && others.length === 0 ? name : undefined;
}

function listenerCalled(name: string, scope: Scope): string | undefined {
  if (/^user$/i.test(name) && scope.context.directory.humans.length < 2) return "user";
  return scope.instances.has(name) ? name : aiCalled(name, scope)?.name;
}

function audiencesAfter(verbs: RegExp, prose: string, scope: Scope): Audience[] {
  return [...prose.matchAll(verbs)].flatMap(
    ({ 0: verb, index }) => readAudience(prose.slice(index + verb.length), scope) ?? [],
  );
}
