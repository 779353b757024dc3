// Whole rooms over HTTP, against the scripted server.
import { tool } from "playbook-rooms";
import { openaiModel } from "playbook-rooms/openai";
import { manualClock } from "playbook-rooms/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { HELLO, refusal, setUp } from "../openai/setup.js";
import { chunk, DONE, hold, startModelServer } from "../support/model-server.js";
import { hostSteps, open, run, texts } from "../support/rooms.js";

const EXPLAIN = hostSteps("- Tell Ana about cancelling");
const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 };
const ended = (content, reason, counts = { prompt_tokens: 20, completion_tokens: 5 }) => ({
  events: [chunk(typeof content === "string" ? { content } : content, reason), { usage: counts }, DONE],
});

async function served(replies, options = {}) {
  const server = await startModelServer(replies);
  onTestFinished(server.close);
  return { requests: server.requests, model: openaiModel({ baseURL: server.baseURL, model: "first", ...options }) };
}

test.for([
  ["It is free unless", "unless you are late.", "It is free unless you are late."],
  ["It is free unl", "unless you are late.", "It is free unless you are late."],
  ["It is free unless ", "you are late.", "It is free unless you are late."],
  ["It is free unless", "you are late.", "It is free unless you are late."],
  ["It is free unless", "It is free unless you are late.", "It is free unless you are late."],
  ["無料ですが、", "無料ですが、遅れると有料です。", "無料ですが、遅れると有料です。"],
])("a reply cut at %j is continued by %j, and both calls count", async ([start, rest, whole]) => {
  const { model } = await served([ended(start, "length"), rest]);
  const room = await run(EXPLAIN, { model });
  expect([texts(room), room.state.usage.calls]).toEqual([[whole], 2]);
});

test.for([
  ["never ends", (n) => ended(`and ${n}`, "MAX_TOKENS")],
  ["has nothing to add", (n) => ended(n === 1 ? "It is free unless" : "", n === 1 ? "length" : "stop")],
])("a cut reply that %s is not posted, and the room says why", async ([, reply]) => {
  const { model, requests } = await served(() => reply(requests.length));
  const room = await run(EXPLAIN, { model });
  expect([texts(room), room.state.stop.message]).toEqual([[], expect.stringContaining("cut short")]);
  expect(room.state.usage.calls).toBe(requests.length);
});

test("a cut reply fails in a job that the model does its own way, and in one that wants JSON", async () => {
  const cut = async () => ({ text: "yes", truncated: true });
  expect(texts(await run(EXPLAIN, { model: { chat: cut, write: cut } }))).toEqual([]);
  const room = await run(hostSteps('- If the moon is full\n  - Say "Howl"'), { model: { chat: cut } });
  expect(texts(room)).not.toContain("Howl");
});

test.for([
  ["Half", "content_filter: PROHIBITED_CONTENT", "content-filtered"],
  ["Half", "SAFETY", "content-filtered"],
  [{ refusal: "I will not." }, "stop", "content-filtered"],
  ["", "function_call_filter: MALFORMED_FUNCTION_CALL", "bad-reply"],
  ["Half", "insufficient_system_resource", "bad-reply"],
  ["Half", "FINISH_REASON_UNSPECIFIED", "bad-reply"],
  ["Half", "tool_use_failed", "bad-reply"],
  [{ content: [{ type: "refusal", refusal: "No." }] }, "stop", "content-filtered"],
])(
  "%j ending in %s is a failure; the fallback answers, and each is paid at its own price",
  async ([text, why, code]) => {
    await expect((await setUp([ended(text, why)])).chat()).rejects.toMatchObject({ code });
    const { model } = await served([ended(text, why, usage), ended("Whole.", "stop", usage)], { fallback: "second" });
    const prices = { first: { input: 1, output: 0 }, second: { input: 10, output: 0 } };
    const clock = manualClock();
    const room = await open(EXPLAIN, { model, prices, clock });
    room.on("change", () => room.state.retries.length > 0 && clock.advance(1000));
    await room.start();
    await room.settled();
    expect([texts(room), room.state.usage.cost]).toEqual([["Whole."], 11]);
  },
);

