/** Takes the `not` out of a claim, or puts one in. */

const ARTICLE = /^(the|an?|this|their)$/i;
const SOMEONE = /^(some|any)(one|body)\b/i;
const AUXILIARY = /^(is|are|was|were|do|does|did|can|could|will|would|should|must)$/;
const HAVE = /^(has|have|had)$/;
const PARTICIPLE =
  /^(already|\w{2,}(ed|en)|bought|come|done|found|gone|got|had|left|lost|made|met|paid|read|sent|won)$/;
const PRESENT = /^[a-z]+[^su']s$/;
const PAST = /^([a-z]{2,}[^e]ed|bought|broke|came|chose|forgot|found|gave|got|made|paid|said|saw|sent|took|went|won)$/;

/** A small model reads past a "not", so it is given the plain claim and its answer is turned round. */
export function withoutNegation(claim: string): string {
  if (/\b(and|or|but)\b/.test(claim)) return claim;
  return claim
    .replace(/\b(can't|cannot)\b/, "can not")
    .replace(/\bwon't\b/, "will not")
    .replace(/n't\b| not\b|^not |(?<=\b(?:is|are|was|were|has|have)) no\b(?! (?:longer|one)\b)| no longer\b/, "");
}

/** The denial of a claim as people would word it, which a small model heeds more than `it is not true that`. */
export function negated(claim: string): string {
  if (SOMEONE.test(claim)) return claim.replace(SOMEONE, "nobody");
  const words = claim.split(" ");
  for (let i = ARTICLE.test(words[0] ?? "") ? 2 : 1; i < words.length; i++) {
    const denial = deniedVerb(words[i] ?? "", words[i + 1] ?? "");
    if (denial) return words.with(i, denial).join(" ");
  }
  return `it is not true that ${claim}`;
}

function deniedVerb(word: string, next: string): string | undefined {
  if (AUXILIARY.test(word) || (HAVE.test(word) && PARTICIPLE.test(next))) return `${word} not`;
  if (HAVE.test(word)) return word === "has" ? "does not have" : `${word === "had" ? "did" : "do"} not have`;
  // In `the contact details are right`, the subject goes on.
  if (AUXILIARY.test(next) || HAVE.test(next)) return undefined;
  if (PRESENT.test(word)) return `does not ${word.replace(/(?<=..)ies$/, "y").replace(/(?<=ss|sh|ch|x|o)es$|s$/, "")}`;
  return PAST.test(word) ? `never ${word}` : undefined;
}
