import type { Scene } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { compared } from "./comparison.js";
import { directAnswerTo, evidenceFor, unanswered } from "./evidence.js";
import { likelihoodAndOdds, MOST_DICTATED, oddsOfYes } from "./odds.js";
import { clipped, type Message, quiz } from "./prompt.js";
import { claimOnEach, sceneFor } from "./speakers.js";
import { withValues } from "./step-text.js";

/*
 * A small model's yes or no is mostly leaning: towards yes after a pleasant reply, and towards no for an unpleasant
 * claim. Each shows when the other half of the question is left empty, and is taken off. What is left is joined by a
 * second witness: how much likelier the evidence makes the claim's own words. The weights were fitted on the tuning cases.
 */
const EMPTY_CLAIM = "it is so";
const WEIGHT = { evidenceLeaning: 0.5, claimLeaning: 0.85, wording: 0.43, blindWording: 0.28 };
/** The log-probability of a token of a claim that is neither likely nor unlikely. */
const PLAIN_WORDING = -3;
/** In log-odds. An abler model's firm no to an empty question is an answer, and must not outweigh its real one. */
const MOST_LEANING = 2;
/** Nor must the wording. */
const MOST_FROM_WORDING = 1;
/** Below this, the answer is "unsure". */
const TOO_CLOSE = 0.01;
/** The subject of a claim is likely whether or not it holds, so only the words after these are weighed. */
const SUBJECT_WORDS = 2;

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

const CUE = "?\nA:";
const opening = (evidence: string, words: string): string => `${evidence}\nQ: Is it true that ${words}`.trimEnd();
const SOLVED = EXAMPLES.map(([evidence, claim, holds]) => `${opening(evidence, claim)}${CUE} ${holds ? "Yes" : "No"}`);
const quizUpTo = (item: string): Message[] =>
  quiz("Write some reading comprehension questions with their answers.", SOLVED, item);

function oddsOf(evidence: string, claim: string, call: Call): Promise<number> {
  return oddsOfYes(quizUpTo(opening(evidence, claim) + CUE), call);
}

/** Puts a claim to the model, which writes the last words of it itself. */
function weigh(evidence: string, claim: string, call: Call): ReturnType<typeof likelihoodAndOdds> {
  const words = claim.split(" ");
  let given = Math.min(SUBJECT_WORDS, words.length - 1);
  while (words.slice(given).join(" ").length > MOST_DICTATED) given++;
  const messages = quizUpTo(opening(evidence, words.slice(0, given).join(" ")));
  return likelihoodAndOdds(words.slice(given), CUE, messages, call);
}

const within = (limit: number, value: number): number => Math.max(-limit, Math.min(limit, value));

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
    const denied = condition.match(/^it is not true that (.+)/)?.[1];
    if (denied) return -(await score(denied, scene, call));
    const [, left, joint, right] = condition.match(TWO_CLAUSES) ?? [];
    if (left && right) {
      const scores = [await score(left, scene, call), await score(right, scene, call)];
      return joint === "or" ? Math.max(...scores) : Math.min(...scores);
    }
    const onEach = claimOnEach(condition, scene);
    if (onEach) {
      const scores: number[] = [];
      for (const [claim, own] of onEach.claims) scores.push(await score(claim, own, call));
      return onEach.of === "every" ? Math.min(...scores) : Math.max(...scores) * (onEach.of === "none" ? -1 : 1);
    }
    return scoreOne(condition, sceneFor(condition, scene), call);
  }

  async function scoreOne(condition: string, scene: Scene, call: Call): Promise<number> {
    const positive = withoutNegation(condition);
    const sign = positive === condition ? 1 : -1;
    const computed = compared(positive, scene);
    if (computed !== undefined) return computed ? sign : -sign;

    // A variable's value is evidence, so the claim has only its name.
    const claim = clipped(withValues(positive, {}, 0), call.budget / 4).replace(/^[a-z]+$/i, "it is $&");
    const evidence = evidenceFor(positive, scene, call.budget);
    // Nothing has been said yet, as at the top of a loop, so nothing has come about.
    if (evidence === "") return -sign;
    middle ??= await middleOdds(call);
    // In this order the evidence is read once.
    const real = await weigh(evidence, claim, call);
    const fromEvidence = await oddsOf(evidence, EMPTY_CLAIM, call);
    const blind = await weigh(unanswered(evidence), claim, call);

    const leaning = WEIGHT.evidenceLeaning * (fromEvidence - middle) + WEIGHT.claimLeaning * (blind.odds - middle);
    const fromOdds = real.odds - middle - within(MOST_LEANING, leaning);
    const above = ({ likelihood = PLAIN_WORDING }: typeof real): number => likelihood - PLAIN_WORDING;
    const fromWording = within(MOST_FROM_WORDING, WEIGHT.wording * above(real) - WEIGHT.blindWording * above(blind));
    return sign * (fromOdds + fromWording + directAnswerTo(positive, scene));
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
