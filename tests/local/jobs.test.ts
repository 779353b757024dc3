import { localModel } from "playbook-rooms/local";
import { expect, onTestFinished, test } from "vitest";
import { character, sceneOf } from "../../eval/suite.js";
import { chunk, DONE, startModelServer } from "../support/model-server.js";

/** The small-model jobs on a scripted server: these tests are about what the jobs make of a model's output. */
async function scripted(replies) {
  const server = await startModelServer(replies);
  onTestFinished(() => server.close());
  return { model: localModel({ server: server.baseURL }), requests: server.requests };
}

function withProbabilities(content, probabilities) {
  const top_logprobs = Object.entries(probabilities).map(([token, p]) => ({ token, logprob: Math.log(p) }));
  const choices = [{ index: 0, delta: { content }, logprobs: { content: [{ top_logprobs }] } }];
  return { events: [{ choices }, chunk({}, "stop"), DONE] };
}

const lastMessage = ({ body }) => body.messages.at(-1).content;

test("thinking is turned off, and reaches nobody if it comes anyway", async () => {
  const { model, requests } = await scripted([["<thi", "nk>maybe @research</th", "ink>Done."]]);
  const deltas = [];
  const job = { scene: sceneOf(""), purpose: "speak", instruction: "Thank everyone", to: [] };
  const { text } = await model.write(job, { onDelta: (piece) => deltas.push(piece) });
  expect([text, deltas.join("")]).toEqual(["Done.", "Done."]);
  expect(requests[0].body.chat_template_kwargs).toEqual({ enable_thinking: false });
});

test.for([-3, 0, 3])("a model whose log-odds are off by %d judges the same", async (bias) => {
  const { model } = await scripted((request) => {
    const item = lastMessage(request).split("\n\n").at(-1);
    const lean = /it is so|Hello/.test(item) ? 0 : /Gladly|barn|delighted/.test(item) ? 1 : -1;
    const odds = Math.exp(bias + lean);
    return withProbabilities("Yes", { " Yes": odds / (1 + odds), " No": 1 / (1 + odds) });
  });
  const judge = async (question, mood) =>
    (await model.choose({ scene: sceneOf(`Ana: I am ${mood}.`), question }, {})).choice;
  expect(await judge("Ana likes it", "delighted")).toBe("yes");
  expect(await judge("Ana likes it", "appalled")).toBe("no");
  expect(await judge("Ana doesn’t like it", "appalled")).toBe("yes");
});

/** A model whose log-odds of yes are a function of the question that it is asked. */
async function judgeWith(logOdds) {
  const { model } = await scripted((request) => {
    const odds = Math.exp(logOdds(lastMessage(request).split("\n\n").at(-1)));
    return withProbabilities("Yes", { " Yes": odds / (1 + odds), " No": 1 / (1 + odds) });
  });
  return async (question, script) => (await model.choose({ scene: sceneOf(script), question }, {})).choice;
}

test("a leaning towards pleasant replies and pleasant claims does not decide", async () => {
  const judge = await judgeWith((item) => {
    const reply = Number(item.includes("Lovely")) - Number(item.includes("Awful"));
    const claim = Number(item.includes("glad")) - Number(item.includes("cross"));
    return 0.5 * (reply + claim) + 0.7 * reply * claim;
  });
  expect(await judge("Ana is cross", "Ana: Awful.")).toBe("yes");
  expect(await judge("Ana is cross", "Ana: Lovely.")).toBe("no");
  expect(await judge("Ana is glad", "Ana: Awful.")).toBe("no");
  expect(await judge("Ana is glad", "Ana: Lovely.")).toBe("yes");
});

test("a model that firmly denies whatever is not shown is taken at its word", async () => {
  const judge = await judgeWith((item) => (/Gladly|barn|Lovely.*glad/s.test(item) ? 9 : /glad/.test(item) ? -6 : -9));
  expect(await judge("Ana is glad", "Ana: Lovely.")).toBe("yes");
  expect(await judge("Ana is glad", "Ana: Awful.")).toBe("no");
});

test("what a model knows of a value is not taken for a leaning", async () => {
  const judge = await judgeWith((item) => (item.includes("Rex is") ? 0.5 : item.includes("Rex") ? 0.6 : 0));
  expect(await judge("$pet is a dog", "$pet = Rex")).toBe("yes");
});

test("a model that cannot tell anything apart is unsure, but numbers need no model", async () => {
  const { model } = await scripted(() => withProbabilities("Yes", { Yes: 0.9, No: 0.1 }));
  const scene = sceneOf("$income = 52,000\nAna: Here you are.");
  const judge = async (question) => (await model.choose({ scene, question }, {})).choice;
  expect(await judge("Ana likes it")).toBeNull();
  expect(await judge("income is below 100,000")).toBe("yes");
  expect(await judge("$income is not over 50000")).toBe("no");
  expect(await judge("income is over 10 and income is under 20")).toBe("no");
});

