import { memoryStore } from "playbook-rooms";
import { scriptedModel } from "playbook-rooms/testing";
import { describe, expect, test } from "vitest";
import { deferred, hostSteps, open, texts, until } from "../support/rooms.js";
import { desk, set } from "./desk.js";

describe("a value that comes with a yes in a loop", () => {
  const LOOPS = [
    ["Repeat 2 times", "yes", "  - If not $ok\n    - Break"],
    ["While $ok and len($all) < 2", "yes", ""],
    ["While $ok and $round < 2", "yes", "  - $round = $round + 1"],
    ["While true", "no", "  - If $ok\n    - Break"],
  ];

  test.each(LOOPS)("is a correction when no round follows: %s", async (loop, goOn, rest) => {
    const round = `  - Ask Ana "Dish?" as $dish\n  - Add $dish to $all\n  - Ask Ana "OK?" as $ok (yes or no)\n${rest}`;
    const { room, say } = await desk(hostSteps(`- $all = []\n- $round = 0\n- $ok = true\n- ${loop}\n${round}`));
    await say("Ana", "soup", [set("dish", "soup")]);
    await say("Ana", goOn);
    await say("Ana", "rice", [set("dish", "rice")]);
    const heard = await say("Ana", "yes, but fish", [set("dish", "fish"), set("ok", "yes")]);
    expect(heard).toEqual(["I have changed the dish to fish."]);
    expect(room.state.variables.Host.all).toEqual(["soup", "fish"]);
  });

  test("serves the last round when that has yet to ask for it", async () => {
    const round = '  - Ask Ana "More?" as $ok (yes or no)\n  - If not $ok\n    - Break\n  - Ask Ana "Dish?" as $dish';
    const { room, say } = await desk(hostSteps(`- $all = []\n- Repeat 2 times\n${round}\n  - Add $dish to $all`));
    for (const dish of ["soup", "fish"]) await say("Ana", `yes, ${dish}`, [set("ok", "yes"), set("dish", dish)]);
    expect(room.state.variables.Host.all).toEqual(["soup", "fish"]);
  });
});

describe("after a correction, another person's open question", () => {
  const party = (steps, ben = "") =>
    `# Ana:Human\n# Ben:Human\n${ben}\n# Host\n## Main\n### Steps
- Ask Ana "How many?" as $size (whole number)\n- $cost = $size * 2\n${steps}`;

  async function asking(steps, options = {}, ben = "") {
    const stage = await desk(party(steps, ben), options);
    await stage.say("Ana", "4");
    const correct = () => stage.say("Ana", "Make it 5", [set("size", "5")]);
    return { ...stage, correct, ben: stage.room.seat("Ben") };
  }

  test.each([
    '- Ask Ben "Wine?" as $wine',
    "- Ask Ben for the $wine",
    '- Tell Ben "Hello."\n- Ask Ben "Wine?" as $wine (yes or no)',
    '- Ask Ana and Ben "Wine?" as $wine',
    '- Ask Ana and Ben "Wine?"',
    '- Wine()\n## Wine\n### Steps\n- Ask Ben "Wine?" as $wine',
  ])("stays as it is: %s", async (steps) => {
    const { room, ben, correct } = await asking(steps);
    const { requests, messages } = ben;
    await correct();
    expect([ben.requests, ben.messages, room.state.variables.Host.cost]).toEqual([requests, messages, 10]);
  });

  test.each([
    ['- Ask Ben "Pay $cost?" as $ok (yes or no)', ["Pay 8?", "Pay 10?"]],
    ['- Tell Ben "It is $cost."\n- Ask Ana and Ben "Pay?" as $ok', ["It is 8.", "Pay?", "It is 10.", "Pay?"]],
    ['- If $size > 4\n  - Ask Ben "Room?" as $room\n- Ask Ben "Wine?" as $wine', ["Wine?", "Room?"]],
  ])("gives way to a new one when something has changed for them: %s", async (steps, heard) => {
    const { ben, correct } = await asking(steps);
    const [{ id }] = ben.requests;
    await correct();
    expect(texts(ben)).toEqual(heard);
    await expect(ben.send("yes", { replyTo: id })).rejects.toMatchObject({ code: "unknown-question" });
  });

  test("is worded anew when a model had put a value into it that has changed", async () => {
    const wordings = ["Which wine, for 8 euros?", "Which wine, for 10 euros?"];
    const model = scriptedModel(() => wordings.shift());
    const { room, ben } = await asking("- Ask Ben for the $wine", { model });
    await room.seat("Ana").correct({ size: 5 });
    await room.settled();
    expect(ben.requests).toMatchObject([{ question: "Which wine, for 10 euros?" }]);
  });

  test("is put again when the playbook has asked something else in between", async () => {
    const { ben, correct, say } = await asking('- If $size > 4\n  - Ask Ana "Sure?" as $sure\n- Ask Ben "Wine?"');
    await correct();
    expect(ben.requests).toEqual([]);
    await say("Ana", "yes", [set("sure", "yes")]);
    expect(texts(ben)).toEqual(["Wine?", "Wine?"]);
  });

  test("stays when it was put to both, and the first changes their own answer to it", async () => {
    const { room, ben, say } = await asking('- Ask Ana and Ben "Age?" as $age (whole number)');
    await say("Ana", "30");
    await room.seat("Ana").correct({ age: 31 });
    await say("Ben", "40");
    expect([texts(ben), room.state.variables.Host.age]).toEqual([["Age?", "40"], { Ana: 31, Ben: 40 }]);
  });

  test("keeps the choices that were offered, also after a reload", async () => {
    const options = { store: memoryStore(), id: "party", locale: undefined };
    const { room, say, correct } = await asking('- Ask Ben "When?" as $time (time)', options);
    await say("Ben", "7");
    await correct();
    await room.close();
    const reopened = await open(undefined, options);
    await reopened.seat("Ben").send("pm");
    await reopened.settled();
    expect(reopened.state.variables.Host).toMatchObject({ cost: 10, time: "19:00" });
  });

  test.each(["before", "after"])("is sent once and keeps its time, delivered %s the correction", async (when) => {
    const [sent, line] = [[], deferred()];
    const sms = async ({ text }) => {
      await line.promise;
      sent.push(text);
    };
    const step = '- Ask Ben "Wine?" as $wine (within 1 hour; otherwise assume "Red")';
    const { room, clock, send } = await desk(party(step, "delivery_channel: sms"), { channels: { sms } });
    const delivered = () => {
      line.resolve();
      return until(room, ({ deliveries }) => deliveries[0]?.status === "sent");
    };
    await send("Ana", "4");
    if (when === "before") await delivered();
    clock.advance(5000);
    await room.seat("Ana").correct({ size: 5 });
    await delivered();
    clock.advance(when === "before" ? 3_595_000 : 3_600_000);
    await room.settled();
    expect([sent, room.state.variables.Host.wine]).toEqual([["Wine?"], "Red"]);
  });
});
