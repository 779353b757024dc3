import type { Scene } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { compared } from "./comparison.js";
import { directAnswerTo, evidenceFor } from "./evidence.js";
import { oddsOfYes } from "./odds.js";
import { clipped, HELPFUL, type Message, quiz, taught } from "./prompt.js";
import { withValues } from "./step-text.js";

/*
 * A small model's yes or no is mostly bias, but its log-odds do rank true claims above false ones. So each way of asking
 * is first tried on a few known cases, and a score is a place on that scale: 1 is as the true ones, -1 as the false.
 */

/** Below this, the claim is put a second way, and set against its opposite. */
const CONVINCING = 1;
/** Below this, the answer is "unsure". */
const TOO_CLOSE = 0.02;

type Case = readonly [evidence: string, claim: string, holds: boolean];
type Phrasing = (evidence: string, claim: string) => Message[];

const EXAMPLES: Case[] = [
  ["Agent: Would you like a bag?\nShopper: No, I brought my own.", "the shopper wants a bag", false],
  ["Agent: How is the new bed?\nOwner: I have never slept better.", "owner is pleased", true],
  ["Agent: What do you need?\nRider: My tyre is flat, can someone come?", "rider needs a repair", true],
  ["Agent: What do you need?\nRider: I'd like to buy a bell.", "rider needs a repair", false],
  ["Agent: Where is the leak?\nResident: Water is pouring through every ceiling.", "the leak is small", false],
  ["Agent: Can you join us tonight?\nJo: Sure.", "Jo is coming", true],
];

const ANCHORS: Case[] = [
  ["Agent: Some tea?\nAl: Gladly.", "Al wants tea", true],
  ["Agent: Some tea?\nAl: Coffee for me.", "Al wants tea", false],
  ["Agent: Any news?\nBo: The barn burned down.", "the news is bad", true],
  ["Agent: Any news?\nBo: We won the cup.", "the news is bad", false],
];

const quizItem = (evidence: string, claim: string): string => `${evidence}\nQ: Is it true that ${claim}?\nA:`;
const SOLVED = EXAMPLES.map(([evidence, claim, holds]) => `${quizItem(evidence, claim)} ${holds ? "Yes" : "No"}`);

const asQuiz: Phrasing = (evidence, claim) =>
  quiz("Write some reading comprehension questions with their answers.", SOLVED, quizItem(evidence, claim));

const asInference: Phrasing = (evidence, claim) =>
  taught(HELPFUL, [], `${evidence}\n\nBased on the text above, can we conclude that ${claim}?`);

type Scorer = (evidence: string, claim: string, call: Call) => Promise<number>;

function calibrated(phrasing: Phrasing): Scorer {
  let scale: { middle: number; unit: number } | undefined;
  return async (evidence, claim, call) => {
    if (!scale) {
      let [middle, unit] = [0, 0];
      for (const [known, about, holds] of ANCHORS) {
        const share = (await oddsOfYes(phrasing(known, about), call)) / ANCHORS.length;
        middle += share;
        unit += holds ? share : -share;
      }
      // A phrasing that cannot tell the known cases apart gets no say.
      scale = { middle, unit: unit > 0.05 ? unit : Infinity };
    }
    return ((await oddsOfYes(phrasing(evidence, claim), call)) - scale.middle) / scale.unit;
  };
}

/** Whether a condition holds, or null when it is too close to call. */
export type Judge = (condition: string, scene: Scene, call: Call) => Promise<boolean | null>;

/** A judge keeps its calibration, so it belongs to one model. */
export function createJudge(): Judge {
  const [first, second] = [calibrated(asQuiz), calibrated(asInference)];

  async function score(condition: string, scene: Scene, call: Call): Promise<number> {
    const [, left, joint, right] = condition.match(TWO_CLAUSES) ?? [];
    if (left && right) {
      const scores = [await score(left, scene, call), await score(right, scene, call)];
      return joint === "or" ? Math.max(...scores) : Math.min(...scores);
    }
    const positive = withoutNegation(condition);
    const sign = positive === condition ? 1 : -1;
    const computed = compared(positive, scene);
    if (computed !== undefined) return computed ? sign : -sign;
    const claim = clipped(withValues(positive, scene.variables, 60), call.budget / 4);
    const evidence = evidenceFor(positive, scene, call.budget);
    let sum = directAnswerTo(positive, scene) + (await first(evidence, claim, call));
    if (Math.abs(sum) < CONVINCING) {
      sum += await second(evidence, claim, call);
      const opposite = await oppositeOf(claim, call);
      if (opposite) sum -= (await second(evidence, opposite, call)) + (await first(evidence, opposite, call));
    }
    return sign * sum;
  }

  return async (condition, scene, call) => {
    const claim = clipped(condition, 600)
      .replaceAll("’", "'")
      .replace(/[?.: ]+$/, "")
      .replace(/^(yes|no)$/i, "the answer is $1");
    const result = await score(claim, scene, call);
    return Math.abs(result) < TOO_CLOSE ? null : result > 0;
  };
}

const VERB = "\\b(?:is|are|was|were|has|have|had|does|do|did|can|will|wants|needs)(?:n't)?\\b";
const TWO_CLAUSES = new RegExp(`^(.*${VERB}.*?),? (and|or|but) (\\S.*? ${VERB}.*)$`);

/** A small model reads past a "not", so it is given the plain claim and its answer is turned round. */
function withoutNegation(condition: string): string {
  if (/\b(and|or|but)\b/.test(condition)) return condition;
  return condition
    .replace(/\b(can't|cannot)\b/, "can not")
    .replace(/\bwon't\b/, "will not")
    .replace(/n't\b| not\b|^not |(?<=\b(?:is|are|was|were|has|have)) no\b(?! (?:longer|one)\b)| no longer\b/, "");
}

const OPPOSITES = ["hot: cold", "open: closed", "safe: dangerous", "known: unknown"];

/**
 * For a claim such as `the issue is simple`, its opposite. The model may lean towards or against any claim about
 * that subject, and setting the two against each other cancels the leaning.
 */
async function oppositeOf(claim: string, call: Call): Promise<string | undefined> {
  const [, subject, quality] =
    claim.match(/^(.+ (?:is|are|was|were|seems|looks|sounds) (?:too |very )?)([a-z]+)$/) ?? [];
  if (!quality) return undefined;
  const { text } = await call.complete({
    messages: quiz("List some words and their opposites.", OPPOSITES, `${quality}:`),
    grammar: String.raw`root ::= " " [a-z-]+ "\n"`,
    max_tokens: 8,
  });
  return text.trim() === quality ? undefined : `${subject}${text.trim()}`;
}
