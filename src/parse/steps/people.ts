import type { Scope } from "./scope.js";
import { mask } from "./text.js";

/** Whom the words at the start of a text name. */
export interface Audience {
  /** As the step spells them. Empty for a pronoun. */
  names: string[];
  pronoun?: string;
  everyone?: true;
  /** Those whom `everyone` leaves out. */
  except?: string[];
  rest: string;
}

const EVERYONE =
  /^(?:every(?:one|body)|(?:all|both)(?: of)?(?: the)? (?:parties|participants|attendees|people|members|them)|them (?:all|both)|the (?:whole )?(?:team|group|room|participants|attendees)|participants|attendees|all(?= to | but | except |$))(?![\p{L}'])/iu;
const EXCEPT = /^,? ?\(?(?:except(?: for)?|but(?: not)?|other than|apart from|besides|excluding) /i;
export const NOBODY_BUT = /\b(?:nobody|no one|none)(?: else)? (?:but|except(?: for)?|other than|apart from|besides) /i;
const ONLY = /* @__PURE__ */ new RegExp(`^(?:only |just |${NOBODY_BUT.source})`, "i");
const PRONOUN = /^(?:her|him|them)(?![\p{L}'])/iu;
/** With one human in the room, these can only mean them. */
const THE_PERSON = /^(?:customer|client|guest|caller|visitor|person|patient|student|player|candidate|applicant)$/i;
/** What can follow a whole name. Another noun would make the name part of something else. */
const AFTER_NAME =
  /^(?:$|[^\p{L}]|(?:the|an?|that|about|to|for|if|wh\w+|how|and|with|of|on|in|at|by|as|so|her|his|their|again|now|first|based|\w+ly|\w+ing)\b)/iu;
const MAX_NAME_WORDS = 5;
const MAX_PEOPLE = 50;

/** Reads `Ana`, `the head chef`, `Ana, Ben and Cy`, `everyone but Ben` or `her`. */
export function readAudience(text: string, scope: Scope): Audience | undefined {
  const named = readNames(text.replace(ONLY, ""), scope);
  if (named) return named;
  const group = EVERYONE.exec(text)?.[0];
  if (group) {
    const rest = text.slice(group.length).replace(/^ (?:else|in the (?:meeting|room))(?=,? (?:except|but) )/i, "");
    const leftOut = EXCEPT.test(rest) ? readNames(rest.replace(EXCEPT, ""), scope) : undefined;
    const except = leftOut && { except: leftOut.names };
    return { names: [], everyone: true, ...except, rest: (leftOut?.rest.replace(/^\)/, "") ?? rest).trim() };
  }
  const pronoun = PRONOUN.exec(text)?.[0];
  return pronoun ? { names: [], pronoun, rest: text.slice(pronoun.length).trim() } : undefined;
}

function readNames(text: string, scope: Scope): Audience | undefined {
  const names: string[] = [];
  let rest = text;
  while (names.length < MAX_PEOPLE) {
    const person = readPerson(rest.replace(names.length > 0 ? /^(?:,? and |, | & )/ : /^both /i, ""), scope);
    if (!person) break;
    names.push(person.name);
    rest = person.rest;
    if (!/^(?:,? and |, | & )/.test(rest)) break;
  }
  return names.length > 0 ? { names, rest: rest.trim() } : undefined;
}

function readPerson(text: string, scope: Scope): { name: string; rest: string } | undefined {
  const { directory } = scope.context;
  const variable = /^\$[\p{L}\p{N}_]+(?![\p{L}\p{N}_'.])/u.exec(text)?.[0];
  if (variable && scope.instances.has(variable)) return { name: variable, rest: text.slice(variable.length) };
  for (const start of new Set([text, text.replace(/^(?:the |@)/i, "")])) {
    const words = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_ ・･·＝-]|(?<=\b(?:Dr|Mr|Mrs|Ms))\.|'(?=\p{L}{2})){0,100}/u.exec(
      start,
    )?.[0];
    const parts = words?.trim().split(" ").slice(0, MAX_NAME_WORDS) ?? [];
    for (let count = parts.length; count > 0; count--) {
      const name = parts.slice(0, count).join(" ");
      const rest = start.slice(name.length);
      // `Ana's order` is not Ana, and `a reason` is not an agent called A.
      if (rest.startsWith("'") || /^(?:an?|me)$|-$/.test(name)) continue;
      if (directory.has(name)) return { name, rest };
      if (THE_PERSON.test(name) && directory.humans.length < 2) return { name: "user", rest };
    }
  }
  return undefined;
}

/** The audience that follows a link such as `to` or `from`. Its `rest` is the text without them both. */
export function audienceAfter(link: RegExp, text: string, scope: Scope): Audience | undefined {
  for (const { 0: word, index } of [...mask(text).matchAll(link)].slice(0, 10)) {
    const audience = readAudience(text.slice(index + word.length), scope);
    // `unknown to Bob` and `unheard by Bob` turn the link round.
    if (/\bun(?!der|til)\p{Ll}{2,}(?:n|nst|d|ble) $/u.test(text.slice(0, index))) continue;
    // `from the customer database` and `with her calendar` name no person.
    if (!audience || !AFTER_NAME.test(audience.rest)) continue;
    return { ...audience, rest: `${text.slice(0, index)}${audience.rest}`.trim() };
  }
  return undefined;
}

/** The declared names of an audience, or nothing when one is ambiguous. */
export function declaredNames(names: string[], scope: Scope): string[] | undefined {
  const declared = names.map((name) =>
    scope.instances.has(name) ? name : scope.context.directory.addressee(name, scope.at),
  );
  return declared.every((name) => name !== undefined) ? [...new Set(declared)] : undefined;
}

/** A capitalised word where a listener belongs, though nobody has that name. */
export function strangerIn(text: string): string | undefined {
  const name = /^\p{Lu}[\p{L}\p{N}_]*(?: \p{Lu}[\p{L}\p{N}_]*){0,2}(?= |$|[:,])/u.exec(text)?.[0];
  return name && AFTER_NAME.test(text.slice(name.length).trim()) ? name : undefined;
}
