/** The parts of a reply that stand beside its answer. A small model would take values from them. */

const PREAMBLE =
  /^(?:(?:hi|hello|hey)(?: again| there)?[,.!] +|(?:yes|yeah|sure|ok|okay|well|oh|um|sorry|honestly), +)+(?=\S)/i;
const ASKS_FOR_WORDING = /\b(?:say|read|write|written|wording)\b/i;
const DICTATED = /^[^"“]*\b(?:write|say|put|read):? ["“]([^"“”]+)["”][^"“]*$/i;
const CORRECTION =
  /^(.+[.,;!…–—-]) +(?:(?:sorry|wait|actually|oops),? no[,.!:]|no,? (?:wait|sorry)[,.!:]|(?:sorry|no|oops),? i meant?|make that|scratch that[,.!:]) +\S/is;

/** What the speaker said and then corrected, as in `Room 14. Sorry, no, 41`. */
export function takenBack(text: string): string[] {
  return text.match(CORRECTION)?.slice(1) ?? [];
}

export const withoutPreamble = (text: string): string => text.replace(PREAMBLE, "");

/** Once a statement has given a value, a question after it is the speaker's own: `Navy. Do they run small?` */
export function questionsBeside(text: string, values: readonly string[]): string[] {
  const sentences = text.split(/(?<=[.!?]) /);
  const answering = sentences.filter((sentence) => values.some((value) => sentence.includes(value)));
  const isStated = answering.length > 0 && answering.every((sentence) => !sentence.endsWith("?"));
  return isStated
    ? sentences.filter((sentence) => /^(do|does|is|are|will|what|why|how(?! about))\b.*\?$/i.test(sentence))
    : [];
}

/** The quoted words of `Please write "Good luck"`, when the question asks for a wording. */
export function dictatedIn(reply: string, question: string): string | undefined {
  return ASKS_FOR_WORDING.test(question) ? reply.match(DICTATED)?.[1] : undefined;
}
