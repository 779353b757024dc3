// The real provider packages, against scripted servers on loopback.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { memoryStore, openRoom, tool } from "playbook-rooms";
import { aiSdkModel } from "playbook-rooms/ai-sdk";
import { openaiModel } from "playbook-rooms/openai";
import { manualClock } from "playbook-rooms/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { HELLO, refusal } from "../openai/setup.js";
import { examplesIn } from "../support/docs.js";
import { chunk, DONE, hold, startModelServer } from "../support/model-server.js";
import { hostSteps, open, programOf, run, texts } from "../support/rooms.js";
import { PROVIDERS, SIGNATURE } from "./providers.js";

const KEY = "sk-test-0123456789abcdef";
const SORT_OUT = hostSteps("- Sort it out somehow");
const input = { type: "object", properties: { to: { type: "string" } } };
const call = { name: "pay", input: { to: "Bo" } };
const [ANTHROPIC, GOOGLE, RESPONSES, CHAT] = PROVIDERS;

async function setUp({ events, create }, scripts, options = {}) {
  const server = await startModelServer(
    scripts.map((one) => (one.status || one.events ? one : { events: events(one) })),
  );
  onTestFinished(server.close);
  // With nothing stored at OpenAI, reasoning has to travel in the request.
  const settings = { providerOptions: { openai: { store: false } } };
  const model = aiSdkModel(create({ baseURL: server.baseURL, apiKey: KEY }), { settings, ...options });
  return { model, server, sent: (index) => JSON.stringify(server.requests[index].body) };
}

describe.for(PROVIDERS)("$name", (provider) => {
  test("words stream without the reasoning, and all tokens are counted", async () => {
    const { model } = await setUp(provider, [{ words: ["Good ", "day."] }]);
    const deltas = [];
    const reply = await model.chat(HELLO, { onDelta: (text) => deltas.push(text) });
    expect(reply).toEqual({ text: "Good day.", usage: { inputTokens: 100, cachedTokens: 40, outputTokens: 30 } });
    expect(deltas).toEqual(["Good ", "day."]);
  });

  test("a tool runs, and its result goes back with the reasoning's signature after a reload", async () => {
    const { model, sent } = await setUp(provider, [{ call }, { words: ["Paid."] }]);
    const pay = tool({ description: "Pay", input, needsApproval: true, run: ({ to }) => `Sent to ${to}` });
    const options = { id: "s", store: memoryStore(), model, tools: { pay } };
    await (await run(SORT_OUT, options)).close();
    const room = await open(undefined, options);
    await room.seat().approve(room.state.requests[0].id);
    await room.settled();
    expect(texts(room).at(-1)).toBe("Paid.");
    expect([sent(1).includes("Sent to Bo"), sent(1).includes(SIGNATURE)]).toEqual([true, provider.signs]);
  });

  test("a condition is judged through structured output", async () => {
    const { model, sent } = await setUp(provider, [{ words: ['{"answer":', '"yes"}'] }]);
    const room = await run(hostSteps('- If the moon is full\n  - Say "Howl"'), { model });
    expect(texts(room)).toEqual(["Howl"]);
    expect(sent(0)).toContain('"enum":["yes","no","unsure"]');
  });

  test("a message is understood at the first request, by a schema that the server takes", async () => {
    const commands = JSON.stringify({ commands: [{ do: "set", name: "size", quote: "my wife and me", value: 2 }] });
    const { model, sent } = await setUp(provider, [{ words: [commands] }]);
    const room = await run(hostSteps('- Ask Ana "How many?" as $size (whole number)\n- Say "For $size"'), { model });
    await room.seat().send("It will be my wife and me");
    await room.settled();
    expect(texts(room).at(-1)).toBe("For 2");
    expect(sent(0)).not.toMatch(/"strict":true|"value":\{\}/);
  });

  test("words before a call that was cut are not posted as if it had run", async () => {
    const cut = { words: ["I am paying now."], call, end: "length" };
    const { model, sent } = await setUp(provider, [cut, { call }, { words: ["Paid."] }]);
    const tools = { pay: tool({ description: "Pay", input, run: () => "Sent" }) };
    const room = await run(SORT_OUT, { model, tools });
    expect([texts(room), room.state.toolCalls.length, sent(1)]).toEqual([["Paid."], 1, sent(0)]);
  });

  test("an image is sent, and left out with a note if it is refused", async () => {
    const no = refusal("This model does not take image input.", { type: "invalid_request_error" });
    const { model, sent } = await setUp(provider, [no, { words: ["I cannot see."] }]);
    const images = [{ type: "image/png", data: new Blob([new Uint8Array([137, 80, 78, 71])]) }];
    await model.chat({ messages: [{ role: "user", content: "Look", images }] }, {});
    expect(sent(0)).toMatch(/image\/png.*iVBORw==/);
    expect(sent(1)).toContain("which you cannot see");
  });

  test("a reply that was cut, withheld or broken off never passes as whole", async () => {
    const endings = ["length", "withheld", "none"].map((end) => ({ words: ["Half"], call, end }));
    const { model } = await setUp(provider, endings);
    const { truncated, toolCalls } = await model.chat(HELLO, {});
    expect([truncated, toolCalls]).toEqual([true, undefined]);
    const paid = [];
    const onUsage = ({ outputTokens }) => paid.push(outputTokens);
    await expect(model.chat(HELLO, { onUsage })).rejects.toMatchObject({ code: "content-filtered" });
    expect(paid).toEqual([30]);
    await expect(model.chat(HELLO, {})).rejects.toMatchObject({ code: "cut-off", retryable: true });
  });

  test.for([
    [refusal("Bad key", {}, 401), { code: "wrong-key" }],
    [refusal("Slow down", { details: [{ retryDelay: "7s" }] }, 429), { code: "rate-limited", retryAfterMs: 7000 }],
    [refusal("prompt is too long: 300000 tokens"), { code: "context-overflow" }],
    [refusal(`Overloaded for ${KEY}`, {}, 529), { code: "server-error", retryable: true }],
  ])("a complaint gets its code, and never shows the key: %j", async ([reply, expected]) => {
    const error = await (await setUp(provider, [reply])).model.chat(HELLO, {}).catch((thrown) => thrown);
    expect(error).toMatchObject(expected);
    expect(error.message).not.toContain(KEY);
  });

  test("cancelling hangs up, and a server that is down is named", async () => {
    const events = [...provider.events({ words: ["Half"], end: "none" }), hold()];
    const { model, server } = await setUp(provider, [{ events }]);
    const controller = new AbortController();
    const reply = model.chat(HELLO, { signal: controller.signal, onDelta: () => controller.abort() });
    await expect(reply).rejects.toMatchObject({ name: "AbortError" });
    await server.requests[0].closed;
    await server.close();
    await expect(model.chat(HELLO, {})).rejects.toMatchObject({ code: "unreachable" });
  });
});

