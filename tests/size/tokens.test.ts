import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { promptTokens, TOKEN_TARGETS } from "../../bench/prompt-tokens.js";

test("a playbook of three spoken steps takes three short calls", async () => {
  const calls = await promptTokens(readFileSync("bench/apps/hello.pb"));
  expect(calls).toHaveLength(3);
  expect(Math.max(...calls)).toBeLessThanOrEqual(TOKEN_TARGETS.call);
  expect(calls.reduce((sum, tokens) => sum + tokens)).toBeLessThanOrEqual(TOKEN_TARGETS.total);
});
