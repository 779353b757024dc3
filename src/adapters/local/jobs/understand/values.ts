/** Shares out the words of a reply among the values that they could give. */
import type { Reader } from "../../../../core/values/field.js";
import type { Field } from "../../../../core/view.js";
import type { Call } from "../../call.js";
import { SURE } from "../reading.js";
import { clausesIn, overlap, type Span, typedSpans, wordsIn } from "../spans.js";
import { type Exchange, type Finding, isSure } from "./finding.js";
import { findText } from "./text.js";
import { findChoice, findTyped } from "./typed.js";

/** Each text that was not asked for costs a search, so only the first few are looked for. */
const MOST_OTHER_TEXTS = 3;
/** In log-odds. A wrong offer costs a no, and a missed value a whole reply, so a guess needs only one chance in 100. */
const FAINT = -Math.log(99);

export interface Wanted {
  asked: Field[];
  /** What they may give ahead, or correct. */
  others: (Field & { value?: unknown })[];
}

const isText = ({ type }: Field): boolean => type === "text";
const lengthOf = ({ start, end }: Span): number => end - start;
const bestFirst = (a: Finding, b: Finding): number => b.odds - a.odds;

/** For a reply that is an answer, though no value seemed to be in it. They are offered for a yes. */
export async function guesses(wanted: Wanted, exchange: Exchange, reader: Reader, call: Call): Promise<Finding[]> {
  const best = await bestGuess(wanted, exchange, reader, call);
  if (!best) return [];
  return [{ ...best, needsYes: true }, ...(await doubtfulBeside([best], wanted.asked, exchange, reader, call))];
}

/** Beside one answer, words of the right type for another that was asked are offered unless they surely are not it. */
async function doubtfulBeside(
  found: readonly Finding[],
  asked: Field[],
  exchange: Exchange,
  reader: Reader,
  call: Call,
): Promise<Finding[]> {
  const doubtful: Finding[] = [];
  for (const field of asked.filter((one) => !isText(one) && !found.some((other) => other.field === one))) {
    const search = { exchange: { ...exchange, least: -SURE }, reader, isAsked: true, taken: [...found, ...doubtful] };
    doubtful.push(...(await findTyped(field, search, call)));
  }
  return doubtful.map((one) => ({ ...one, needsYes: true }));
}

/** The likeliest value that was asked, or a correction. */
async function bestGuess(
  { asked, others }: Wanted,
  { question, reply }: Exchange,
  reader: Reader,
  call: Call,
): Promise<Finding | undefined> {
  const exchange = { question, reply, least: FAINT };
  const found: Finding[] = [];
  for (const field of [...asked, ...others.filter((one) => !isText(one) && one.value !== undefined)]) {
    const search = { exchange, reader, isAsked: asked.includes(field), taken: [] };
    found.push(...(await (isText(field) ? findText(field, exchange, [], call) : findTyped(field, search, call))));
  }
  return found.sort(bestFirst)[0];
}

export async function findValues(
  { asked, others }: Wanted,
  exchange: Exchange,
  reader: Reader,
  call: Call,
): Promise<Finding[]> {
  const { reply } = exchange;
  const taken: Finding[] = [];
  const typedByOthers = others.flatMap((field) =>
    isText(field) || field.type === "yes or no" ? [] : typedSpans(reply, field, reader),
  );
  const isWordy = ({ start, end }: Span): boolean => /\p{L}/u.test(reply.slice(start, end));
  // In `Nadia, 75 euros` the sum is no part of the name, and the `10` of `10 in all` is no time.
  const clauses = clausesIn(reply).slice(1);
  const setApart = typedByOthers.filter(
    (span) => isWordy(span) && clauses.some(({ start, end }) => start === span.start && end <= span.end + 1),
  );
  const outdoing = (field: Field): Span[] =>
    typedByOthers.filter((span) =>
      typedSpans(reply, field, reader).some((own) => overlap(own, span) && lengthOf(span) > lengthOf(own)),
    );

  const find = async (field: Field): Promise<Finding[]> => {
    const isAsked = asked.includes(field);
    if (!isText(field))
      return findTyped(
        field,
        { exchange, reader, isAsked, taken: [...taken, ...(isAsked ? outdoing(field) : [])] },
        call,
      );
    const found = await findText(field, exchange, [...taken, ...setApart], call);
    // With its likeliest words taken by another value, a text that nobody asked for would be made of what is left.
    return isAsked ? found : found.filter(isSure).map((one) => ({ ...one, needsYes: true }));
  };

  /** Where several want the same words, the best claim has them, and the others may look again. */
  async function share(fields: Field[], rank: (a: Finding, b: Finding) => number, lookAgain: boolean): Promise<void> {
    const found: Finding[] = [];
    for (const field of fields) found.push(...(await find(field)));
    const won: Finding[] = [];
    const lost: Field[] = [];
    for (const one of found.sort(rank)) {
      const rival = won.find((other) => overlap(one, other));
      if (!rival) won.push(one);
      else lost.push(one.field);
      // Two of a type, such as the ends of a stay, are easily mixed up.
      if (
        rival &&
        lengthOf(rival) === lengthOf(one) &&
        (!lookAgain || (!isText(one.field) && one.field.type === rival.field.type))
      )
        rival.needsYes = true;
    }
    taken.push(...won);
    if (lookAgain && lost.length > 0) await share(lost, rank, true);
  }

  const isGiven = ({ field }: Finding): number =>
    Number(others.some((other) => other === field && other.value !== undefined));
  // `3 of us` is more than the `3` that could be a time, and a bare `3` is likelier a correction than an early answer.
  const longestFirst = (a: Finding, b: Finding): number =>
    lengthOf(b) - lengthOf(a) || isGiven(b) - isGiven(a) || bestFirst(a, b);

  await share(
    asked.filter((field) => !isText(field)),
    bestFirst,
    true,
  );
  await share(asked.filter(isText), bestFirst, true);
  await share(
    others.filter((field) => !isText(field)),
    longestFirst,
    false,
  );
  const left = wordsIn(reply).filter((word) => !taken.some((span) => overlap(word, span)));
  if (left.length > 1) await share(others.filter(isText).slice(0, MOST_OTHER_TEXTS), bestFirst, false);

  // A word such as `today` or `first` turns up in any chat. It is taken unasked only beside an answer.
  const isAnswered = taken.some(({ field }) => asked.includes(field));
  if (isAnswered) taken.push(...(await doubtfulBeside(taken, asked, exchange, reader, call)));
  if ((isAnswered || taken.length === 0) && !reply.endsWith("?")) {
    const missing = asked.filter((field) => !taken.some((one) => one.field === field));
    for (const field of missing) taken.push(...(await findChoice(field, exchange, call)));
  }
  const isCorrection = (one: Finding): boolean => isGiven(one) > 0 && /\d/.test(reply.slice(one.start, one.end));
  return taken.map((one) => (isAnswered || isCorrection(one) ? one : { ...one, needsYes: true }));
}
