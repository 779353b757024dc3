/** The runs of words in a reply that could be a value. */

import type { Reader } from "../../../core/values/field.js";
import { readValue } from "../../../core/values/read.js";
import { withoutOverlaps } from "../../../core/values/reading.js";
import type { Field } from "../../../core/view.js";
import { literal } from "./grammar.js";

/** A telephone or card number is one word, however it is spaced. */
const DIGIT_GROUPS =
  /(?:\+\d{1,3}(?: \(?\d{1,4}\)?)?|\(\d{1,5}\) ?\d{3,}|\d{3,5}(?= \d{3}))(?:[ -]\d{2,})+(?![\p{L}\p{N}])/u;
/** What belongs to a word before its first letter: a sign, the start of a path, or the dot of `.env`. */
const LEAD = /(?<=^|[\s("'`“‘])(?:(?:~|\.\.?)?(?:[/\\]\.{0,2})+|\.|_+|--)|[$€£+#@-]/u;
const WORD = new RegExp(
  String.raw`${DIGIT_GROUPS.source}|(?:${LEAD.source})?[\p{L}\p{N}](?:\S*[\p{L}\p{N}\p{M}\p{Sc}%+#])?`,
  "gu",
);
/** As in `half past seven in the evening`. */
const LONGEST_TYPED_VALUE = 6;

export interface Span {
  start: number;
  end: number;
}

export function wordsIn(text: string): Span[] {
  return [...text.matchAll(WORD)].map(({ index, 0: word }) => ({ start: index, end: index + word.length }));
}

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** A grammar of any run of the words that are not taken. Each word's rule may go on to the next, so its size is linear. */
export function spanGrammar(text: string, taken: readonly Span[]): string | undefined {
  const words = wordsIn(text).map((word) => (taken.some((span) => overlap(span, word)) ? undefined : word));
  const rules = words.flatMap((word, i) => {
    const next = words[i + 1];
    const more = word && next ? ` (${literal(text.slice(word.end, next.start))} w${i + 1})?` : "";
    return word ? `w${i} ::= ${literal(text.slice(word.start, word.end))}${more}` : [];
  });
  const starts = words.flatMap((word, i) => (word ? `w${i}` : []));
  if (starts.length === 0) return undefined;
  return [String.raw`root ::= " " (${starts.join(" | ")}) [.?!]? "\n"`, ...rules].join("\n");
}

/** The longest runs that the field's type reads as a value, whether or not it is within the limits. */
export function typedSpans(text: string, field: Field, reader: Reader): Span[] {
  const words = wordsIn(text);
  const found = words.flatMap(({ start }, first) =>
    words.slice(first, first + LONGEST_TYPED_VALUE).flatMap(({ end }) => {
      const { is } = readValue(field, text.slice(start, end), reader);
      return is === "none" || is === "within" ? [] : { start, end, values: [] };
    }),
  );
  return withoutOverlaps(found);
}

/** Whether nothing after a number can change it: its clause ends there, or goes on with words that its type knows. */
export function isClosed(text: string, { start, end }: Span, field: Field, reader: Reader): boolean {
  if (!/^ +[\p{L}\p{N}]/u.test(text.slice(end))) return true;
  const shorter = wordsIn(text.slice(start, end)).slice(0, -1);
  const whole = JSON.stringify(readValue(field, text.slice(start, end), reader));
  return shorter.some(
    (word) => JSON.stringify(readValue(field, text.slice(start, start + word.end), reader)) === whole,
  );
}

/** The parts between punctuation, with it. */
export function clausesIn(text: string): Span[] {
  return [...text.matchAll(/\S.*?(?:[,;.!?](?= )|$)/g)].map(({ index, 0: clause }) => ({
    start: index,
    end: index + clause.length,
  }));
}
