import { openaiModel } from "playbook-rooms/openai";
import { expect, test } from "vitest";
import { examplesIn } from "../support/docs.js";
import { setUp } from "./setup.js";

test("the manual's example streams a reply", async () => {
  const { server, bodies } = await setUp(["Good day."]);
  const { code } = examplesIn("docs/models.md").find(({ runBy }) => runBy === "tests/openai/docs.test.ts");
  const body = code.replace(/^import .*/, "").replace(/baseURL: "[^"]*"/, `baseURL: "${server.baseURL}"`);
  expect(body).toContain(server.baseURL);
  const run = new Function("openaiModel", "console", `return (async () => {${body}; return reply; })()`);
  const printed = [];
  expect((await run(openaiModel, { log: (text) => printed.push(text) })).text).toBe("Good day.");
  expect([printed, bodies()[0].model]).toEqual([["Good ", "day."], "my-model"]);
});
