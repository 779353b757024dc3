import type { Expression } from "../../core/program.js";
import { type Audience, readAudience, strangerIn } from "./people.js";
import type { Scope } from "./scope.js";
import { mask, maskQuotes, VARIABLE, variablesIn } from "./text.js";
import type { Clause } from "./verbs.js";

export interface Ask {
  audience: Audience;
  bind: string[];
  question?: Expression;
  silent?: true;
}

const MENTIONS = /* @__PURE__ */ new RegExp(VARIABLE, "gu");
const REPLY = /^(?:(?:an?|the|her|his|their) )?(?:reply|response|answer|message|input)$/i;
/** What stands between a request and the variables that it asks for: `for her full $name, $age and`. */
const REQUEST = /^(?:for|to (?:provide|give|enter|share|type|choose|pick|select|specify|state|supply|name)) /i;
const PREPOSITION =
  /\b(?:for|of|on|about|in|at|to|from|with|by|than|regarding|given|using|that|which|so|because|since)\b/i;

/** A clause after a question that only says to wait for the answer, or where to keep it. */
export function isStoring({ verb, rest }: Clause): boolean {
  if (verb === "wait")
    return REPLY.test(rest.replace(/^for /, "")) || /^for (?:her|him|them) to (?:reply|respond|answer)$/.test(rest);
  return /^(?:store|save|record|remember|keep|put)$/.test(verb) && /^(?:[a-z]+ ){0,2}(?:as|in|into) \$\S+$/i.test(rest);
}

export function readAsk(clause: Clause, afterwards: Clause[], details: string, scope: Scope): Ask | undefined {
  const silent = clause.verb === "wait" || clause.verb === "listen";
  const found = silent ? awaited(clause.rest, scope) : asked(clause, scope);
  if (!found) return undefined;
  const { audience, topic } = found;
  // `if` straight after the person means `whether`. Anywhere else it is a condition.
  if (/.\bif\b/i.test(mask(topic.replace(/^privately /i, "")))) return undefined;
  const stored = afterwards.flatMap(({ rest }) => variablesIn(rest));
  const wanted = boundIn(maskQuotes(`${topic} ${details}`).replace(/\{[^{}]*\}/g, ""), scope);
  if (!wanted) return undefined;
  const quoted = /^(?:privately ?)?[:,]? ?("░*")(?: (?:for|as|into) (?:\w+ )?\$\S+)?$/di.exec(mask(topic))
    ?.indices?.[1];
  const question = quoted && scope.expression(topic.slice(...quoted));
  return { audience, bind: [...new Set([...wanted, ...stored])], question, silent: silent || undefined };
}

function asked({ verb, rest }: Clause, scope: Scope): { audience: Audience; topic: string } | undefined {
  if (verb === "ask" || verb === "prompt") {
    const audience = readAudience(rest, scope) ?? unnamed(rest, scope);
    return audience && { audience, topic: audience.rest };
  }
  if (verb === "find" && !rest.startsWith("out ")) return undefined;
  // `Get the size from Ana`, `Confirm with Ana that it fits`: without a person, these verbs are jobs for a tool.
  const link = /^(?:confirm|check|verify)$/.test(verb) ? /\bwith /gi : /\bfrom /gi;
  for (const { 0: word, index } of [...mask(rest).matchAll(link)].slice(0, 10)) {
    const audience = readAudience(rest.slice(index + word.length), scope);
    if (!audience) continue;
    const topic = `${rest.slice(0, index).replace(/^out /, "")}${audience.rest}`.trim();
    return {
      audience,
      topic: word.toLowerCase() === "from " && !/^(?:if|wh|how)/i.test(topic) ? `for ${topic}` : topic,
    };
  }
  return undefined;
}

/** The addressee of `Ask for …`, of `Ask $name for …`, or of a name that is not declared. */
function unnamed(text: string, scope: Scope): Audience | undefined {
  const { agents, humans } = scope.context.directory;
  if (/^(?:(?:for|about|if|whether|what|which|how|when|where|who|why)\b|[:"])/i.test(text))
    return { names: [], rest: text };
  const [variable] = text.startsWith("$") ? variablesIn(text) : [];
  if (variable && humans.length < 2 && agents.length - humans.length === 1) {
    return { names: [], rest: text.slice(variable.length).trim() };
  }
  const stranger = strangerIn(text);
  return stranger ? { names: [stranger], rest: text.slice(stranger.length).trim() } : undefined;
}

/** `Wait for Ana to reply`, `Wait for Ana's answer`, `Wait for $size from Ana`. */
function awaited(text: string, scope: Scope): { audience: Audience; topic: string } | undefined {
  const object = text.replace(/^(?:for|to) /i, "");
  const [, owner, thing = ""] = /^(.+?)'s (.+)/.exec(object) ?? [];
  const [, what = thing, source = owner] = /^(.+?) from (.+)/.exec(object) ?? [];
  const audience = readAudience(source ?? object, scope);
  if (!audience) return undefined;
  if (source)
    return audience.rest === "" && (REPLY.test(what) || what.includes("$"))
      ? { audience, topic: `for ${what}` }
      : undefined;
  const replies = /^(?:to (?:reply|respond|answer|speak|say something)|input|response|reply)?$/i.test(audience.rest);
  return replies || (REQUEST.test(audience.rest) && audience.rest.includes("$"))
    ? { audience, topic: audience.rest }
    : undefined;
}

/** The variables that a question asks for, as against those that it only speaks of. Gives nothing when in doubt. */
function boundIn(topic: string, scope: Scope): string[] | undefined {
  const bound: string[] = [];
  for (const { 0: name, index } of topic.matchAll(MENTIONS)) {
    const before = topic.slice(0, index).replace(/^privately /i, "");
    const lead = before.replace(REQUEST, "");
    if (/\b(?:as|into) $/i.test(before) || (lead !== before && !PREPOSITION.test(lead))) bound.push(name);
    else if (scope.known.has(name)) continue;
    else if (/\b(?:if|whether|that)\b/i.test(before)) {
      if (scope.isFresh(name) && scope.isUsedAgain(name)) return undefined;
    } else if (/\b(?:her|his|their|which|what|many|much) (?:\w+ )?$/i.test(before)) bound.push(name);
    else if (
      scope.isFresh(name) &&
      (bound.length === 0 || scope.isUsedAgain(name) || /(?:,|\band) (?:\w+ ){0,2}$/.test(before))
    )
      bound.push(name);
  }
  return bound;
}
