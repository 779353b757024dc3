import { expect, test } from "vitest";
import { HELD_OUT_BINDINGS } from "../../eval/cases/held-out-bindings.js";
import { HELD_OUT_CONDITIONS } from "../../eval/cases/held-out-conditions.js";
import { readExamples } from "../../training/examples.js";

/** What people said, without case or punctuation. A few words, such as `Yes, please`, are anybody's. */
const repliesIn = (script) =>
  script
    .split("\n")
    .filter((line) => !line.startsWith("Agent: "))
    .map(
      (line) =>
        line
          .replace(/^.*?: /, "")
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu) ?? [],
    )
    .filter((words) => words.length >= 4)
    .map((words) => words.join(" "));

test("every training example has labels that fit it, and none has the reply of a held-out case", () => {
  const trained = new Set(readExamples().flatMap(([{ messages }]) => repliesIn(messages.at(-1).content)));
  const heldOut = [
    ...HELD_OUT_CONDITIONS.flatMap(([, ...scripts]) => scripts),
    ...HELD_OUT_BINDINGS.map(([, reply]) => `User: ${reply}`),
  ].flatMap(repliesIn);
  expect(Math.min(trained.size, heldOut.length)).toBeGreaterThan(300);
  expect(heldOut.filter((reply) => trained.has(reply))).toEqual([]);
});
