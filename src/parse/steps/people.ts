import type { Scope } from "./scope.js";

/** Whom the words at the start of a text name. */
export interface Audience {
  /** As the step spells them. Empty for a pronoun, which leaves the choice to the room. */
  names: string[];
  everyone?: true;
  rest: string;
}

const EVERYONE =
  /^(?:every(?:one|body)|(?:all|both)(?: of)?(?: the)? (?:parties|participants|attendees|people|members|them)|them (?:all|both)|the (?:whole )?(?:team|group|room|participants|attendees)|participants|attendees|all(?= to |$))(?![\p{L}'])/iu;
const PRONOUN = /^(?:her|him|them)(?![\p{L}'])/iu;
/** With one human in the room, these can only mean them. */
const THE_PERSON = /^(?:customer|client|guest|caller|visitor|person|patient|student|player|candidate|applicant)$/i;
const MAX_NAME_WORDS = 5;
const MAX_PEOPLE = 50;

/** Reads `Ana`, `the head chef`, `Ana, Ben and Cy`, `everyone` or `her`. */
export function readAudience(text: string, scope: Scope): Audience | undefined {
  const names: string[] = [];
  let rest = text;
  while (names.length < MAX_PEOPLE) {
    const person = readPerson(rest.replace(names.length > 0 ? /^(?:,? and |, | & )/ : /^both /i, ""), scope);
    if (!person) break;
    names.push(person.name);
    rest = person.rest;
    if (!/^(?:,? and |, | & )/.test(rest)) break;
  }
  if (names.length > 0) return { names, rest: rest.trim() };
  const group = EVERYONE.exec(text)?.[0];
  if (group) return { names, everyone: true, rest: text.slice(group.length).trim() };
  return PRONOUN.test(text) ? { names, rest: text.replace(PRONOUN, "").trim() } : undefined;
}

function readPerson(text: string, scope: Scope): { name: string; rest: string } | undefined {
  const { directory } = scope.context;
  for (const start of new Set([text, text.replace(/^(?:the |@)/i, "")])) {
    const words = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_ -]|(?<=\b(?:Dr|Mr|Mrs|Ms))\.|'(?=\p{L}{2})){0,100}/u.exec(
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

/** The declared names of an audience, or nothing when one is ambiguous. */
export function declaredNames(names: string[], scope: Scope): string[] | undefined {
  const declared = names.map((name) => scope.context.directory.addressee(name, scope.at));
  return declared.every((name) => name !== undefined) ? [...new Set(declared)] : undefined;
}

/** A capitalised word where a listener belongs, though nobody has that name. */
export function strangerIn(text: string): string | undefined {
  return /^\p{Lu}[\p{L}\p{N}_]*(?: \p{Lu}[\p{L}\p{N}_]*){0,2}(?= |$|[:,])/u.exec(text)?.[0];
}
