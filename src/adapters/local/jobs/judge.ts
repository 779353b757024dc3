import type { PromptContext } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { compared } from "./comparison.js";
import { evidenceFor } from "./evidence.js";
import { clipped } from "./prompt.js";
import { oddsOfClaim } from "./reading.js";
import { claimOnEach, promptContextFor } from "./speakers.js";
import { withValues } from "./step-text.js";

/** In log-odds. Short of three to two, a person decides. */
const TOO_CLOSE = Math.log(1.5);
/** For what is worked out in code. */
const CERTAIN = 10;

/** Half are true and half false, so their mean log-odds are where a model's yes and no meet. */
const ANCHORS: [evidence: string, claim: string][] = [
  ["Agent: Some tea?\nAl: Gladly.", "Al wants tea"],
  ["Agent: Some tea?\nAl: Coffee for me.", "Al wants tea"],
  ["Agent: Any news?\nBo: The barn burned down.", "the news is bad"],
  ["Agent: Any news?\nBo: We won the cup.", "the news is bad"],
];

/** The log-odds that a condition holds. Zero is too close to call. */
export type Judge = (condition: string, promptContext: PromptContext, call: Call) => Promise<number>;

/** A judge keeps its calibration, so it belongs to one model. */
export function createJudge(): Judge {
  let middle: number | undefined;

  /** Training has balanced the adapter's yes and no. Any other model leans one way, and that is taken off. */
  async function leaningOf(call: Call): Promise<number> {
    if (await call.hasAdapter()) return 0;
    if (middle !== undefined) return middle;
    let sum = 0;
    for (const [evidence, claim] of ANCHORS) sum += await oddsOfClaim(evidence, claim, call);
    middle = sum / ANCHORS.length;
    return middle;
  }

  async function score(condition: string, promptContext: PromptContext, call: Call): Promise<number> {
    const denied = condition.match(/^it is not true that (.+)/)?.[1];
    if (denied) return -(await score(denied, promptContext, call));
    const [, left, joint, right] = condition.match(TWO_CLAUSES) ?? [];
    if (left && right) {
      const scores = [await score(left, promptContext, call), await score(right, promptContext, call)];
      return joint === "or" ? Math.max(...scores) : Math.min(...scores);
    }
    const onEach = claimOnEach(condition, promptContext);
    if (onEach) {
      const scores: number[] = [];
      for (const [claim, own] of onEach.claims) scores.push(await score(claim, own, call));
      return onEach.of === "every" ? Math.min(...scores) : Math.max(...scores) * (onEach.of === "none" ? -1 : 1);
    }
    return scoreOne(condition, promptContextFor(condition, promptContext), call);
  }

  async function scoreOne(condition: string, promptContext: PromptContext, call: Call): Promise<number> {
    const positive = withoutNegation(condition);
    const sign = positive === condition ? 1 : -1;
    const computed = compared(positive, promptContext);
    if (computed !== undefined) return sign * computed * CERTAIN;

    // A variable's value is evidence, so the claim has only its name.
    const claim = clipped(withValues(positive, {}, 0), call.budget / 4).replace(/^[a-z]+$/i, "it is $&");
    const evidence = evidenceFor(positive, promptContext, call.budget);
    // Nothing has been said yet, as at the top of a loop, so nothing has come about.
    if (evidence === "") return -sign * CERTAIN;
    const leaning = await leaningOf(call);
    const odds = (await oddsOfClaim(evidence, claim, call)) - leaning;
    return Math.abs(odds) < TOO_CLOSE ? 0 : sign * odds;
  }

  return async (condition, promptContext, call) => {
    const claim = clipped(condition, 600)
      .replaceAll("’", "'")
      .replace(/[?.: ]+$/, "")
      .replace(/^(yes|no)$/i, "the answer is $1");
    return score(claim, promptContext, call);
  };
}

/** A small model reads past a "not", so it is given the plain claim and its answer is turned round. */
function withoutNegation(claim: string): string {
  if (/\b(and|or|but)\b/.test(claim)) return claim;
  return claim
    .replace(/\b(can't|cannot)\b/, "can not")
    .replace(/\bwon't\b/, "will not")
    .replace(/n't\b| not\b|^not |(?<=\b(?:is|are|was|were|has|have)) no\b(?! (?:longer|one)\b)| no longer\b/, "");
}

const VERB = "\\b(?:is|are|was|were|has|have|had|does|do|did|can|will|wants|needs)(?:n't)?\\b";
const TWO_CLAUSES = new RegExp(`^(.*${VERB}.*?),? (and|or|but) (\\S.*? ${VERB}.*)$`);
