/**
 * A remark with no joint before it, as in `Ask Ana backstage for her salary`. Its place gives it away where the sentence
 * has no room for a noun. After a noun it cannot be told from part of one: `her salary backstage`, `her phone number`.
 */
import { stopwords } from "@orama/stopwords/english";
import { peopleIn } from "./left-out.js";
import { readAudience } from "./people.js";
import { TOPIC } from "./remarks.js";
import type { Scope } from "./scope.js";
import { isCourtesy, leadingVerb } from "./verbs.js";

const UNCAPITALISED = /^[\p{Ll}\p{Lo}][\p{L}\p{M}-]*$/u;
/** Small words that the stop words lack, and adverbs, which have a rule of their own. */
const SMALL = /^(?:a|whether|whose|now|first|next|back|also|please|one|to(?:day|morrow|night)|\w+ly)$/;
/** A plural or a form of a verb is part of the matter: `Ask Ana questions about it`. */
const INFLECTED = /(?:[^s]s|ed|ing)$/;
const BEFORE_MATTER =
  /^((?:\S+ ){0,2}?[^\s:]+):? (?=["$]|(?:the|an?|her|his|their|that|whether|wh(?:at|o|y|ich|ere|en)|how|if|(about|for|to)) )/;
/** Exact words and a variable are whole in themselves. In `the $order status` the variable only describes. */
const AFTER_WHOLE = /(?:"|(?:^|^for (?:her |his |their )?|\b(?:as|into) )\$\S+) (\S+)$/;
const AFTER_CHANGE_OF_SCRIPT = /(?:^| )(\p{sc=Latin}+) ?((?:(?!\p{sc=Latin})[\p{L}\p{M}])+)$/u;

export function hasBareRemark(clause: string, scope: Scope): boolean {
  const { verb, family, rest } = leadingVerb(clause);
  const isBare = (word = ""): boolean =>
    UNCAPITALISED.test(word) && !stopwords.includes(word) && !SMALL.test(word) && peopleIn(word, scope).length === 0;
  const isRemark = (words = ""): boolean => words.split(" ").every(isBare) && !INFLECTED.test(words);

  const listener = readAudience(rest, scope);
  const matter = (listener?.rest ?? rest).replace(/^know /, "");
  if (!TOPIC.test(` ${matter}`) && isRemark(AFTER_WHOLE.exec(matter)?.[1])) return true;
  const [, last, foreign] = AFTER_CHANGE_OF_SCRIPT.exec(matter) ?? [];
  if (isBare(last) && isBare(foreign)) return true;
  // In `ask her opinion about it`, the pronoun is no listener.
  if (!listener?.names.length) return false;

  const [, between, link] = BEFORE_MATTER.exec(matter) ?? [];
  // What is handed over needs no article: `Give Ana feedback about it`.
  if (link && (family === "hand" || /^(?:offer|wish|bid|show)$/.test(verb))) return false;
  return isRemark(between) || ((isCourtesy(verb) || family === "ask") && isRemark(matter));
}
