/** The people whom a step names in order to keep them out. */
import { mentionsIn } from "../../core/conversation/mentions.js";
import { isHuman } from "../../core/conversation/session.js";
import { displayName, firstName, namesOf } from "../../core/names.js";
import type { Agent } from "../../core/program.js";
import { quote } from "../diagnostics.js";
import { meantBy } from "./pronouns.js";
import { EXCLUSION, NEGATION, remarkIn, TOPIC } from "./remarks.js";
import type { Scope } from "./scope.js";
import { leadingVerb } from "./verbs.js";

/** Where a name is plainly what is spoken of: `about Bob`, `what Bob said`, `Bob's plan`. */
const SPOKEN_OF =
  /\b(?:about|of|by|with|that|whether|wh\w+|how|if|is|are|was|thank|welcome|congratulate|introduce) (?:the \p{L}+|\p{Lu}\p{L}*)(?: \p{Lu}\p{L}*)?(?:(?:,| and| or) \p{Lu}\p{L}*)*|(?:\p{Lu}\p{L}* )?\p{L}+['’]s\b/gu;
const PRONOUN_REACHED = /\b(?:to|tell(?:ing)?|with|from) (him|her(?! (?!the |about |that )\p{L}))\b/u;
const EXCEPTION =
  /\b(?:except(?: for)?|excluding|apart from|other than|(?:everyone|everybody|all) but(?: not)?) (?=the |her\b|him\b|[\p{Lu}\p{Lo}])/u;

const LONGEST_ENDING = 5;
const CASELESS = /^\p{Lo}/u;
const LATIN = /^\p{sc=Latin}/u;

export function peopleIn(words: string, { context }: Scope): string[] {
  return namesOf(mentionsIn(words, context.directory.agents).filter(isHuman));
}

/** Those who are named only after a negation or an exclusion: `Never show it to Bob`, `Tell Bob nothing`. */
export function negatedIn(words: string, scope: Scope): string[] {
  const plain = new Set<string>();
  const negated = words.split(/[.;,()]|(?<!everyone|everybody|all) but (?=\p{Ll})/u).flatMap((part) => {
    const [frame = ""] = part.split(TOPIC);
    const marks = [frame.search(NEGATION), part.search(EXCLUSION), part.search(/\bbut [\p{Lu}\p{Lo}]/u)];
    const at = /^\s*\w+ (?:\S+ ){1,2}(?:nothing|none)\b/i.test(frame)
      ? 0
      : Math.min(...marks.filter((index) => index >= 0));
    for (const name of peopleIn(frame.slice(0, at), scope)) plain.add(name);
    const pronoun = PRONOUN_REACHED.exec(part.slice(at))?.[1];
    return [...peopleIn(part.slice(at), scope), ...(pronoun ? meantBy(pronoun, scope, words) : [])];
  });
  return [...new Set(negated)].filter((name) => !plain.has(name));
}

/** Of a step to a group. Whoever it names is kept out, unless the step is plain and only speaks of them. */
export function leftOutOf(words: string, scope: Scope): string[] {
  if (scope.context.directory.humans.length < 2) return negatedIn(words, scope);
  const named = peopleIn(words, scope);
  if (named.length === 0 || remarkIn(words, true) === "strong") return named;
  return notSpokenOf(words, scope);
}

/** Those who are named other than as plainly what is spoken of. */
export function notSpokenOf(words: string, scope: Scope): string[] {
  return peopleIn(`about ${leadingVerb(words).rest}`.replace(SPOKEN_OF, " "), scope);
}

/** Many languages bend a name, or join a word to it: `Bobowi`, `Annie` for Anna, `Bob에게`. */
export function inflectedIn(words: string, scope: Scope): string[] {
  const { family, rest } = leadingVerb(words);
  const capitalised = (family ? rest : words).match(/\p{Lu}[\p{L}\p{M}]+/gu) ?? [];
  const { humans } = scope.context.directory;
  const stemsOf = (person: Agent): string[] =>
    [person.name, firstName(person)].map((name) => name.replace(/(?<=...)[aeoiyаяйь]$/u, ""));
  const isNamed = (person: Agent): boolean =>
    stemsOf(person).some((stem) =>
      // With no capital to show where a name starts, a word may be joined to either end.
      CASELESS.test(stem)
        ? humans.length > 1 && words.includes(stem)
        : capitalised.some((word) => word.startsWith(stem) && word.length <= stem.length + LONGEST_ENDING),
    );
  // A name in another script than a person's heading could be theirs: `Боба`.
  const names = humans.length > 1 ? (words.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu) ?? []) : [];
  const strangers = names.filter((name) => peopleIn(name, scope).length === 0);
  const mayBeSpelled = ({ name }: Agent): boolean => strangers.some((word) => scriptOf(word) !== scriptOf(name));
  const exact = peopleIn(words, scope);
  return namesOf(humans.filter((person) => isNamed(person) || mayBeSpelled(person))).filter(
    (name) => !exact.includes(name),
  );
}

function scriptOf(word: string): number {
  return [LATIN, CASELESS].findIndex((script) => script.test(word));
}

/** Katakana spells foreign names, and everyday loanwords too. To keep people out for it would silence plain steps. */
export function checkRespelled(words: string, scope: Scope): void {
  const { directory, report } = scope.context;
  const word = /\p{sc=Katakana}[\p{sc=Katakana}ー]+/u.exec(words)?.[0];
  if (!word || scope.isSettled || directory.humans.length < 2 || peopleIn(words, scope).length > 0) return;
  if (directory.humans.every((person) => CASELESS.test(person.name) || CASELESS.test(displayName(person)))) return;
  const message = `If ${quote(word)} is a person, this step does not know who, and the others may hear it.`;
  const fix = 'Write the name as it is declared, give each person a "name:" in this script, or add "(to everyone)".';
  report.warn({ code: "unclear-audience", at: scope.at, word, message, fix });
}

/** An exception that names nobody known would otherwise let everyone hear. */
export function checkException(words: string, scope: Scope): void {
  const { directory, report } = scope.context;
  const found = EXCEPTION.exec(words);
  const rest = found && words.slice(found.index + found[0].length);
  if (!rest || scope.isSettled || directory.humans.length < 2 || mentionsIn(rest, directory.agents).length > 0) return;
  const fix = 'Name a declared person, or end the step with "(to everyone)".';
  const message = "It is not clear whom this step leaves out.";
  report.error({ code: "unclear-audience", at: scope.at, word: found[0].trim(), message, fix });
}
