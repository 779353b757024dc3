import type { Scene } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { compared } from "./comparison.js";
import { directAnswerTo, evidenceFor } from "./evidence.js";
import { oddsOfYes } from "./odds.js";
import { clipped, quiz } from "./prompt.js";
import { withValues } from "./step-text.js";

/*
 * A small model's yes or no is mostly leaning: towards yes after a pleasant reply, and towards no for an unpleasant
 * claim. Each shows when the other half of the question is left empty, so a claim holds when its log-odds beat the mean
 * of the two half-empty questions.
 */
const EMPTY_CLAIM = "it is so";
const EMPTY_EVIDENCE = "Agent: Hello.";
/** In log-odds. An abler model's firm no to an empty question is an answer, and must not outweigh its real one. */
const MOST_LEANING = 2;
/** Below this, the answer is "unsure". */
const TOO_CLOSE = 0.01;

type Case = readonly [evidence: string, claim: string, holds: boolean];

/** Pleasant and unpleasant replies each get both answers. */
const EXAMPLES: Case[] = [
  ["Agent: Would you like a bag?\nShopper: No, I brought my own.", "the shopper wants a bag", false],
  ["Agent: How is the new bed?\nOwner: I have never slept better.", "owner is pleased", true],
  ["Agent: More cake?\nMax: Oh, I couldn't.", "Max turns it down", true],
  ["Agent: How is the garden?\nEve: Blooming, thanks!", "the plants are dying", false],
  ["Agent: Where is the leak?\nResident: Water is pouring through every ceiling.", "the leak is small", false],
  ["Agent: Can you join us tonight?\nJo: Sure.", "Jo is coming", true],
  ["Agent: What do you need?\nRider: I'd like to buy a bell.", "rider needs a repair", false],
  ["Agent: What do you need?\nRider: My tyre is flat. Can someone come?", "rider is asking about repairs", true],
];

/** Half are true and half false, so their mean log-odds are where a model's yes and no meet. */
const ANCHORS: [evidence: string, claim: string][] = [
  ["Agent: Some tea?\nAl: Gladly.", "Al wants tea"],
  ["Agent: Some tea?\nAl: Coffee for me.", "Al wants tea"],
  ["Agent: Any news?\nBo: The barn burned down.", "the news is bad"],
  ["Agent: Any news?\nBo: We won the cup.", "the news is bad"],
];

const quizItem = (evidence: string, claim: string): string => `${evidence}\nQ: Is it true that ${claim}?\nA:`;
const SOLVED = EXAMPLES.map(([evidence, claim, holds]) => `${quizItem(evidence, claim)} ${holds ? "Yes" : "No"}`);

function oddsOf(evidence: string, claim: string, call: Call): Promise<number> {
  const task = "Write some reading comprehension questions with their answers.";
  return oddsOfYes(quiz(task, SOLVED, quizItem(evidence, claim)), call);
}

async function middleOdds(call: Call): Promise<number> {
  let sum = 0;
  for (const [evidence, claim] of ANCHORS) sum += await oddsOf(evidence, claim, call);
  return sum / ANCHORS.length;
}

/** Whether a condition holds, or null when it is too close to call. */
export type Judge = (condition: string, scene: Scene, call: Call) => Promise<boolean | null>;

/** A judge keeps its calibration, so it belongs to one model. */
export function createJudge(): Judge {
  let middle: number | undefined;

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

    const claimWith = (variables: Scene["variables"]): string =>
      clipped(withValues(positive, variables, 60), call.budget / 4);
    const evidence = evidenceFor(positive, scene, call.budget);
    middle ??= await middleOdds(call);
    // In this order the evidence is read once. Values are evidence too, so the last question goes without them.
    const odds = await oddsOf(evidence, claimWith(scene.variables), call);
    const fromEvidence = await oddsOf(evidence, EMPTY_CLAIM, call);
    const fromClaim = await oddsOf(EMPTY_EVIDENCE, claimWith({}), call);
    const leaning = (fromEvidence + fromClaim) / 2 - middle;
    const allowance = Math.max(-MOST_LEANING, Math.min(MOST_LEANING, leaning));
    return sign * (directAnswerTo(positive, scene) + odds - middle - allowance);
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
