/** Whom a step in words speaks to, and whether others may hear it. */
import { mentionsIn } from "../../core/conversation/mentions.js";
import type { Address } from "../../core/program.js";
import { aiCalled } from "./agents.js";
import { type Audience, audienceAfter, declaredNames, readAudience } from "./people.js";
import type { Scope } from "./scope.js";
import { MAX_PROSE, maskQuotes, ownWords } from "./text.js";

/** A step in any language may run as an act, so the word is known in the commonest ones. */
const PRIVATELY =
  /(?<!\p{L})(?:privately|(?:in|en|em) priv(?:ate|ad[oa]|ato|é)|priva[dt]amente|privat|наедине)(?!\p{L})|私下|個別に/iu;
/** Other ways to say so. They count only beside a name, and outside the topic: `Tell Ana how to whisper to a horse`. */
const DISCREETLY =
  /\b(?:secretly|confidentially|discreetly|in (?:secret|confidence)|whisper|dm|(?:private|direct) (?:message|note))\b|^(?:tell|ask) (?:only|just) /i;
const TOPIC = / (?:that|about|if|wh\w+|how) .*?(?=(?: in)? \S+$)/i;
const KEPT_FROM_OTHERS =
  /\bwithout (?:telling|letting|(?:\S+ ){1,3}(?:hearing|knowing))\b|[(,;.] ?(?:but )?(?:don't|do not) (?:let|tell) |\bso (?:that )?\S+ (?:doesn't|does not|can't|cannot) hear/i;
const SPEAKS_TO =
  /\b(?:tell|ask|welcome|greet|thank|inform|answer|(?:negotiate|discuss|talk|speak) with|(?:offer|reply|respond|say \w+|speak|talk) to) /gi;
/** Verbs whose object, when it is a person, is the one who hears of it. */
const REACHES = /\b(?:tell|ask|welcome|greet|thank|inform|answer|remind|warn|notify|show|give|send|offer|let|dm) /gi;
const PROHIBITION = /\b(?:don't|do not|never|without)\b.*/i;

/** The one audience that all the clauses of a step have. */
export function addressOf(audiences: Audience[], words: string, scope: Scope): Address | undefined {
  const named = audiences.filter(({ names, everyone }) => names.length > 0 || everyone);
  if (named.length === 0) {
    if (!PRIVATELY.test(words)) return {};
    // Something private must not fall to the last partner when the step speaks of somebody.
    return mentionsIn(words, scope.context.directory.agents).length > 0 ? undefined : { privately: true };
  }
  const key = ({ names, except = [] }: Audience): string => [declaredNames(names, scope), ...except].join();
  const [first, ...others] = named as [Audience, ...Audience[]];
  const to = declaredNames(first.names, scope);
  if (!to || others.some((other) => key(other) !== key(first))) return undefined;
  const agents = to.flatMap((name) => scope.context.directory.match(name));
  if (agents.some((agent) => agent === scope.agent || agent.type === "MCP")) return undefined;
  if (to.length > 0) return { to, ...privacyOf(words, true) };
  const except = declaredNames(first.except ?? [], scope);
  return except && { everyone: true, ...(except.length > 0 && { except }), ...privacyOf(words, false) };
}

/** Whom a free-form step speaks to, as against those whom it only speaks of. */
export function addressOfAct(step: string, scope: Scope): Address {
  const text = step.slice(0, MAX_PROSE);
  const words = ownWords(text);
  const audiences = words
    .split(/[;.] |,? (?:and then|and|then) (?=\p{Ll})/u)
    .flatMap((clause) => reachedBy(clause.replace(PROHIBITION, ""), scope) ?? []);
  for (const { names } of audiences) for (const name of names) scope.context.directory.checkDeclared(name, scope.at);
  const agent = agentAddressed(maskQuotes(text), scope);
  if (agent) return { to: [agent], ...privacyOf(words, true) };
  const group = audiences.find(({ everyone }) => everyone);
  if (group) return addressOf([group], words, scope) ?? {};
  const to = [...new Set(audiences.flatMap(({ names }) => names.flatMap((name) => personCalled(name, scope) ?? [])))];
  return { ...(to.length > 0 && { to }), ...privacyOf(words, to.length > 0) };
}

function privacyOf(words: string, namesListener: boolean): Address {
  const isDiscreet = DISCREETLY.test(words.replace(TOPIC, "")) || KEPT_FROM_OTHERS.test(words);
  return PRIVATELY.test(words) || (namesListener && isDiscreet) ? { privately: true } : {};
}

function reachedBy(clause: string, scope: Scope): Audience | undefined {
  const [direct] = audiencesAfter(REACHES, clause, scope);
  const indirect = audienceAfter(/\b(?:to|with) /g, clause, scope);
  // `Escalate it to the team` need not mean every person in the room.
  return direct ?? (indirect?.everyone && !indirect.except ? undefined : indirect);
}

function audiencesAfter(verbs: RegExp, prose: string, scope: Scope): Audience[] {
  return [...prose.matchAll(verbs)].flatMap(
    ({ 0: verb, index }) => readAudience(prose.slice(index + verb.length), scope) ?? [],
  );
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
