import { openRoom, parse } from "playbook-rooms";
import { expect, onTestFinished, test } from "vitest";
import { chunk, DONE } from "../support/model-server.js";
import { judging, lastItem, likely, scripted } from "./scripted-engine.js";

const TABLE = `# Guest:Human
# Staff:Human
# Host
handoff: Staff
## Book
### Steps
- Ask Guest "How many?" as $size (whole number)
- Ask Guest "Where?" as $area (options: Inside, Terrace)
- Ask Guest "Your name?" as $name
- Ask Guest "What is the occasion?"
- Tell Guest "Booked."
`;
const TWO_AT_ONCE = `${TABLE.split("### Steps")[0]}### Values
- $size: whole number
- $area: one of Inside, Terrace
### Steps
- Ask Guest "Well?" for the $size and the $area
`;
const TAKEAWAY = `## Takeaway
### Triggers
- When user wants takeaway
### Steps
- Tell Guest "Here is the menu."
`;

/** A room on a scripted model. `says` is set before each message: what it copies for each name, its doubt, and the intent. */
async function table({ source = TABLE, odds = (_item) => 0 } = {}) {
  let says = {};
  const { model, requests } = await scripted((request) => {
    const item = lastItem(request);
    if (item.endsWith("\nThey are")) return likely({ [says.intent]: 0.9 });
    const [, name, copied] = item.match(/\nThe (\w+).* given:(.*)$/) ?? [];
    if (name && request.body.grammar) return ` ${says[name]}\n`;
    if (copied) return likely({ "\n": says.ending ?? 1 });
    if (name)
      return likely(says[name] ? { [` ${says[name]}`]: 1 - says.doubt, " none": says.doubt } : { " none": 0.999 });
    return request.body.logprobs ? judging(odds)(request) : "A side answer.";
  });
  const room = await openRoom({ program: parse(source).program, model });
  onTestFinished(() => room.close());
  await room.start("Book");
  const guest = room.seat("Guest");
  const say = async (text, script = {}) => {
    says = { doubt: 0.01, intent: "chatting", ...script };
    const from = room.state.messages.length + 1;
    await guest.send(text);
    await room.settled();
    return room.state.messages
      .slice(from)
      .map((message) => message.text)
      .join(" ");
  };
  return { guest, say, requests };
}

test("the local model takes an answer, one that is given ahead, and a correction", async () => {
  const { guest, say } = await table();
  expect(await say("Four of us tonight, on the terrace", { size: "Four of us", area: "Terrace" })).toBe("Your name?");
  await say("Put it under Okafor. And we are 6", { name: "Okafor", size: "we are 6" });
  expect(guest.values).toEqual({ size: 6, area: "Terrace", name: "Okafor" });
});

test.for([
  ["the model is in doubt", "I suppose 5", 0.3],
  ["a word follows that may change it", "me and 5 others", 0.001],
  ["there is another", "5, or perhaps 7", 0.001],
  ["it is ruled out", "Surely not 5", 0.001],
])("a number is offered and not taken where %s", async ([, reply, doubt]) => {
  const { guest, say } = await table();
  expect(await say(reply, { size: "5", doubt })).toBe("Do you mean 5 for the size?");
  expect(guest.values).toEqual({});
  await say("Yes");
  expect(guest.values).toEqual({ size: 5 });
});

test("the best guess at an answer is offered without putting any question to the model twice", async () => {
  const { say, requests } = await table();
  expect(await say("I suppose 5", { size: "5", doubt: 0.9, intent: "answering" })).toBe("Do you mean 5 for the size?");
  const items = requests.map(lastItem);
  expect(items).toEqual([...new Set(items)]);
});

test("an option in other words is offered, and a side question that names one picks none", async () => {
  const { guest, say } = await table();
  await say("2");
  expect(await say("Is the terrace heated?", { area: "Terrace", doubt: 0.9, intent: "asking" })).toMatch(
    /side answer.*Where/,
  );
  expect(await say("Out in the sun", { area: "Terrace" })).toBe("Do you mean Terrace for the area?");
  expect(guest.values).toEqual({ size: 2 });
});