test("an error inside a stream, and silence, can be tried again", async () => {
  const [clock, gate] = [manualClock(), hold()];
  const overloaded = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  const start = ANTHROPIC.events({ words: ["Half"], end: "none" });
  const { model } = await setUp(ANTHROPIC, [{ events: [...start, overloaded] }, { events: [gate] }], { clock });
  await expect(model.chat(HELLO, {})).rejects.toMatchObject({ code: "server-error", retryable: true });
  const silent = expect(model.chat(HELLO, {})).rejects.toMatchObject({ code: "stalled", retryable: true });
  await gate.reached;
  await clock.advance(120_000);
  await silent;
});

test("another provider takes over in the middle of a turn, and is sent nothing of the first one's", async () => {
  const tools = { pay: tool({ description: "Pay", input, run: () => "Sent" }) };
  const gemini = await setUp(GOOGLE, [{ words: ["Paid."] }]);
  const plain = await startModelServer(["Paid."]);
  onTestFinished(plain.close);
  for (const fallback of [gemini.model, openaiModel({ baseURL: plain.baseURL })]) {
    const { model } = await setUp(ANTHROPIC, [{ call }, { status: 503 }], { fallback });
    expect(texts(await run(SORT_OUT, { model, tools }))).toEqual(["Paid."]);
  }
  expect(gemini.sent(0)).toContain("skip_thought_signature_validator");
  expect(gemini.sent(0) + JSON.stringify(plain.requests[0].body)).not.toContain(SIGNATURE);
});

const ending = (choice) => ({ choices: [{ index: 0, delta: {}, ...choice }] });

describe.for([
  ["aiSdkModel", (at) => aiSdkModel(CHAT.create({ ...at, apiKey: KEY }))],
  ["openaiModel", openaiModel],
])("%s behind a gateway", ([, create]) => {
  async function replyTo(...events) {
    const server = await startModelServer([{ events: [chunk({ content: "Half" }), ...events, DONE] }]);
    onTestFinished(server.close);
    return create({ baseURL: server.baseURL })
      .chat(HELLO, {})
      .catch((error) => error);
  }

  test.for([
    [[{ finish_reason: "stop", native_finish_reason: "max_output_tokens" }], { truncated: true }],
    [[{ finish_reason: "stop", native_finish_reason: "MALFORMED_FUNCTION_CALL" }], { code: "bad-reply" }],
    [[{ finish_reason: "stop" }, { finish_reason: "content_filter" }], { code: "content-filtered" }],
    [[{ finish_reason: "length" }, { finish_reason: "stop" }], { truncated: true }],
  ])("the worst of the endings %j counts", async ([choices, expected]) => {
    expect(await replyTo(...choices.map(ending))).toMatchObject(expected);
  });

  test("an unknown native reason is no failure, and thinking that is only in the total is counted", async () => {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 };
    const reply = await replyTo({ ...ending({ finish_reason: "stop", native_finish_reason: "natural" }), usage });
    expect([reply.text, reply.truncated, reply.usage.outputTokens]).toEqual(["Half", undefined, 105]);
  });
});

