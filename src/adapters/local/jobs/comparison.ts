import { asText } from "../../../core/json.js";
import type { Scene } from "../../../core/ports/model.js";
import { keywords } from "./prompt.js";

const NUMBER = String.raw`-?\d[\d,]*(?:\.\d+)?`;
const RELATIONS: [words: string, holds: (value: number, bound: number) => boolean][] = [
  ["at least", (value, bound) => value >= bound],
  ["at most|up to", (value, bound) => value <= bound],
  ["over|above|exceeds|(?:more|greater|higher|larger|older) than", (value, bound) => value > bound],
  ["under|below|(?:less|fewer|lower|smaller|younger) than", (value, bound) => value < bound],
];

const numbersIn = (text: string): number[] =>
  [...text.matchAll(new RegExp(NUMBER, "g"))].map(([digits]) => Number(digits.replaceAll(",", "")));

/**
 * A small model cannot compare numbers, so `the budget is over 500` is worked out, when one variable or the answer to
 * one question gives the budget as a plain number. Otherwise undefined.
 */
export function compared(condition: string, { variables, history, agent }: Scene): boolean | undefined {
  for (const [words, holds] of RELATIONS) {
    const [, subject, bound] = condition.match(new RegExp(`^(.+?) (?:${words}) [$€£]?(${NUMBER})$`, "i")) ?? [];
    if (!subject || !bound) continue;
    const topic = keywords(subject);
    const isOnTopic = (text: string): boolean => keywords(text).some((word) => topic.includes(word));
    const named = Object.entries(variables).filter(([name]) => isOnTopic(name));
    const answer = history.findLast((line, i) => line.from !== agent.name && isOnTopic(history[i - 1]?.text ?? ""));
    const source = named.length > 0 ? named.map(([, value]) => asText(value)).join(" ") : (answer?.text ?? "");
    const [value, ...others] = numbersIn(source);
    if (value === undefined || others.length > 0 || /\d ?(k|m|thousand|million)\b/i.test(source)) return undefined;
    return holds(value, Number(bound.replaceAll(",", "")));
  }
  return undefined;
}