test.for([
  ["Yes, we have room.", "Yes", true],
  ["Yes, but we are full.", "No", undefined],
])("the opening of `%s` is taken only if the model, which says %s, agrees", async ([reply, ok, taken]) => {
  const { guest, say } = await table({ source: TABLE.replace(/- Ask.*/, '- Ask Guest "Room?" as $ok (yes or no)') });
  await say(reply, { ok });
  expect(guest.values.ok).toBe(taken);
});

test("an option in other words is offered beside another answer", async () => {
  const { guest, say } = await table({ source: TWO_AT_ONCE });
  expect(await say("Four of us, in the sun", { size: "Four of us", area: "Terrace" })).toMatch(/Do you mean Terrace/);
  await say("Yes");
  expect(guest.values).toEqual({ size: 4, area: "Terrace" });
});

test("two doubtful values in one answer are offered in turn, and neither is asked for in between", async () => {
  const { guest, say } = await table({ source: TWO_AT_ONCE });
  const script = { size: "4", area: "Terrace", doubt: 0.7, intent: "answering" };
  expect(await say("We are 4. Could we have the terrace?", script)).toBe("Do you mean 4 for the size?");
  expect(await say("Yes")).toBe("Do you mean Terrace for the area?");
  expect(await say("No")).toMatch(/^What is the area\?/);
  expect(guest.values).toEqual({ size: 4 });
});

test("words that the person did not write are no value, and text that is said twice is offered", async () => {
  const { guest, say } = await table();
  await guest.correct({ size: 2, area: "Inside" });
  await say("Zed Quux", { name: "Maria" });
  expect(await say("Zed Quux")).toBe("Do you mean Zed Quux for the name?");
  expect(guest.values.name).toBeUndefined();
});

test("on the local model's word nothing is cancelled or handed off until the person says yes", async () => {
  const { guest, say } = await table();
  expect(await say("Forget it", { intent: "quitting" })).toBe("Would you like to cancel this?");
  expect(await say("No")).toBe("How many?");
  expect(await say("Anyone there", { intent: "escalating" })).toBe("Would you like to speak to a person?");
  expect(guest.handoff).toBeUndefined();
  await say("No");
  expect(await say("No idea", { intent: "declining" })).toMatch(/I need the size/);
  await say("Forget it all", { intent: "quitting" });
  expect(await say("Yes")).toMatch(/I have cancelled/);
});

test("any words answer an open question, and so do those that were once taken for a cancellation", async () => {
  const { guest, say } = await table();
  await guest.correct({ size: 2, area: "Inside", name: "Al" });
  expect(await say("My trip was called off", { intent: "quitting" })).toMatch(/cancel this/);
  await say("No");
  expect(await say("My trip was called off", { intent: "quitting" })).toBe("Booked.");
});

test.for([
  [3, /Here is the menu/],
  [1, /Do you mean Takeaway/],
  [-1, /side answer/],
])("at log-odds of %d that a message calls for a playbook, the room says %s", async ([logOdds, said]) => {
  const { say } = await table({ source: TABLE + TAKEAWAY, odds: (item) => (item.includes("takeaway") ? logOdds : 0) });
  expect(await say("Could I collect some food?", { intent: "asking" })).toMatch(said);
});

test("text is offered where other words are as likely to be the value", async () => {
  const { guest, say } = await table();
  await guest.correct({ size: 2, area: "Inside" });
  expect(await say("Alright, Al or Bo", { name: "Al", ending: 0.4 })).toBe("Do you mean Al for the name?");
});

