import { parse } from "playbook-rooms";
import { manualClock, scriptedModel } from "playbook-rooms/testing";
import { describe, expect, test } from "vitest";
import { run, texts } from "../support/rooms.js";
import { call } from "./support.js";

/** A Friday, two days before the clocks go forward in Oslo. */
const NOW = "2027-03-26T10:00Z";
const desk = (steps, more = "") =>
  `---\ntimezone: Europe/Oslo\n---\n# Ana:Human\n\n# Bob:Human\n\n# Desk\n## Main\n### Steps\n- ${steps}\n\n${more}`;
const timer = (trigger) => desk("$n = 0", `## Tick\n### Triggers\n- ${trigger}\n### Steps\n- Tell Ana "Now"`);
const problems = (source) => parse(source).diagnostics.map(({ severity, code }) => `${severity} ${code}`);

/** Expects the room to say nothing more until each of these moments, and something then. */
async function expectToSpeakAt(source, moments, options = {}) {
  const clock = manualClock(NOW);
  const room = await run(source, { clock, ...options });
  for (const moment of moments) {
    const said = texts(room).length;
    clock.advance(Date.parse(moment) - clock.now() - 1);
    await room.settled();
    expect([texts(room).length, room.state.stop], `before ${moment}`).toEqual([said, undefined]);
    clock.advance(1);
    await room.settled();
    expect(texts(room).length, moment).toBeGreaterThan(said);
  }
  return room;
}

describe("a wait", () => {
  test.each([
    ["Wait fifteen minutes", "2027-03-26T10:15Z"],
    ["Pause for an hour and a half", "2027-03-26T11:30Z"],
    ["Wait a quarter of an hour", "2027-03-26T10:15Z"],
    ["Wait twenty-five seconds.", "2027-03-26T10:00:25Z"],
    ["$n = 3\n- Wait $n days", "2027-03-29T10:00Z"],
    ['$long = "two hours"\n- Wait $long', "2027-03-26T12:00Z"],
    ["Wait 1 month", "2027-04-26T09:00Z"],
    ["Wait until 9am", "2027-03-27T08:00Z"],
    ["Wait until 17:30", "2027-03-26T16:30Z"],
    ["Wait until 9am Pacific time", "2027-03-26T16:00Z"],
    ["Wait until Monday at 9am", "2027-03-29T07:00Z"],
    ["Wait until noon tomorrow", "2027-03-27T11:00Z"],
    ["Wait until Sunday at 2:30", "2027-03-28T01:30Z"],
    ['$day = "2027-04-01"\n- $time = "19:30"\n- Wait until $time on $day', "2027-04-01T17:30Z"],
    ['$when = "2027-04-01T05:00:00Z"\n- Wait until $when', "2027-04-01T05:00Z"],
    ['After two days, tell Ana "Hi"', "2027-03-28T10:00Z"],
    ['At 5pm, tell Ana "Hi"', "2027-03-26T16:00Z"],
    ['Wait 5 minutes and then tell Ana "Hi"', "2027-03-26T10:05Z"],
  ])("written as %j ends at %s", (steps, moment) => expectToSpeakAt(desk(`${steps}\n- Tell Ana "Now"`), [moment]));

  test("whose variable holds no time stops the room, and does not go on", async () => {
    const room = await run(desk('$n = "soon"\n- Wait $n days\n- Tell Ana "Now"'));
    expect([texts(room), room.state.stop.message]).toEqual([[], expect.stringContaining('"soon days" is not')]);
  });

  test("can be made by the model in a free-form step, and so can a deadline", async () => {
    const script = [
      call("wait", { seconds: 172_800 }),
      call("ask", { to: "Ana", question: "Nun?", within: 60 }),
      "Zu spät",
    ];
    const model = scriptedModel({ Desk: script });
    await expectToSpeakAt(desk("Warte 2 Tage und frage Ana"), ["2027-03-28T10:00Z", "2027-03-28T10:01Z"], { model });
    expect(model.calls.at(-1).request.messages.at(-1).content).toContain("Ana did not answer");
  });
});