test.for([
  ["a value in the reply", " Porto\n", 0.01, "Porto"],
  ["one that is not there", " Lisbon\n", 0.01, null],
  ["one that the model doubts", " Porto\n", 0.8, null],
])("binding %s", async ([, written, doubt, city]) => {
  const { model } = await scripted([withProbabilities(written, { " unknown": doubt })]);
  const job = { scene: sceneOf(""), question: "Where?", reply: "I live in Porto.", names: ["city", "email"] };
  expect((await model.extract(job, {})).values).toEqual({ city, email: null });
});

test.for([
  ["Such a long day.", 0.05, null],
  ["Bangers and mash.", 0.001, "Bangers and mash"],
  ["Stew.", 0.05, "Stew"],
])("the whole reply %j, doubted at %d, binds %j", async ([reply, doubt, dish]) => {
  const { model } = await scripted([withProbabilities(` ${reply}\n`, { " unknown": doubt })]);
  const job = { scene: sceneOf(""), question: "Which dish?", reply, names: ["dish"] };
  expect((await model.extract(job, {})).values).toEqual({ dish });
});

test("a relay quotes, a summary that strays gives way to the words, and a value always arrives", async () => {
  const { model } = await scripted(["Vet says the dog needs 3 pills.", "It is ready."]);
  const scene = sceneOf("$code = XK-42\nAgent: What do you advise?\nVet: Keep the cat indoors for a week.");
  const speak = async (instruction) =>
    (await model.write({ scene, purpose: "speak", instruction, to: [character("Owner")] }, {})).text;
  expect(await speak("Relay the advice to Owner")).toBe("Vet says: “Keep the cat indoors for a week.”");
  expect(await speak("Summarize the visit")).toBe("To sum up: Vet: “Keep the cat indoors for a week.”");
  expect(await speak("Tell Owner that $code is ready")).toBe("It is ready. (code: XK-42)");
});

test("private notes stay out of what is said", async () => {
  const { model, requests } = await scripted(["Try again."]);
  const scene = sceneOf("Ana: It broke.\nNote: She may be lying.");
  await model.write({ scene, purpose: "speak", instruction: "Suggest a fix", to: [] }, {});
  expect(JSON.stringify(requests[0].body)).toContain("It broke");
  expect(JSON.stringify(requests[0].body)).not.toContain("lying");
});

const spec = (name, description = "", required = []) => ({
  name,
  description,
  parameters: {
    type: "object",
    properties: Object.fromEntries(required.map((key) => [key, { type: "string" }])),
    required,
  },
});
const TOOLS = [
  ...["say", "ask", "set", "done", "return", "end_program"].map((name) => spec(name)),
  spec("SupportSession", `Run Agent's playbook "SupportSession".`),
  spec("refund", "Refund an order.", ["order_id"]),
];

test.for([
  ["Facilitate the discussion", "", []],
  ["Never end the program", "", []],
  ["Offer support during the session", "", []],
  ["Decide whether a refund is due", "$order_id = 19", []],
  ["Stay calm and do not refund the order", "$order_id = 19", []],
  ["Refund the order", "$order_id = 19", ['refund {"order_id":"19"}']],
  ["Refund the order", "", ['ask {"question":"Some words."}']],
  ["Start the support session", "", ["SupportSession {}"]],
  ["Say goodbye and end the program", "", ["end_program {}"]],
  ["Return $total", "$total = 12", ['return {"value":"12"}']],
])("acting on %j with %j", async ([instruction, script, expected]) => {
  const { model } = await scripted(() => "Some words.");
  const job = { scene: sceneOf(script), purpose: "step", instruction, to: [], tools: TOOLS, rounds: [] };
  const { toolCalls = [], text } = await model.act(job, {});
  expect(toolCalls.map((call) => `${call.name} ${call.arguments}`)).toEqual(expected);
  if (expected.length === 0) expect(text).toBe("Some words.");
});

test("a server that is not llama-server, bad options and a missing browser are each named", async () => {
  const { model } = await scripted([{ status: 200, body: "<html>", headers: { "content-type": "text/html" } }]);
  await expect(model.chat({ messages: [] }, {})).rejects.toThrow(/chat\/completions did not answer as llama-server/);
  expect(() => localModel({ url: "a.gguf", server: "/v1" })).toThrow(/only one of/);
  expect(() => localModel({ contextTokens: 0 })).toThrow(/contextTokens/);
  await expect(localModel().load()).rejects.toThrow(/only in a browser/);
});

test("only a team's synthesizer is made to write under a title, which is what makes its answer a deliverable", async () => {
  const { model, requests } = await scripted(() => "# Plan\n\nOne list.");
  for (const role of ["synthesizer", "critic"]) {
    const scene = sceneOf("");
    scene.agent = { ...scene.agent, details: { role } };
    await model.act({ scene, purpose: "task", instruction: "Write it.", to: [], tools: [], rounds: [] }, {});
  }
  expect(requests.map(({ body }) => body.grammar)).toEqual([expect.stringMatching(/^root ::= "# "/), undefined]);
});