test("an answer in which the model sees no value has its best guess offered, unless that is far-fetched", async () => {
  const { guest, say } = await table();
  await guest.correct({ size: 2, area: "Inside" });
  const faint = { doubt: 0.9, intent: "answering" };
  expect(await say("Make it 10", { size: "10", ...faint })).toBe("Do you mean 10 for the size?");
  await say("No");
  expect(await say("Lovely, Okafor", { name: "Okafor", ...faint, doubt: 0.999 })).not.toMatch(/Do you mean/);
  expect(await say("Try Novak", { name: "Novak", ...faint })).toBe("Do you mean Novak for the name?");
  expect(guest.values).toEqual({ size: 2, area: "Inside" });
});

test("a text that nobody asked for is offered only if the model is sure of its words", async () => {
  const after = async (ending) => (await table()).say("4, I am Al", { size: "4", name: "Al", ending });
  expect(await after(1)).toMatch(/Do you mean Al/);
  expect(await after(0.1)).toBe("Where?");
});

test("a wish to cancel is not followed by a guess at another playbook", async () => {
  const { say } = await table({ source: TABLE + TAKEAWAY, odds: () => 1 });
  expect(await say("Forget it", { intent: "quitting" })).toBe("Would you like to cancel this?");
  expect(await say("No")).toBe("How many?");
});

test("a reply of `None` can be a value, though it is the model's word for no value", async () => {
  const { guest, say } = await table({
    source: TABLE.replace(/- Ask[\s\S]*/, '- Ask Guest "Allergies?" as $allergy\n'),
  });
  expect(await say("None.")).toBe("Do you mean None for the allergy?");
  await say("Yes");
  expect(guest.values).toEqual({ allergy: "None" });
});

test("nothing is written for a value that the reply does not give", async () => {
  const { guest, say, requests } = await table();
  await guest.correct({ size: 2, area: "Inside" });
  await say("I would rather not say", { intent: "declining" });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([1, 1]);
});

test("nothing is written where the type finds only one value", async () => {
  const { guest, say, requests } = await table({ source: TABLE.replace(/- Ask Guest "Where[\s\S]*/, "") });
  await say("Four of us tonight", { size: "Four of us" });
  expect(guest.values).toEqual({ size: 4 });
  expect(requests.filter(({ body }) => body.grammar)).toEqual([]);
});

test("of two playbooks that a message may call for, one starts only if it clearly leads", async () => {
  const source = `${TABLE}${TAKEAWAY}${TAKEAWAY.replaceAll("akeaway", "ours").replace("menu", "map")}`;
  const sayAt = async (tours) => {
    const { say } = await table({ source, odds: (item) => (item.includes("takeaway") ? 6 : tours) });
    return say("Could I collect some food?", { intent: "asking" });
  };
  expect(await sayAt(1)).toMatch(/Here is the menu/);
  expect(await sayAt(5)).toMatch(/Takeaway.*Tours/);
});

test("a model is told the question while a person types, unless every step is literal", async () => {
  const comingIn = async (steps) => {
    const coming = [];
    const model = { chat: async () => ({ text: "Why?" }), prepare: (question) => coming.push(question) };
    const room = await openRoom({ program: parse(`# Host\n## Main\n### Steps\n${steps}`).program, model });
    await room.start();
    await room.settled();
    await room.close();
    return coming;
  };
  expect(await comingIn('- Ask user why\n- If they are sad\n  - Say "Oh"')).toEqual(["Why?"]);
  expect(await comingIn('- Ask user "Tea?" as $tea (yes or no)')).toEqual([]);
});

test("a value that outlasts the model's writing runs to the end of the reply", async () => {
  const cut = (request) =>
    request.body.grammar
      ? { events: [chunk({ content: " it is too" }), chunk({}, "length"), DONE] }
      : likely({ " it": 0.99, " none": 0.01 });
  const { model } = await scripted(cut);
  const source = TABLE.replace(/- Ask[\s\S]*/, '- Ask Guest "Why?" as $reason\n');
  const room = await openRoom({ program: parse(source).program, model });
  onTestFinished(() => room.close());
  await room.start();
  await room.seat("Guest").send("Well, it is too loud. I cannot sleep.");
  await room.settled();
  expect(room.seat("Guest").values).toEqual({ reason: "it is too loud. I cannot sleep" });
});