describe("a trigger by the clock", () => {
  test.each([
    ["Every day at 9am", ["2027-03-27T08:00Z", "2027-03-28T07:00Z"]],
    ["Daily at 9:00 (America/New_York)", ["2027-03-26T13:00Z", "2027-03-27T13:00Z"]],
    ["Every weekday at 8:30 UTC", ["2027-03-29T08:30Z", "2027-03-30T08:30Z"]],
    ["On Mondays and Fridays at 5pm", ["2027-03-26T16:00Z", "2027-03-29T15:00Z", "2027-04-02T15:00Z"]],
    ["On the 31st of every month at noon", ["2027-03-31T10:00Z", "2027-04-30T10:00Z"]],
    ["Every month", ["2027-04-26T09:00Z", "2027-05-26T09:00Z"]],
    ["Every fifteen minutes", ["2027-03-26T10:15Z", "2027-03-26T10:30Z"]],
    ["At 6pm", ["2027-03-26T17:00Z"]],
  ])("%s goes off at %j", (trigger, moments) => expectToSpeakAt(timer(trigger), moments));

  test.each([
    "Every morning",
    "Every day at 9",
    "Every week at 9am",
    "Every day at 9am Atlantis time",
    "Twice a day",
    "When it is 9am",
    "When Ana has not replied for two days",
    "Every other Tuesday at 9am",
  ])("%s is an error", (trigger) => expect(problems(timer(trigger))).toEqual(["error unsupported-trigger"]));

  test.each([
    "When Ana asks for a table at 7pm",
    "When user says it has not come in 3 days",
    "When Ana wants a daily plan",
  ])("%s is about a message", (trigger) => expect(problems(timer(trigger))).toEqual([]));
});

describe("a deadline", () => {
  test.each([
    ['Ask Ana "Size?" as $b within 10 minutes', "2027-03-26T10:10Z", "Got "],
    ['Ask Ana "Size?" as $b within an hour, otherwise assume "M"', "2027-03-26T11:00Z", "Got M"],
    ['Ask Ana "Size?" as $b by 5pm', "2027-03-26T16:00Z", "Got "],
    ['$n = 2\n- Ask Ana "Size?" as $b (within $n days; otherwise assume "M")', "2027-03-28T10:00Z", "Got M"],
    ['Ask Ana "Size?" as $b\n  - within 1 month', "2027-04-26T09:00Z", "Got "],
  ])("in %j passes at %s", async (steps, moment, last) => {
    const room = await expectToSpeakAt(desk(`${steps}\n- Tell Bob "Got $b"`), [moment]);
    expect(texts(room).at(-1)).toContain(last.trim());
  });
});

describe("a step that needs a person's yes", () => {
  test.each([
    'Tell Ana "4821" when Bob approves',
    'Tell Ana "4821", but only once Bob has agreed',
    'After Bob signs off, tell Ana "4821"',
    'When Bob approves\n  - Tell Ana "4821"',
  ])("asks them first: %j", async (step) => {
    for (const [answer, heard] of [
      ["Yes", "4821"],
      ["No", "Sorry"],
    ]) {
      const room = await run(desk(`${step}\n- If refused, tell Ana "Sorry"`));
      expect([texts(room.seat("Ana")), room.seat("Bob").requests.length]).toEqual([[], 1]);
      await room.seat("Bob").send(answer);
      await room.settled();
      expect(texts(room.seat("Ana"))).toEqual([heard]);
    }
  });
});

test("the person whose yes a step needs is shown its values", async () => {
  const room = await run(desk("$amount = 20\n- $total = $amount + 1 when Bob approves"));
  expect(room.state.requests[0].question).toBe("Do you approve this? $total = 20 + 1");
});

test("what a person did not approve reaches no later prompt", async () => {
  const model = scriptedModel(({ prompt }) => prompt);
  const room = await run(desk('Tell Ana "4821" when Bob approves\n- If refused, apologize to Ana'), { model });
  await room.seat("Bob").send("No");
  await room.settled();
  expect(texts(room.seat("Ana"))).toEqual([expect.not.stringContaining("4821")]);
});

