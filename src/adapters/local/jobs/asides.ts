/** The parts of a reply that stand beside its answer. A small model would take values from them. */

const PREAMBLE =
  /^(?:(?:(?:hi|hello|hey)(?: again| there)?|(?:good )?(?:morning|afternoon|evening))[,.!] +|(?:yes|yeah|sure|ok|okay|well|oh|um|sorry|honestly), +(?:but +)?)+(?=\S)/i;
const ASKS_FOR_WORDING = /\b(?:say|read|write|written|wording|error|warning)\b/i;
const DICTATED = /^[^"“]*\b(?:write|put|(?:say|read)(?:s|ing)?):? ["“]([^"“”]+)["”][^"“]*$/i;
const CORRECTION =
  /^(.+[.,;!?…–—-]) +(?:(?:sorry|wait|actually|oops),? no[,.!:]|no,? (?:wait|sorry)[,.!:]|(?:sorry|no|oops),? i meant?|make that|scratch that[,.!:]) +\S/is;
const FORMERLY = /\b((?:used to be|was going to be|(?:was )?originally|previously|formerly) .+?),? but \S/i;
/** A few words before a proposal may be the answer itself, so it takes a clause. */
const COUNTER_PROPOSAL =
  /^((?:\S+ ){3,}\S+[,.;]) (?:so )?(?:(?:can|could|shall) we|let['’]?s) (?:do|say|try|make it|go with) \S/i;
const NOT_KNOWING =
  /^(?:(?:i|we) )?(?:still |really |honestly )?(?:(?:do|did|have|had|ca)n['’]?t|do not|have not|cannot|forgot|forget|no idea|no clue)\b(?!.*\b(?:but|maybe|probably|so|just use|try)\b)/i;
const STEPPING_AWAY =
  /^(?:brb|bbl|afk|gtg|g2g|be right back|gotta (?:go|run)|(?:hang|hold) on|bear with me|let me (?:think|get back)|(?:just |give me |gimme )?(?:a|one|two|a few|\d+) (?:sec(?:ond)?|min(?:ute)?|moment)s?(?=$|[,.!…]| please| while))\b/i;
const DECLINING =
  /^(?:never ?mind|nvm|wrong (?:chat|window)|nothing (?:comes to mind|to add)|(?:i(?:['’]?d| would)? )?(?:(?:rather|prefer) not(?: to)?|(?:don['’]?t|do not) (?:really )?want to) (?:say|tell|talk|share|discuss|answer|explain|give|g(?:o|et) into))\b/i;
const COMING_ROUND = /\b(?:but|ok|okay|anyway|actually)\b|: /i;
const DENIAL = /^[^,.;!?]*(?:n['’]t\b|\b(?:not|cannot|never|nobody|no one)\b)(?!.*\b(?:but|maybe|probably|so)\b)/i;

/** What the speaker said and then put aside, as in `Room 14. Sorry, no, 41` or `It used to be 14, but now it is 41`. */
export function takenBack(text: string): string[] {
  return [CORRECTION, FORMERLY, COUNTER_PROPOSAL].flatMap((pattern) => text.match(pattern)?.slice(1) ?? []);
}

/** Whether a reply opens by lacking the answer and offers no guess. What follows is then mostly its excuse. */
export const pleadsIgnorance = (text: string): boolean => NOT_KNOWING.test(withoutPreamble(text));

/** Whether a reply puts the question off or declines it, and never comes round. The rest then only says why. */
export function withholdsAnswer(text: string): boolean {
  const opening = withoutPreamble(text);
  return (STEPPING_AWAY.test(opening) || DECLINING.test(opening)) && !COMING_ROUND.test(opening);
}

/** Whether the first clause denies something, and nothing is set against it. */
export const opensWithDenial = (text: string): boolean => DENIAL.test(withoutPreamble(text));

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