test.for([
  [
    ANTHROPIC,
    {},
    { type: "message_delta", delta: { stop_reason: "pause_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ],
  [RESPONSES, { call }, { type: "response.incomplete", response: { usage: { input_tokens: 1, output_tokens: 1 } } }],
])("an unfinished reply that its provider reports as finished is cut: %#", async ([provider, script, ...end]) => {
  const events = [...provider.events({ words: ["Half"], ...script, end: "none" }), ...end];
  const { truncated, toolCalls } = await (await setUp(provider, [{ events }])).model.chat(HELLO, {});
  expect([truncated, toolCalls]).toEqual([true, undefined]);
});

test("reasoning goes back in its place, and only to the model that did it", async () => {
  const first = RESPONSES.events({ words: ["One moment."], end: "none" });
  const second = JSON.parse(JSON.stringify(RESPONSES.events({ call })).replaceAll("rs_1", "rs_2"));
  const { model, server, sent } = await setUp(RESPONSES, [{ events: [...first, ...second] }, {}, {}]);
  const { text: content, toolCalls, extra } = await model.chat(HELLO, {});
  const messages = [
    ...HELLO.messages,
    { role: "assistant", content, toolCalls: [{ ...toolCalls[0], id: "c1" }], extra },
    { role: "tool", toolCallId: "c1", content: "Sent" },
  ];
  await model.chat({ messages }, {});
  const kinds = server.requests[1].body.input.map(({ type, role }) => role ?? type);
  expect(kinds).toEqual(["user", "reasoning", "assistant", "reasoning", "function_call", "function_call_output"]);
  await aiSdkModel(createOpenAI({ baseURL: server.baseURL, apiKey: KEY })("gpt-4o")).chat({ messages }, {});
  expect(sent(2)).not.toMatch(/rs_\d/);
});

test("a withheld reply is paid at the model's price, whatever name the agent asked for", async () => {
  const { model } = await setUp(ANTHROPIC, [{ end: "withheld" }]);
  const source = "# Ana:Human\n\n# Host\nmetadata:\n  model: other\n---\n## Main\n### Steps\n- Greet Ana";
  const room = await run(source, { model, prices: { [model.name]: { input: 0, output: 1_000_000 } } });
  expect(room.state.usage.cost).toBe(30);
});

test("a page that cannot reach a provider is told of the local network permission", async () => {
  vi.stubGlobal("location", new URL("https://shop.example"));
  onTestFinished(() => vi.unstubAllGlobals());
  const fetch = () => Promise.reject(new TypeError("Failed to fetch"));
  const model = aiSdkModel(CHAT.create({ baseURL: "http://localhost:11434/v1", apiKey: KEY, fetch }));
  await expect(model.chat(HELLO, {})).rejects.toThrow("Local network access");
});

test("what is no provider's model is refused at once", () => {
  expect(() => aiSdkModel("anthropic/claude")).toThrow("aiSdkModel takes a language model");
});

test("the manual's example gives an agent a provider's model", async () => {
  const { server } = await setUp(ANTHROPIC, [{ words: ["Good day."] }]);
  const { code } = examplesIn("docs/models.md").find(({ runBy }) => runBy === "tests/models/ai-sdk.test.ts");
  const anthropic = createAnthropic({ baseURL: server.baseURL, apiKey: KEY });
  const program = programOf("# Ana:Human\n\n# Host\nmetadata:\n  model: careful\n---\n## Main\n### Steps\n- Greet Ana");
  const given = { anthropic, aiSdkModel, openRoom, program };
  const body = `return (async () => {${code.replace(/^import .*/gm, "")}; return room; })()`;
  const room = await new Function(...Object.keys(given), body)(...Object.values(given));
  onTestFinished(() => room.close());
  await room.start();
  await room.settled();
  expect([texts(room), server.requests[0].body.model]).toEqual([["Good day."], "claude-opus-4-5"]);
  expect(room.state.usage.cost).toBeGreaterThan(0);
});
