/** Finds a value that is free text, such as a name or a reason. It is always a run of the reply's own words. */
import type { Field } from "../../../../core/view.js";
import type { Call } from "../../call.js";
import { exchangeOf } from "../evidence.js";
import { clipped, labelOf } from "../prompt.js";
import { NONE } from "../questions.js";
import { copy } from "../reading.js";
import { overlap, type Span, spanGrammar, wordsIn } from "../spans.js";
import { type Exchange, type Finding, isSure } from "./finding.js";

/** In log-odds. No type checks these words, so they are offered unless they are this much likelier than all others. */
const EXACT = Math.log(2);

export async function findText(
  field: Field,
  { question, reply, least }: Exchange,
  taken: readonly Span[],
  call: Call,
): Promise<Finding[]> {
  // The model could not tell this reply, copied, from its own word for no value.
  if (reply.toLowerCase().replace(/[.!]$/, "") === NONE) return [{ field, start: 0, end: NONE.length, odds: 0 }];
  const grammar = spanGrammar(reply, taken);
  const query = { evidence: exchangeOf(question, reply, call.budget), label: labelOf(field.name), least };
  const copied = grammar && (await copy(query, grammar, call));
  if (!copied) return [];
  const value = copied.words.replace(/[.?!]$/, "");
  const free = wordsIn(reply).filter((word) => !taken.some((span) => overlap(span, word)));
  const starts = free.map(({ start }) => start).filter((start) => value !== "" && reply.startsWith(value, start));
  // `Al` is the word, and not the start of `Alright`.
  const start = starts.find((at) => free.some(({ end }) => end === at + value.length)) ?? starts[0];
  if (start === undefined) return [];
  const nextTaken = Math.min(reply.length, ...taken.map((span) => span.start).filter((at) => at > start));
  const end = copied.isCut ? (free.findLast((word) => word.end <= nextTaken)?.end ?? nextTaken) : start + value.length;
  return [{ field, start, end, odds: copied.presence, needsYes: copied.exactness < EXACT }];
}

/** For a job that has nobody to ask whether they meant it. */
export async function textFor(name: string, { question, reply }: Exchange, call: Call): Promise<string | undefined> {
  const exchange = { question, reply: clipped(reply, call.budget / 2) };
  const [found] = await findText({ name, type: "text" }, exchange, [], call);
  return found && isSure(found) ? exchange.reply.slice(found.start, found.end) : undefined;
}