test("a reply that nobody has seen goes straight to the fallback", async () => {
  const { model } = await served([ended("Half", "SAFETY"), "Whole."], { fallback: "second" });
  expect((await model.chat(HELLO, {})).text).toBe("Whole.");
});

test("a reply that broke off is paid for by estimate", async () => {
  const { model } = await served([{ events: [chunk({ content: "word ".repeat(400) })] }, refusal("No", {}, 401)]);
  const clock = manualClock();
  const room = await open(EXPLAIN, { model, clock });
  room.on("change", () => room.state.retries.length > 0 && clock.advance(1000));
  await room.start();
  await room.settled();
  expect([texts(room), room.state.usage]).toMatchObject([[], { calls: 1, estimated: true }]);
  expect(room.state.usage.outputTokens).toBeGreaterThan(300);
});

test("a tool call that is written as a block is not continued", async () => {
  const block = (to) => `\`\`\`tool pay\n{"to": "${to}`;
  const { model, requests } = await served([ended(block("DE12"), "length"), `${block("DE1234")}"}\n\`\`\``, "Paid."]);
  const room = await run(hostSteps("- Sort it out somehow"), { model, tools });
  expect(room.state.toolCalls.map(({ input }) => input)).toEqual([{ to: "DE1234" }]);
  expect(requests[1].body).toEqual(requests[0].body);
});

test.for(["length", "content_filter"])("a summary that ends in %s is not kept, and the room goes on", async (why) => {
  const { model, requests } = await served(({ body }) =>
    body.messages[0].content.startsWith("Summarise") ? ended("Half a summary", why) : "Noted.",
  );
  const room = await open("# Ana:Human\n# Host", { model, contextTokens: 1000 });
  for (let turn = 0; turn < 5; turn++) {
    await room.seat().send("We would like a table by the window. ".repeat(25));
    await room.settled();
  }
  expect([room.state.stop, requests.length > 5]).toEqual([undefined, true]);
  expect(JSON.stringify(requests.at(-1).body)).not.toContain("Half a summary");
});

test("a refusal through the Responses API is a failure too", async () => {
  const output = [{ type: "message", content: [{ type: "refusal", refusal: "No." }] }];
  const { chat } = await setUp([{ status: 200, body: { output } }], { api: "responses" });
  await expect(chat()).rejects.toMatchObject({ code: "content-filtered" });
});

/** Answers as a server with a context of 4,096 does that drops what does not fit. */
async function chatWithin(sentence, perToken, turns) {
  const dropped = [];
  const { model } = await served(({ body }) => {
    const tokens = Math.ceil(body.messages.map(({ content }) => content).join("").length / perToken);
    const text = tokens > 4096 ? `Forgetful ${dropped.push(tokens)}.` : "Noted.";
    return ended(text, "stop", { prompt_tokens: Math.min(tokens, 4090), completion_tokens: 2 });
  });
  const room = await open("# Ana:Human\n# Host", { model });
  for (let turn = 0; turn < turns; turn++) {
    await room.seat().send(`${turn}. ${sentence}`);
    await room.settled();
  }
  return { room, dropped };
}

test.for([
  ["English", "We would like a table by the window on Friday, if you have one. ".repeat(25), 4],
  ["German", "Wir möchten freitags einen Fensterplatz reservieren, sofern verfügbar. ".repeat(25), 3],
  ["one long paste", "We would like a table by the window on Friday, if you have one. ".repeat(400), 4],
])("history that a server drops in silence is noticed and compressed: %s", async ([name, sentence, perToken]) => {
  const { room, dropped } = await chatWithin(sentence, perToken, name.includes("paste") ? 2 : 16);
  expect(room.state.stop).toBeUndefined();
  expect(dropped.length).toBeGreaterThan(0);
  expect(dropped.length).toBeLessThan(3);
  // The first prompt that is only a little too long cannot be told from one that fits.
  expect(texts(room).filter((text) => text.startsWith("Forgetful")).length).toBeLessThan(dropped.length);
});

