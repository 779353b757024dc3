/** Finds a value that has a type. The type says which words could be one, and the model whether they are meant so. */
import type { Reader } from "../../../../core/values/field.js";
import { readValue } from "../../../../core/values/read.js";
import type { Field } from "../../../../core/view.js";
import type { Call } from "../../call.js";
import { exchangeOf } from "../evidence.js";
import { labelOf } from "../prompt.js";
import { type Picked, pick } from "../reading.js";
import { clausesIn, isClosed, overlap, type Span, typedSpans } from "../spans.js";
import type { Exchange, Finding } from "./finding.js";

const MOST_OPTIONS = 40;

export interface Search {
  exchange: Exchange;
  reader: Reader;
  isAsked: boolean;
  taken: readonly Span[];
}

const isAmount = ({ type }: Field): boolean => ["number", "whole number", "money"].includes(type);

const meaningOf = ({ type }: Field, option: string): string | boolean =>
  type === "yes or no" ? option === "Yes" : option;

function optionsOf({ type, options }: Field): readonly string[] | undefined {
  if (type === "yes or no") return ["Yes", "No"];
  return options && options.length <= MOST_OPTIONS ? options : undefined;
}

/** Its options say more of a value than a name such as `ok` does. */
function pickFor(
  field: Field,
  texts: readonly string[],
  { question, reply, least }: Exchange,
  call: Call,
): Promise<Picked | undefined> {
  const options = optionsOf(field);
  const label = labelOf(field.name) + (options ? ` (${options.join(" or ")})` : "");
  return pick({ evidence: exchangeOf(question, reply, call.budget), label, least }, [...texts], call);
}

export async function findTyped(field: Field, search: Search, call: Call): Promise<Finding[]> {
  const { exchange, reader, taken } = search;
  const { reply } = exchange;
  const textOf = ({ start, end }: Span): string => reply.slice(start, end);
  const clauses = clausesIn(reply);
  const spans = candidates(field, search, clauses).filter((span) => !taken.some((other) => overlap(span, other)));
  if (spans.length === 0) return [];

  const options = optionsOf(field);
  const picked = await pickFor(field, options ?? spans.map(textOf), exchange, call);
  const isPicked = (text: string): boolean => {
    if (!picked || !options) return text === picked?.words;
    const reading = readValue(field, text, reader);
    return "value" in reading && [reading.value].flat().includes(meaningOf(field, picked.words));
  };
  const span = spans.find((one) => isPicked(textOf(one)));
  if (!picked || !span) return [];
  const around = clauses
    .filter((clause) => overlap(clause, span))
    .map(textOf)
    .join(" ");
  const readings = spans.map((one) => readValue(field, textOf(one), reader));
  const isOnly = new Set(readings.map((reading) => JSON.stringify(reading))).size === 1;
  // In its clause the type sees what rules a value out, or makes it a part of another.
  const stands =
    readValue(field, around, reader).is !== "none" && (!isAmount(field) || isClosed(reply, span, field, reader));
  const odds = picked.presence;
  if (field.type !== "any of" || isOnly) return [{ field, ...span, odds, needsYes: !isOnly || !stands }];
  const value = readings.flatMap((reading) => (reading.is === "value" ? reading.value : []));
  return [{ field, start: 0, end: reply.length, value, odds, needsYes: readValue(field, reply, reader).is === "none" }];
}

function candidates(field: Field, { exchange: { reply }, reader, isAsked }: Search, clauses: Span[]): Span[] {
  const isNamed = ({ start, end }: Span): boolean =>
    readValue(
      {
        ...field,
        options: field.options?.filter((option) =>
          reply.slice(start, end).toLowerCase().includes(option.toLowerCase()),
        ),
      },
      reply.slice(start, end),
      reader,
    ).is === "value";
  const spans = typedSpans(reply, field, reader);
  if (field.type !== "yes or no" && !field.options) return spans;
  // Within a sentence, `right` is no yes and `2` is not the second option. At its opening they answer the question.
  const opening = spans.filter(({ start, end }) => isAsked && start === 0 && end >= (clauses[0]?.end ?? 0) - 1);
  return opening.length > 0 || !field.options ? opening : spans.filter(isNamed);
}

/** An option in other words, such as `it arrived in pieces` for `Broken`. That is the model's guess, so it is offered. */
export async function findChoice(field: Field, exchange: Exchange, call: Call): Promise<Finding[]> {
  const options = optionsOf(field);
  const picked = options && (await pickFor(field, options, exchange, call));
  if (!picked || !options.includes(picked.words)) return [];
  const value = meaningOf(field, picked.words);
  return [{ field, start: 0, end: exchange.reply.length, value, odds: picked.presence, needsYes: true }];
}
