import { nameKey } from "../../core/names.js";
import type { Action, SpeakAction } from "../../core/program.js";
import { isStoring, readAsk } from "./ask.js";
import { type Audience, declaredNames, readAudience, strangerIn } from "./people.js";
import type { Scope } from "./scope.js";
import { mask, maskQuotes, variablesIn, withoutStop } from "./text.js";
import { type Clause, leadingVerb } from "./verbs.js";

const JOINT = /(?:[,;.]? (?:and then|and|then|but|or|before|after(?:wards)?) |[,;.!?] )/gi;
/** Words that make a step a loop, a branch, or a job for another channel. */
const BEYOND_SPEECH =
  /\b(?:until|till|unless|otherwise|else|repeatedly|as long as|for each|one by one|in turn|(?:by|via|over) (?:e-?mail|sms|text|phone|calling|using)|(?:using|with|from) (?:the )?\w* ?(?:tool|playbook|database|file)s?)\b/i;
/** What can be provided, given or shared just by saying it. */
const WORDS =
  /^(?:[\p{L}\d'-]+,? ){0,4}?(?:solution|answer|response|reply|summary|explanation|advice|feedback|overview|update|recap|tip|hint|suggestion|recommendation|instruction|guidance|information|detail|example|reason|option|idea|opinion|thought|insight|greeting|welcome|introduction|joke|fact|story|estimate|result|finding|step|analysis|description|direction|agenda|compliment|news)s?\b/iu;
/** `refund the order` has a verb that we do not know; `in the morning` does not. */
const VERB_AND_OBJECT =
  /^(?!(?:in|on|at|to|of|for|with|by|from|about|as|that|what|how|why|when|where|who|which|whether|if|all|both|not|only|is|are|was|were|has|had|like|whom|whose|without|within|into)\b)\p{Ll}+(?<!ing|[^s]s|[^e]ed) (?:the|an?|her|him|them|his|their|it|this|up|out)\b/u;

/** A step that only speaks, asks or thinks. Anything more gives nothing, and is left to the tool loop. */
export function readSpeech(text: string, details: string, scope: Scope): Action | undefined {
  const clauses = splitClauses(withoutStop(text), scope);
  const prose = maskQuotes(text);
  if (!clauses || BEYOND_SPEECH.test(prose) || mentionsCode(prose, scope)) return undefined;
  const asks = clauses.findIndex(({ family }) => family === "ask");
  const spoken = asks < 0 ? clauses : clauses.slice(0, asks);
  if (spoken.some(({ rest }) => producesValue(rest, scope))) return undefined;
  if (clauses.every(({ family }) => family === "think"))
    return /\b(?:\p{L}+ing to|in(?:to)? the \w+$)/iu.test(prose) ? undefined : { op: "think" };
  if (spoken.some(({ rest }) => /\bif\b/i.test(mask(rest)))) return undefined;
  const audiences = spoken.map((clause) => listenersOf(clause, scope));
  const [question, ...afterwards] = asks < 0 ? [] : clauses.slice(asks);
  if (!afterwards.every(isStoring) || !audiences.every((audience) => audience !== undefined)) return undefined;
  const ask = question && readAsk(question, afterwards, details, scope);
  if (question && !ask) return undefined;
  const address = addressOf(ask ? [...audiences, ask.audience] : audiences, ask !== undefined, scope);
  if (!address) return undefined;
  const privately = /\b(?:privately|in private)\b/i.test(prose) ? { privately: true as const } : {};
  if (!ask) return { op: "speak", ...address, ...privately };
  const { question: quoted, silent, bind } = ask;
  const exact = spoken.length > 0 ? {} : { ...(quoted && { question: quoted }), ...(silent && { silent }) };
  return { op: "ask", ...address, ...privately, bind, ...exact };
}

/** Cuts the step before each verb. Gives nothing when a part seems to be an order that we do not know. */
function splitClauses(text: string, scope: Scope): Clause[] | undefined {
  const starts = [0];
  const ends: number[] = [];
  for (const { 0: joint, index } of mask(text).matchAll(JOINT)) {
    const next = text.slice(index + joint.length, index + joint.length + 80);
    if (leadingVerb(next).family) {
      ends.push(index);
      starts.push(index + joint.length);
    } else if (/then|before|after|;/i.test(joint) || VERB_AND_OBJECT.test(next.replace(/^./, (c) => c.toLowerCase())))
      return undefined;
    else if (
      /^\p{Ll}+ \p{Lu}/u.test(next) &&
      / and /.test(joint) &&
      scope.context.directory.has(next.split(" ")[1] ?? "") &&
      !/^(?:the|to|for|with) /.test(next)
    )
      return undefined;
  }
  return starts.map((start, index) => leadingVerb(text.slice(start, ends[index])));
}

function mentionsCode(prose: string, scope: Scope): boolean {
  const bare = prose.replace(/\{[^{}]*\}/g, "");
  const names = bare.match(/(?<![$\p{L}\p{N}_])\p{L}+(?:_|(?<=\p{Ll})\p{Lu})[\p{L}\p{N}_]*/gu) ?? [];
  const isPlaybook = (name: string): boolean =>
    name !== scope.playbook.name && scope.context.callables.visibleTo(scope.agent, nameKey(name)) !== undefined;
  return /\p{L}\((?!s\))/u.test(bare) || names.some(isPlaybook);
}

/** `Summarize the call as $summary` has to set a variable, which plain speech cannot. */
function producesValue(text: string, scope: Scope): boolean {
  const prose = maskQuotes(text).replace(/\{[^{}]*\}/g, "");
  return (
    /\b(?:as|into) \$\p{L}/u.test(prose) ||
    variablesIn(prose).some((name) => scope.isFresh(name) && scope.isUsedAgain(name))
  );
}

/** Whom a clause speaks to, with no names when it does not say. Gives nothing when the clause is not speech. */
function listenersOf({ verb, family, rest }: Clause, scope: Scope): Audience | undefined {
  if (family !== "address" && family !== "utter" && family !== "hand") return undefined;
  const direct = family === "utter" ? undefined : readAudience(rest, scope);
  if (verb === "let" && !direct?.rest.startsWith("know")) return undefined;
  if (verb === "repeat" && !/\bback\b/.test(rest)) return undefined;
  if (family === "hand" && !WORDS.test(direct?.rest ?? rest)) return undefined;
  if (direct) return direct;
  const stranger = family === "address" ? strangerIn(rest) : undefined;
  if (stranger && !/^(?:offer|show|answer)$/.test(verb)) return { names: [stranger], rest };
  // `Tell the warehouse to ship it` addresses somebody who is not here.
  if (
    /^(?:tell|inform|remind|warn|advise|brief)$/.test(verb) &&
    /^(?:the \w+ (?:to|that|about|of)\b|\$)/.test(rest) &&
    !/ to (?:the )?user$/.test(rest)
  )
    return undefined;
  if (rest.startsWith("$") && family === "address" && scope.context.directory.humans.length > 1) return undefined;
  for (const { 0: link, index } of [...mask(rest).matchAll(/\b(?:to|with|for) /g)].slice(0, 10)) {
    const audience =
      link === "to " || family === "hand" ? readAudience(rest.slice(index + link.length), scope) : undefined;
    if (audience && (audience.names.length > 0 || audience.everyone)) return audience;
  }
  return verb === "list" || verb === "report" ? undefined : { names: [], rest };
}

/** The one audience that all the clauses have. A question to an AI is a call or a message, so it is an act. */
function addressOf(
  audiences: Audience[],
  asking: boolean,
  scope: Scope,
): Pick<SpeakAction, "to" | "everyone"> | undefined {
  const named = audiences.filter(({ names, everyone }) => names.length > 0 || everyone);
  const lists = named.map(({ names }) => declaredNames(names, scope));
  const [to] = lists;
  if (named.length === 0) return {};
  if (!to || lists.some((other) => other?.join() !== to.join())) return undefined;
  const agents = to.flatMap((name) => scope.context.directory.match(name));
  if (agents.some((agent) => agent === scope.agent || agent.type === "MCP" || (asking && agent.type === "AI")))
    return undefined;
  return to.length > 0 ? { to } : { everyone: true };
}
