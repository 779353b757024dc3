import { tool } from "playbook-rooms";
import { browserModel, browserModelIsReady } from "playbook-rooms/browser";
import { afterEach, expect, test } from "vitest";
import { HELLO } from "../openai/setup.js";
import { examplesIn } from "../support/docs.js";
import { hostSteps, run, texts } from "../support/rooms.js";
import { installPromptApi } from "./prompt-api.js";

afterEach(() => void delete globalThis.LanguageModel);

test("the browser's model writes, judges a condition and uses a tool, and every session is freed", async () => {
  const sessions = installPromptApi({ replies: ["Good day.", '{"answer":"yes"}', "```tool pay\n{}\n```", "Paid."] });
  const tools = { pay: tool({ description: "Pay", input: { type: "object" }, run: () => "Sent" }) };
  const model = browserModel();
  const room = await run(hostSteps("- Greet Ana\n- If the moon is full\n  - Sort it out somehow"), { model, tools });
  expect([texts(room), room.state.toolCalls[0].result]).toEqual([["Good day.", "Paid."], "Sent"]);
  expect(sessions[1].responseConstraint.properties.answer.enum).toContain("yes");
  expect(sessions.map(({ destroyed }) => destroyed)).toEqual([true, true, true, true]);
  expect(model.contextTokens).toBe(4000);
});

test("its words stream, its tokens are counted, and it can be cancelled", async () => {
  installPromptApi({ replies: ["Good day.", "A long story."] });
  const deltas = [];
  const reply = await browserModel().chat(HELLO, { onDelta: (text) => deltas.push(text) });
  expect([deltas, reply.usage]).toEqual([["Good ", "day."], { inputTokens: 1, outputTokens: 2 }]);
  const controller = new AbortController();
  const cancelled = browserModel().chat(HELLO, { signal: controller.signal, onDelta: () => controller.abort() });
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
});

test.for([true, false])("an image is shown to a model that sees, and else named: %s", async (sees) => {
  const sessions = installPromptApi({ replies: ["Well."], sees });
  const data = new Blob(["png"]);
  await browserModel().chat(
    { messages: [{ role: "user", content: "Look", images: [{ type: "image/png", data }] }] },
    {},
  );
  expect(sessions[0].messages[0].content.at(-1).value).toEqual(sees ? data : expect.stringContaining("cannot see"));
});

test("an image that the browser cannot read is named, and the rest is answered", async () => {
  const sessions = installPromptApi({ replies: [{ error: "EncodingError" }, "Well."] });
  const images = [{ type: "image/heic", data: new Blob(["heic"]) }];
  expect((await browserModel().chat({ messages: [{ role: "user", content: "Look", images }] }, {})).text).toBe("Well.");
  expect(sessions[1].messages[0].content[0].value).toContain("cannot see");
});

test("a reply that the browser ends at its output limit is continued", async () => {
  installPromptApi({ replies: [{ after: "It is free unless", error: "QuotaExceededError" }, "unless you are late."] });
  const room = await run(hostSteps("- Tell Ana about cancelling"), { model: browserModel() });
  expect(texts(room)).toEqual(["It is free unless you are late."]);
});

test("a schema that the browser does not support is put in words", async () => {
  const sessions = installPromptApi({ replies: [{ error: "NotSupportedError" }, "{}"] });
  expect((await browserModel().chat({ ...HELLO, schema: { type: "object" } }, {})).text).toBe("{}");
  expect(sessions[1].messages[0].content[0].value).toContain('{"type":"object"}');
});

test.for([
  [{ availability: "unavailable" }, "model-load"],
  [{ availability: "downloadable" }, "model-load"],
  [{ replies: ["One two three four"], contextWindow: 3 }, "context-overflow"],
  [{ replies: [{ error: "NotReadableError" }] }, "content-filtered"],
  [{ replies: [{ error: "UnknownError" }] }, "model-failed"],
])("with %j the call fails as %s", async ([script, code]) => {
  installPromptApi(script);
  await expect(browserModel().chat(HELLO, {})).rejects.toMatchObject({ code });
});

test("the manual's example takes the browser's model only where it is ready", async () => {
  const { code } = examplesIn("docs/models.md").find(({ runBy }) => runBy === "tests/models/browser-model.test.ts");
  const body = `return (async () => {${code.replace(/^import .*/gm, "")}; return model.name; })()`;
  const example = new Function("browserModel", "browserModelIsReady", "localModel", body);
  const chosen = () => example(browserModel, browserModelIsReady, () => ({ name: "local" }));
  expect(await chosen()).toBe("local");
  installPromptApi({ availability: "downloadable" });
  expect(await chosen()).toBe("local");
  installPromptApi();
  expect(await chosen()).toBe("browser");
});
