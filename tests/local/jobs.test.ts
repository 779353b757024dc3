import { openRoom, parse } from "playbook-rooms";
import { localModel } from "playbook-rooms/local";
import { scriptedModel } from "playbook-rooms/testing";
import { expect, test } from "vitest";
import { character, promptContextOf } from "../../eval/suite.js";
import { scripted, yesOrNo } from "./scripted-engine.js";

test("the local model's thinking is turned off, and reaches nobody if it comes anyway", async () => {
  const { model, requests } = await scripted([["<thi", "nk>maybe @research</th", "ink>Done."]]);
  const deltas = [];
  const job = { promptContext: promptContextOf(""), purpose: "speak", instruction: "Tell a joke", to: [] };
  const { text } = await model.write(job, { onDelta: (piece) => deltas.push(piece) });
  expect([text, deltas.join("")]).toEqual(["Done.", "Done."]);
  expect(requests[0].body.chat_template_kwargs).toEqual({ enable_thinking: false });
});

test("a relay quotes, a summary holds only what was said, and a value always arrives", async () => {
  const { model } = await scripted(["It is ready."]);
  const promptContext = promptContextOf(
    "$code = XK-42\nAgent: What do you advise?\nVet: Keep the cat indoors for a week.",
  );
  const speak = async (instruction) =>
    (await model.write({ promptContext, purpose: "speak", instruction, to: [character("Owner")] }, {})).text;
  expect(await speak("Relay the advice to Owner")).toBe("Vet says: “Keep the cat indoors for a week.”");
  expect(await speak("Summarize the visit")).toBe("To sum up: Vet: “Keep the cat indoors for a week.”");
  expect(await speak("Summarize $code")).toBe("To sum up: “XK-42”");
  expect(await speak("Tell Owner that $code is ready")).toBe("It is ready. (code: XK-42)");
});

test("what is said is translated for a person with another language, unless that changes a figure", async () => {
  const { model, requests } = await scripted(["It costs 12.", "Es kostet 12.", "It costs 12.", "Es kostet 21."]);
  const promptContext = { ...promptContextOf(""), language: "German" };
  const job = { promptContext, purpose: "speak", instruction: "Tell Ana that it costs 12", to: [character("Ana")] };
  const deltas = [];
  await model.write(job, { onDelta: (piece) => deltas.push(piece) });
  expect(deltas).toEqual(["Es kostet 12."]);
  expect(JSON.stringify(requests[1].body)).toContain("into German");
  expect((await model.write(job, {})).text).toBe("It costs 12.");
});

test("the adapter is on for rewording a step, which it was trained for, and off for other writing", async () => {
  const { model, requests } = await scripted(["We are shut.", "Knock knock."]);
  for (const instruction of ["Tell the user that we are shut", "Tell a joke"])
    await model.write({ promptContext: promptContextOf(""), purpose: "speak", instruction, to: [] }, {});
  expect(requests.map(({ body }) => [body.messages.length, body.lora[0].scale])).toEqual([
    [2, 1],
    [2, 0],
  ]);
});

