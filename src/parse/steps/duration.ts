const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const NUMBERS = "zero one two three four five six seven eight nine ten";

/** Seconds in `10 minutes`, `an hour`, `90s` or `1 hour and 30 minutes`. */
export function readDuration(text: string): number | undefined {
  const part =
    /(\d{1,9}(?:\.\d+)? ?|half an? |[a-z]{1,5} )(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?:,? (?:and )?|$|(?=\d))/gy;
  let seconds = 0;
  let length = 0;
  for (const [whole, amount = "", unit = ""] of text.toLowerCase().matchAll(part)) {
    const word = amount.trim();
    const spelled = word.startsWith("half") ? 0.5 : /^an?$/.test(word) ? 1 : NUMBERS.split(" ").indexOf(word);
    seconds += (spelled < 0 ? Number(word) : spelled) * SECONDS[unit[0] as keyof typeof SECONDS];
    length += whole.length;
  }
  return length > 0 && length === text.length && Number.isFinite(seconds) ? seconds : undefined;
}
