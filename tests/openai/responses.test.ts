import { expect, test } from "vitest";
import { HELLO, REFUND, refusal, setUp, WITH_TOOLS } from "./setup.js";

const USE_RESPONSES = refusal("Function tools with reasoning_effort are not supported.", { param: "reasoning_effort" });
const THOUGHT = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" };
const CALL = { type: "function_call", call_id: "c", name: "refund", arguments: '{"n":5}' };
const SAID = { type: "message", content: [{ type: "output_text", text: "Paid." }] };
const DELTA = { type: "response.output_text.delta", delta: "Paid." };
const usage = { input_tokens: 7, output_tokens: 3, input_tokens_details: { cached_tokens: 2 } };
const completed = (...output) => ({ type: "response.completed", response: { status: "completed", output, usage } });

test("a model that refuses tools on chat completions is asked through the Responses API from then on", async () => {
  const replies = [USE_RESPONSES, { events: [completed(THOUGHT, CALL)] }, { events: [DELTA, completed(SAID)] }];
  const { chat, server, deltas } = await setUp(replies, { params: { reasoning_effort: "low" } });
  const { toolCalls, extra } = await chat(WITH_TOOLS);
  expect(toolCalls).toEqual([{ name: "refund", arguments: '{"n":5}' }]);

  const turn = { role: "assistant", content: "", extra, toolCalls: [{ ...toolCalls[0], id: "e1" }] };
  const messages = [...HELLO.messages, turn, { role: "tool", content: "ok", toolCallId: "e1" }];
  expect(await chat({ ...WITH_TOOLS, messages, maxTokens: 4 })).toEqual({
    text: "Paid.",
    usage: { inputTokens: 7, outputTokens: 3, cachedTokens: 2 },
  });
  expect(deltas).toEqual(["Paid."]);
  expect(server.requests.map(({ path }) => path)).toEqual(["/v1/chat/completions", "/v1/responses", "/v1/responses"]);
  expect(server.requests[2].body).toEqual({
    model: "scripted",
    stream: true,
    store: false,
    include: ["reasoning.encrypted_content"],
    reasoning: { effort: "low" },
    max_output_tokens: 16,
    tools: [{ type: "function", ...REFUND, strict: false }],
    input: [
      ...HELLO.messages,
      THOUGHT,
      { ...CALL, call_id: "e1" },
      { type: "function_call_output", call_id: "e1", output: "ok" },
    ],
  });
});

test("without the Responses API, reasoning is turned off for tools, with a warning", async () => {
  const { chat, bodies, warnings } = await setUp([USE_RESPONSES, { status: 404 }, "a", "b"]);
  await chat(WITH_TOOLS);
  await chat(HELLO);
  expect(bodies().map((body) => body.reasoning_effort)).toEqual([undefined, undefined, "none", undefined]);
  expect(warnings.at(-1)).toContain("reasoning off");
});

test("when a model refuses tools even without reasoning, the error gives the server's reason", async () => {
  const { chat, bodies } = await setUp(() => USE_RESPONSES);
  await expect(chat(WITH_TOOLS)).rejects.toThrow("Function tools with reasoning_effort are not supported");
  expect(bodies()).toHaveLength(3);
});

test("a schema is sent as the text format, and a plain reply is read", async () => {
  const reply = { status: 200, body: { status: "completed", error: null, output: [SAID] } };
  const { chat, bodies } = await setUp([reply], { api: "responses" });
  expect((await chat({ ...HELLO, schema: { type: "object" } })).text).toBe("Paid.");
  expect(bodies()[0].text.format).toMatchObject({ type: "json_schema", schema: { type: "object" } });
});

test("an incomplete response is truncated and runs no calls", async () => {
  const end = { type: "response.incomplete", response: { output: [SAID, CALL] } };
  const { chat } = await setUp([{ events: [DELTA, end] }], { api: "responses" });
  expect(await chat(WITH_TOOLS)).toEqual({ text: "", truncated: true });
});

test.each([
  [[DELTA], "cut-off"],
  [[DELTA, "data: [DONE]\n\n"], "cut-off"],
  [[DELTA, { type: "error", message: "Oops" }], "server-error"],
  [[{ type: "response.failed", response: { error: { code: "context_length_exceeded" } } }], "context-overflow"],
])("the Responses API's events %j fail as %s", async (events, code) => {
  const { chat } = await setUp([{ events }], { api: "responses" });
  await expect(chat()).rejects.toMatchObject({ code });
});
