import { CONDITIONS } from "../cases/conditions.js";
import { HELD_OUT_CONDITIONS } from "../cases/held-out-conditions.js";
import { type Suite, sceneOf, share } from "../suite.js";

export const conditions: Suite = async ({ model, split, log }) => {
  const results: { expected: string; choice: string | null }[] = [];
  for (const [question, holds, fails] of split === "tuning" ? CONDITIONS : HELD_OUT_CONDITIONS) {
    for (const [expected, script] of Object.entries({ yes: holds, no: fails })) {
      const { choice } = await model.choose({ scene: sceneOf(script), question }, {});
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