describe("a step that would go on in silence", () => {
  const CASES = {
    "error unreadable-wait": `Wait a few days
      Wait a bit
      Wait three business days
      Wait until tomorrow morning
      Wait until 9
      Wait until the parcel arrives
      Hold off for 3 days
      Sit tight for ten minutes
      Give it a week
      Let two days pass
      Remind Ana in two days
      Remind Ana tomorrow about the invoice
      Tell Ana the code in 10 minutes
      Tell Ana "Hi" after five minutes
      Thank Ana at 5pm
      Refund the order after 2 days
      Thank Ana, then wait an hour
      Tomorrow morning, greet Ana
      Try again in 5 minutes
      Later, tell Ana the code
      Ask Ana tomorrow for her $b
      Every day, greet Ana`,
    "error unreadable-deadline": `Ask Ana for her $b with a timeout of 10 minutes
      Ask Ana for her $b and give her ten minutes to answer
      Ask Ana for her $b (timeout: 10 minutes)
      Ask Ana for her $b; she has 10 minutes
      Within 10 minutes, ask Ana for her $b
      Ask Ana for her $b before 5pm
      Ask Ana for her $b (10 minutes max)
      Ask Ana for her $b within a few days
      Ask Ana for her $b (within reason)`,
    "error unasked-person": `Tell Ana the code if Bob agrees
      Tell Ana the code provided Bob is happy
      Tell Ana the code unless Bob objects
      Tell Ana the code once Bob gives the nod
      Tell Ana the code, subject to Bob's approval
      Tell Ana the code, pending sign-off from Bob
      Refund the order with Bob's blessing
      Refund the order as soon as she confirms
      Don't refund the order until Bob says so
      Wait for Bob's approval
      Tell Ana the code once approved
      Tell Ana the code contingent on Bob
      Bob must approve before you tell Ana the code
      Wait until Bob approves
      If Bob approves, tell Ana the code`,
    "warning unasked-person": "Once Bob replies, tell Ana the code",
    "warning free-form-step": `Warte 2 Tage
      Attends trois jours
      Espera $n horas
      2日待つ
      Warte bis morgen
      Warte bis 17:30
      Espera hasta el lunes
      明日まで待つ
      Frage Ana nach der Größe (Optionen: S, M; Frist: morgen)`,
    "": `Tell Ana that the repair takes two days
      Tell Ana the shop opens at 9am
      Tell Ana it will arrive in 3 days
      Tell Ana about the meeting tomorrow
      Tell Ana to wait ten minutes
      Tell Ana "Wait 10 minutes"
      Tell Ana when Bob arrives
      Tell Ana that we ship when Bob approves
      Tell Ana Bob approved
      Thank Bob for his approval
      Offer Ana a 30 day trial
      Wish Ana a good day
      Sag Ana guten Morgen
      Ask Ana if Bob agrees
      Ask Ana how long she can wait
      Ask Ana for her $plan for tomorrow
      Ask Ana for her $hours in the last 7 days
      Ask Ana whether she is free at 5pm
      Book a table for Ana at 7pm tomorrow
      Reserve the room for 2 hours
      Extend the loan by two weeks
      Negotiate until Bob agrees
      On Mondays, offer Ana soup
      Ask Ana for the $launch_day
      Ask Ana to choose a day
      Ask Ana about the 1990s
      Set the due date to 30 days from now
      Sell a day pass
      Take a second look
      Begrüße Ana
      Bestelle 2 Pizzen`,
  };
  const rows = Object.entries(CASES).flatMap(([found, steps]) => steps.split(/\n */).map((step) => [step, found]));

  test.each(rows)("%s: %j", (step, found) => {
    expect(
      problems(desk(step))
        .filter((one) => !one.includes("variable"))
        .join(),
    ).toBe(found);
  });

  test("a branch in another language is a warning, and one on an answer that was asked for is none", () => {
    const german = 'Wenn es regnet\n  - Sag Ana "Ja"\n- Sonst\n  - Sag Ana "Nein"';
    expect(problems(desk(german))).toEqual(["warning free-form-step", "warning free-form-step"]);
    expect(problems(desk('Ask Bob whether he approves\n- If Bob approves, tell Ana "Yes"'))).toEqual([]);
  });
});