test("a frugal tokenizer is not taken for a server that drops history", async () => {
  const { room } = await chatWithin("Мы хотели бы забронировать столик у окна в пятницу. ".repeat(25), 4.5, 10);
  expect(room.state.usage.calls).toBe(10);
});

test.for([
  [{ message: "Quota", details: [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "37s" }] }, 37_000],
  [{ message: "Please try again in 1m2.5s." }, 62_500],
  [{ message: "Please retry in 250ms" }, 250],
  [{ message: "Retry after 6 seconds." }, 6000],
])("a wait in the body of a 429 is honoured: %j", async ([error, retryAfterMs]) => {
  const { chat } = await setUp([{ status: 429, body: [{ error }] }]);
  await expect(chat()).rejects.toMatchObject({ code: "rate-limited", retryAfterMs });
});

test("thinking that is only in the total is counted as output", async () => {
  const { chat } = await setUp([ended("Hi", "stop", { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 })]);
  expect((await chat()).usage).toEqual({ inputTokens: 10, outputTokens: 105 });
});

const tools = { pay: tool({ description: "Pay", input: { type: "object" }, run: () => "paid" }) };

test("a fallback that wants signed tool calls takes over in the middle of a turn", async () => {
  const second = await served(({ body }) =>
    body.messages.find((message) => message.tool_calls).tool_calls[0].extra_content
      ? "Paid."
      : refusal("Function call is missing a thought_signature in functionCall parts."),
  );
  const { model } = await served([{ toolCalls: [{ name: "pay" }] }, { status: 503 }], { fallback: second.model });
  expect(texts(await run(hostSteps("- Sort it out somehow"), { model, tools }))).toEqual(["Paid."]);
});

test("the phase of a message goes back to the Responses API", async () => {
  const said = (text, phase) => ({ type: "message", phase, content: [{ type: "output_text", text }] });
  const outputs = [[said("One moment.", "commentary"), { type: "function_call", name: "pay" }], [said("Paid.")]];
  const replies = outputs.map((output) => ({ status: 200, body: { output } }));
  const { model, requests } = await served(replies, { api: "responses" });
  await run(hostSteps("- Sort it out somehow"), { model, tools });
  expect(requests[1].body.input).toContainEqual(expect.objectContaining({ type: "message", phase: "commentary" }));
});

test.for([
  ["https://shop.example", "http://localhost:11434/v1", true],
  ["https://shop.example", "http://192.168.1.5/v1", true],
  ["https://shop.example", "http://0.0.0.0:8080/v1", true],
  ["https://shop.example", "http://workstation:11434/v1", true],
  ["http://localhost:5173", "http://localhost:11434/v1", false],
  ["https://shop.example", "https://models.example/v1", false],
])("from %s, failing to reach %s names the local network permission: %s", async ([page, baseURL, named]) => {
  vi.stubGlobal("location", new URL(page));
  onTestFinished(() => vi.unstubAllGlobals());
  const model = openaiModel({ baseURL, fetch: () => Promise.reject(new TypeError("Failed to fetch")) });
  const { message } = await model.chat(HELLO, {}).catch((error) => error);
  expect([message.includes("Could not reach"), message.includes("Local network access")]).toEqual([true, named]);
});

test("a reply without end is given up at its limit of length", async () => {
  const { chat, server } = await setUp([[...Array(6).fill("word ".repeat(20_000)), hold()]]);
  await expect(chat()).rejects.toThrow("limit of 500,000 characters");
  await server.requests[0].closed;
});

test("a reply without end is given up at its limit of time", async () => {
  const clock = manualClock();
  const pull = (stream) => {
    clock.advance(10_000);
    stream.enqueue(new TextEncoder().encode(": still working\n\n"));
  };
  const model = openaiModel({ clock, fetch: async () => new Response(new ReadableStream({ pull })) });
  await expect(model.chat(HELLO, {})).rejects.toThrow("limit of 30 minutes");
});
