/** A small model cannot compare numbers, so in `the budget is over 500` the budget is read by type, or a person decides. */
import { asText, ownValue } from "../../../core/json.js";
import type { PromptContext } from "../../../core/ports/model.js";
import { inDigits } from "../../../core/values/number-words.js";
import { readValue } from "../../../core/values/read.js";
import { keywords } from "./prompt.js";
import { isClosed, typedSpans } from "./spans.js";

const NUMBER = String.raw`-?\d[\d,]*(?:\.\d+)?`;
const BOUND = `[$€£]?(?<bound>${NUMBER})(?<percent>%)?`;
const MORE = "more|greater|higher|larger|bigger|older|longer|heavier";
const LESS = "less|fewer|lower|smaller|younger|shorter|lighter|cheaper";
const RELATIONS: [words: string, holds: (value: number, bound: number) => boolean][] = [
  [`${BOUND} or (?:${MORE}|over|above)`, (value, bound) => value >= bound],
  [`${BOUND} or (?:${LESS}|under|below)`, (value, bound) => value <= bound],
  [`at least ${BOUND}`, (value, bound) => value >= bound],
  [`(?:at most|up to) ${BOUND}`, (value, bound) => value <= bound],
  [`(?:over|above|exceeds|(?:${MORE}) than) ${BOUND}`, (value, bound) => value > bound],
  [`(?:under|below|(?:${LESS}) than) ${BOUND}`, (value, bound) => value < bound],
];

const ASKS_FOR_A_NUMBER = /\bhow (old|many|much|long)\b|\d to \d|\bout of \d/i;

/** 1 if the comparison holds, -1 if not, and 0 if its number is unclear. Undefined when there are no numbers to compare. */
export function compared(condition: string, promptContext: PromptContext): number | undefined {
  const [, variable = "", stated] = condition.match(/^\$(\w+) (?:is|equals) ["“]?(.+?)["”]?$/) ?? [];
  if (asText(ownValue(promptContext.variables, variable)).toLowerCase() === stated?.toLowerCase()) return 1;

  const claim = inDigits(condition);
  for (const [words, holds] of RELATIONS) {
    const pattern = new RegExp(`^(?<subject>.+?) ${words}(?<unit> \\w+| years old)?$`, "i");
    const { subject, bound, percent, unit = "" } = claim.match(pattern)?.groups ?? {};
    if (!subject || !bound) continue;
    const source = sourceOf(subject + unit, promptContext);
    // `I am retired` is the model's to judge. Shown a figure that may or may not be the one meant, it would only guess.
    if (!hasNumber(source)) return source === "" && hasNumber(promptContext.history.at(-1)?.text ?? "") ? 0 : undefined;
    if (percent && !source.includes("%")) return 0;
    const value = numberIn(percent ? source.replace("%", "") : source, `${subject}${unit}`);
    return value === undefined ? 0 : holds(value, Number(bound.replaceAll(",", ""))) ? 1 : -1;
  }
  return undefined;
}

const hasNumber = (text: string): boolean => /\d/.test(inDigits(text));

/** The one number in a text, unless a word follows it that may change it: `2 weeks` is not 2 `nights`. */
function numberIn(text: string, subject: string): number | undefined {
  const field = { name: subject, type: "number" } as const;
  const reader = { now: 0, locale: "en" };
  const reading = readValue(field, text, reader);
  if (reading.is !== "value" && reading.is !== "within") return undefined;
  const isWhole =
    reading.is === "value" || typedSpans(text, field, reader).some((span) => isClosed(text, span, field, reader));
  return isWhole ? Number(reading.value) : undefined;
}

/**
 * The variables on the subject; or a last line that names it, such as a tool's result; or the last answer to a question
 * on it; or the one number that was ever asked for.
 */
function sourceOf(subject: string, { variables, history, agent }: PromptContext): string {
  const topic = keywords(subject);
  const isOnTopic = (text: string): boolean => keywords(text).some((word) => topic.includes(word));
  const named = Object.entries(variables).filter(([name]) => isOnTopic(name));
  if (named.length > 0) return named.map(([, value]) => asText(value)).join(" ");
  const last = history.at(-1);
  const isHeard = last && (last.note || last.from !== agent.name);
  if (isHeard && hasNumber(last.text) && topic.length > 0 && topic.every((word) => keywords(last.text).includes(word)))
    return last.text;

  const answersTo = (isAsked: (question: string) => boolean): string[] =>
    history.filter(({ from }, i) => from !== agent.name && isAsked(history[i - 1]?.text ?? "")).map(({ text }) => text);
  const [only = "", another] = answersTo((question) => ASKS_FOR_A_NUMBER.test(inDigits(question)));
  return answersTo(isOnTopic).at(-1) ?? (another === undefined && only === last?.text ? only : "");
}
