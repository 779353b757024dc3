import { CONDITIONS, type ConditionCase } from "../cases/conditions.js";
import { HARD_CONDITIONS } from "../cases/hard-conditions.js";
import { HELD_OUT_CONDITIONS } from "../cases/held-out-conditions.js";
import { IMPLIED_CONDITIONS } from "../cases/implied-conditions.js";
import { TOOL_CASES } from "../cases/tools.js";
import { VARIED_CONDITIONS } from "../cases/varied-conditions.js";
import { promptContextOf, type Suite, sampleOf, share } from "../suite.js";

/** Wishes that share their words with the wrong request too. */
const NEAR_MISSES = TOOL_CASES.map(([, description, ...requests]): ConditionCase => {
  const [holds = "", fails = ""] = requests.map(
    (text) => `Agent: How can I help?\nUser: Please ${text.toLowerCase()}.`,
  );
  return [`the user wants to ${description.toLowerCase()}`, holds, fails];
});
const TUNING = [...CONDITIONS, ...HARD_CONDITIONS, ...IMPLIED_CONDITIONS, ...VARIED_CONDITIONS, ...NEAR_MISSES];

export const conditions: Suite = async ({ model, split, oneIn, log }) => {
  const results: { expected: string; choice: string | null }[] = [];
  const cases = split === "tuning" ? TUNING : HELD_OUT_CONDITIONS;
  for (const [question, holds, fails] of sampleOf(cases, oneIn)) {
    for (const [expected, script] of Object.entries({ yes: holds, no: fails })) {
      const { choice } = await model.choose({ promptContext: promptContextOf(script), question }, {});
      results.push({ expected, choice });
      log(choice === expected, `${question}: ${choice ?? "unsure"} | ${script.replaceAll("\n", " | ")}`);
    }
  }
  const right = results.filter(({ expected, choice }) => choice === expected);
  return [
    share("conditions judged right", right.length, results.length, 80),
    share("  of those that hold", right.filter(({ expected }) => expected === "yes").length, results.length / 2),
    share("  unsure, counted as wrong", results.filter(({ choice }) => choice === null).length, results.length),
  ];
};
