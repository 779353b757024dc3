/** Steps in another language are free-form. These tell when one may expect more of the grammar than it gets. */
import { isCode, leadingVerb } from "./verbs.js";

/** Words that are common in English, and in no other language that is written in the same letters. */
const ENGLISH =
  /(?<!\p{L})(?:the|and|with|that|this|these|those|from|each|every|their|his|your|our|following|about|it|them|you|what|how|which|into|then|using|any|should|must)(?!\p{L})/iu;
const LANGUAGES = "de fr es pt it nl sv da nb fi pl cs ro hu tr ru uk el ar he hi id vi th ja ko zh".split(" ");
const UNITS = ["second", "minute", "hour", "day", "week", "month"];

let unitNames: RegExp | undefined;
let dayNames: RegExp | undefined;

export function looksForeign(words: string): boolean {
  return (
    /^[^$]\S|^\P{ASCII}/u.test(words) &&
    leadingVerb(words).family === undefined &&
    !isCode(words) &&
    !ENGLISH.test(words)
  );
}

/** Whether a number stands before a unit of time in another language, by the names that `Intl` has for them. */
export function namesTime(words: string): boolean {
  if (!/[\d$]/.test(words)) return false;
  unitNames ??= new RegExp(
    String.raw`(?:\d|\$\w+ ) ?(?:${[...new Set(LANGUAGES.flatMap(namesIn))].join("|")})n?(?!\p{sc=Latin})`,
    "iu",
  );
  return unitNames.test(words);
}

/** Whether the words hold a time of day, or another language's name for tomorrow or for a day of the week. */
export function namesMoment(words: string): boolean {
  // Case counts, since it is all that parts `morgen` from `guten Morgen`. Most scripts join small words to a day's name.
  dayNames ??= new RegExp(
    String.raw`\d:\d\d|(?<!\p{sc=Latin})(?:${[...new Set(LANGUAGES.flatMap(daysIn))].join("|")})(?!\p{sc=Latin})`,
    "u",
  );
  return dayNames.test(words) || dayNames.test(words.charAt(0).toLowerCase() + words.slice(1));
}

function daysIn(language: string): string[] {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  const weekday = new Intl.DateTimeFormat(language, { weekday: "long", timeZone: "UTC" });
  const later = [relative.format(1, "day"), relative.format(2, "day"), relative.format(1, "week")];
  const week = [1, 2, 3, 4, 5, 6, 7].map((day) => weekday.format(Date.UTC(2024, 0, day)));
  return [...later, ...week].map((name) => name.replace(/[^\p{L}\p{M} ]/gu, "."));
}

function namesIn(language: string): string[] {
  return UNITS.flatMap((unit) => {
    const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
    const parts = [1, 2, 5].flatMap((count) => format.formatToParts(count));
    const names = parts.filter(({ type }) => type === "unit").map(({ value }) => value.replace(/[^\p{L}\p{M} ]/gu, ""));
    return names.filter((name) => name !== "" && !UNITS.includes(name.toLowerCase().replace(/s$/, "")));
  });
}
