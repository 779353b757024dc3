const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const COMPOUND = `(${TENS.join("|")})(?:[- ](${SMALL.slice(1, 10).join("|")}))?`;
/** The `one` of `the blue one` counts nothing. */
const SINGLE = `(?<!\\b(?:the|this|that|no|an?) (?:\\w+ )?(?=one\\b))(${SMALL.join("|")})`;
const SPELLED = new RegExp(`\\b(?:${COMPOUND}|${SINGLE})\\b`, "gi");

/** Text with its English numbers below a hundred as digits. */
export function inDigits(text: string): string {
  return text.replace(SPELLED, (_words, tens?: string, units?: string, single?: string) => {
    const small = SMALL.indexOf((single ?? units ?? "zero").toLowerCase());
    return String(small + (tens ? 20 + 10 * TENS.indexOf(tens.toLowerCase()) : 0));
  });
}