test("private notes stay out of what is said", async () => {
  const { model, requests } = await scripted(["Try again."]);
  const promptContext = promptContextOf("Ana: It broke.\nNote: She may be lying.");
  await model.write({ promptContext, purpose: "speak", instruction: "Suggest a fix", to: [] }, {});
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
  spec("subscribe", "Add an address to the newsletter.", ["email_address"]),
  spec("get_points", "Get a member's balance.", ["member"]),
  spec("Postage", `Run Clerk's playbook "Postage". Gives the price of sending a parcel.`, ["weight"]),
];

test.for([
  ["Keep the discussion going", "", []],
  ["Never end the program", "", []],
  ["Offer support during the session", "", []],
  ["Decide whether a refund is due", "$order_id = 19", []],
  ["Stay calm and do not refund the order", "$order_id = 19", []],
  ["Refund the order", "$order_id = 19", ['refund {"order_id":"19"}']],
  ["Refund the order", "", ['ask {"question":"Could you give me the order id?"}']],
  ["Cancel the newsletter", "$email = a@example.org", []],
  ["Sign them up for the newsletter", "$email = a@example.org", ['subscribe {"email_address":"a@example.org"}']],
  ["Look up the balance of $card", "$card = M-2", ['get_points {"member":"M-2"}']],
  ["Add a bonus to the balance", "$member = M-2", []],
  ["Get the price for $kilos from Clerk", "$kilos = 3", ['Postage {"weight":"3"}']],
  ["Have Clerk sweep the floor", "", ['ask {"question":"Could you sweep the floor?","to":"Clerk"}']],
  ["Start the support session", "", ["SupportSession {}"]],
  ["Say goodbye and end the program", "", ["end_program {}"]],
  ["Return $total", "$total = 12", ['return {"value":"12"}']],
])("the local model calls only the tools that %j asks for, given %j", async ([instruction, script, expected]) => {
  const { model } = await scripted(() => "Some words.");
  const promptContext = { ...promptContextOf(script), others: [character("Clerk", false)] };
  const job = { promptContext, purpose: "step", instruction, to: [], tools: TOOLS, rounds: [] };
  const { toolCalls = [], text } = await model.act(job, {});
  expect(toolCalls.map((call) => `${call.name} ${call.arguments}`)).toEqual(expected);
  if (expected.length === 0) expect(text).toBe("Some words.");
});

test("no request reuses the connection of a stream, which llama-server drops", async () => {
  const { model, requests } = await scripted(["Hello."]);
  await model.chat({ messages: [] }, {});
  expect(requests.map(({ headers }) => headers.connection)).toEqual(["close"]);
});

test("a server that is not llama-server, bad options and a missing browser are each named", async () => {
  const { model } = await scripted([{ status: 200, body: "<html>", headers: { "content-type": "text/html" } }]);
  await expect(model.chat({ messages: [] }, {})).rejects.toThrow(/chat\/completions did not answer as llama-server/);
  expect(() => localModel({ url: "a.gguf", server: "/v1" })).toThrow(/only one of/);
  expect(() => localModel({ contextTokens: 0 })).toThrow(/contextTokens/);
  await expect(localModel().load()).rejects.toThrow(/only in a browser/);
});

test.for([
  [3, ["refund"]],
  [1, []],
])("a tool on the step's topic runs only if the model is firm that it fits: log-odds %d", async ([odds, names]) => {
  const { model } = await scripted((request) => (request.body.logprobs ? yesOrNo(odds) : "Some words."));
  const job = { promptContext: promptContextOf("$order_id = 19"), purpose: "step", to: [], tools: TOOLS, rounds: [] };
  const { toolCalls = [] } = await model.act({ ...job, instruction: "Grant a refund" }, {});
  expect(toolCalls.map(({ name }) => name)).toEqual(names);
});

test.for([
  ["It will be ready on Friday.", "It will be ready on Friday."],
  ["It is being reviewed.", "Here is the status: Ready on Friday"],
  ["It is not ready on Friday.", "Here is the status: Ready on Friday"],
  ["It is ready on Friday at 10.", "Here is the status: Ready on Friday"],
])("told to pass on a result, a model that writes %j says %j", async ([written, said]) => {
  const { model } = await scripted([written]);
  const promptContext = promptContextOf("Ana: It is RX-7.\nNote: status returned: Ready on Friday");
  const job = { promptContext, purpose: "speak", instruction: "Tell Ana the status", to: promptContext.others };
  expect((await model.write(job, {})).text).toBe(said);
});

test("a result is not shown to a step that asks for something else", async () => {
  const { model, requests } = await scripted(["Knock knock."]);
  const promptContext = promptContextOf("User: Hello.\nNote: risk returned: high");
  await model.write(
    { promptContext, purpose: "speak", instruction: "Tell the user a joke", to: promptContext.others },
    {},
  );
  expect(JSON.stringify(requests[0].body)).not.toContain("high");
});

test.for([
  ["Ask Ana for a $score for $dish", "Could you give me a score for soup?"],
  ["Ask Ana for another $score", "Could you give me another score?"],
  ["Ask Ana for their $row, $seat and $gate", "Could you give me your row, seat and gate?"],
  ["Greet Ana and ask about the occasion", "Hello! Could you tell me about the occasion?"],
  ["Thank Ana for their patience", "Thank you for your patience."],
  ["Welcome everyone to the quiz", "Welcome to the quiz!"],
])("the step %j is said in its own words, with no model loaded", async ([instruction, text]) => {
  const promptContext = promptContextOf("$score = 4\n$dish = soup\nAna: Hello.");
  const job = {
    promptContext,
    purpose: /ask/i.test(instruction) ? "ask" : "speak",
    instruction,
    to: promptContext.others,
  };
  expect(await localModel().write(job, {})).toMatchObject({ text, noCall: true });
});

test("a step with words for the agent in it is reworded, and a question that strays gives way to the step's", async () => {
  const { model } = await scripted(["What is your name?", "What are your row and seat?"]);
  const promptContext = promptContextOf("Ana: Hello.");
  const ask = async (instruction) =>
    (await model.write({ promptContext, purpose: "ask", instruction, to: promptContext.others }, {})).text;
  expect(await ask("Ask Ana for their name and be polite")).toBe("What is your name?");
  expect(await ask("Ask Ana if they want soup")).toBe("Could you tell me if you want soup?");
});

const TEAM = `---\nmode: agentic\ngoal: Plan a menu.\n---
# Boss\nrole: manager\nmodel: large\n\nYou lead.\n# Cook\nrole: specialist\n\nYou know soups.`;

test("the room says that the local model cannot lead a team, before it is loaded or anyone speaks", async () => {
  const room = await openRoom({ program: parse(TEAM).program, model: localModel() });
  await room.start();
  await room.settled();
  expect(room.state.stop).toMatchObject({ code: "model-too-small", message: expect.stringContaining("Boss") });
  expect(room.state.messages.filter(({ system }) => !system)).toEqual([]);
  await room.close();
});

test("under a manager with a larger model, the local model does a member's part", async () => {
  const { model, requests } = await scripted(["Soup."]);
  const large = scriptedModel({ Boss: ["@Cook, please name a dish.", "GOAL COMPLETE"] });
  const room = await openRoom({ program: parse(TEAM).program, model, models: { large } });
  await room.start();
  await room.settled();
  expect(room.state.stop.reason).toBe("goal-complete");
  expect(requests[0].body.messages.at(-1).content).toBe(
    "Goal: Plan a menu.\nYour notes: You know soups.\nNow name a dish.",
  );
  await room.close();
});
