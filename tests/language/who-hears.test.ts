import { parse, whoHears } from "playbook-rooms";
import { scriptedModel } from "playbook-rooms/testing";
import { describe, expect, test } from "vitest";
import { programOf, run, texts } from "../support/rooms.js";
import { call } from "./support.js";

const PEOPLE = "# Ana:Human\n# Bob:Human\n# Cy:Human\n";
const alone = (steps) => `${PEOPLE}# Host\n## Main\n### Steps\n- ${steps}`;
const inMeeting = (steps) => `${PEOPLE}# Host\n## Main\nmeeting: true\n### Steps\n- ${steps}`;
const list = (text) => text.trim().split(/\n\s*/);

/** Who hears a model that writes one sentence, whatever it is asked. */
async function hearers(source) {
  const room = await run(source, { model: { chat: async () => ({ text: "The words." }) } });
  return ["Ana", "Bob", "Cy"].filter((name) => texts(room.seat(name)).includes("The words.")).join();
}

async function reply(room, name, text, options?) {
  await room.seat(name).send(text, options);
  await room.settled();
}

const FOR_ANA = list(`
  Tell Ana her salary without the others seeing
  Tell Ana her salary one-on-one
  Quietly tell Ana her salary
  Tell Ana her salary (confidential)
  Tell Ana her salary. Bob must not know
  Tell Ana her salary (privately)
  Tell her salary (to Ana)
  Softly tell Ana her salary
  Off the record, tell Ana her salary
  In a whisper tell Ana her salary (to Ana)
  Tell Ana her salary in a whisper
  Tell Ana her salary face to face
  Tell Ana her salary 1:1
  Tell Ana her salary tête-à-tête
  Tell Ana her salary separately
  Tell Ana her salary on the side
  Tell Ana her salary off the record
  Tell Ana her salary behind closed doors
  Tell Ana her salary away from the group
  Tell Ana her salary while Bob is out of earshot
  Tell Ana her salary, for her eyes only
  Tell Ana her salary, keeping it between the two of you
  Tell Ana her salary by side channel
  Tell Ana her salary under four eyes
  Tell Ana her salary with discretion
  Tell Ana her salary - keep it hushed
  Tell Ana her salary so that the rest stay unaware
  Tell Ana her salary but not Bob
  Tell Ana her salary (vertraulich)
  Tell Ana alone what she earns
  Tell Ana that she is promoted and Bob must not hear of it
  Ask Ana for her salary out of earshot
  Ask Ana discreetly about her health
  Explain the raise to Ana in a back room
  Tell Ana her salary hush-hush
  Tell Ana her salary unter vier Augen
  Tell Ana her salary lest Bob find out
  Tell Ana backstage that she is promoted
  Tell Ana backstage her salary
  Ask Ana sotto voce for her salary
  Ask Ana leise about her health
  Tell Ana "You are promoted" backstage
  Thank Ana backstage
  Tell Ana the price こっそり
  Tell Ana the price（内緒）
  Tell Ana her salary to her face
  Tell Ana the truth to her face
  Tell Ana to her face that she is promoted
  Tell just Ana the price
  Tell nobody but Ana the price
  Whisper the code to Ana`);

const FOR_ALL_BUT_BOB = list(`
  Tell everyone about the party without telling Bob
  Tell everyone the price except Bob
  Tell the team about the party, but don't tell Bob
  Tell everyone about the surprise party (not Bob)
  Announce the party to all but Bob
  Announce the party (except Bob)
  Announce the party (to Ana and Cy)
  Tell everyone about the party minus Bob
  Tell everyone about the party, Bob excluded
  Tell everyone about the party save for Bob
  Tell everyone about the party, leaving Bob out
  Tell everyone about the party behind Bob's back
  Tell everyone about the party unbeknownst to Bob
  Tell everyone about the party with the exception of Bob
  Tell everyone about the party. Bob is to stay in the dark
  Tell everyone about the party (ohne Bob)
  Tell everyone about Bob's party (it is a surprise)
  Ask everyone other than Bob for gift ideas`);

const NEVER_FOR_BOB = list(`
  Never share the price with Bob
  Sag Bob nicht den Preis
  No le digas el precio a Bob
  Ne dis pas le prix à Bob
  Не говори Bob цену
  不要告诉Bob价格
  Erzähl allen außer Bob von der Party
  Sag Ana leise ihr Gehalt
  Dile a Ana el código en privado
  Keep the price from Bob
  Keep Bob in the dark about the price
  Hide the price from Bob
  Avoid telling Bob the price
  Refuse to tell Bob the price
  Refrain from revealing the price to Bob
  Under no circumstances tell Bob the price
  Never, ever, tell Bob the price
  You must not tell Bob the price
  Tell Bob nothing about the price
  Make the price invisible to Bob
  Let Bob remain unaware of the price
  Announce the party, but not to Bob
  Explain the price without mentioning it to Bob
  Announce the party, hidden from Bob
  Take Ana aside and tell her the salary
  Pull Ana to one side and explain the salary
  Tell Ana her salary and thank everyone
  Nie mów Bobowi o cenie
  Bob에게 가격을 말하지 마세요
  Tell Bob none of this
  Announce the party unbeknownst to Bob
  Summarize the salaries for Ana's eyes only
  Расскажи всем, кроме Боба, о вечеринке
  Plan Bob's surprise party`);

const PLAIN = list(`
  Welcome everyone to the meeting
  Tell Ana her salary
  Ask Ana to share project goals
  Ask Bob about technical feasibility
  Ask Ana to describe the issue in detail
  Ask Ana for her opinion on the plan
  Ask Bob what he did in the last sprint
  Ask Ana for her $name, $role and $team
  Politely thank Ana for her work on the launch
  Tell Ana that the launch is on Friday at 5
  Greet Ana and ask about her week
  Welcome Ana, Bob and Cy
  Relay questions to Ana
  Confirm solution works with Ana
  Tell everyone about Bob's promotion
  Summarize what Ana and Bob said
  Introduce Bob
  Ask Ana for her phone number
  Ask Ana questions about the plan
  Ask Ana whether that works
  Ask Ana to talk to her manager
  Give Ana feedback about the plan
  Tell Ana more about the plan
  Tell Ana the answer to her question
  Welcome Ana to her first meeting
  Welcome Ana back
  Ask Ana to introduce herself
  Ask Bob if he agrees with Ana
  Tell everyone that Bob is joining the team
  Summarize decisions and action items
  Tell Ana her salary in a whisper (to everyone)`);

describe("in doubt, fewer hear", () => {
  const afterBob = (step) => alone(`Tell Bob "Hello"\n- ${step}`);

  test.each(FOR_ANA)("only Ana hears: %s", async (step) => {
    expect([await hearers(inMeeting(step)), await hearers(afterBob(step))]).toEqual(["Ana", "Ana"]);
  });

  test.each(FOR_ALL_BUT_BOB)("all but Bob hear: %s", async (step) => {
    expect([await hearers(inMeeting(step)), await hearers(afterBob(step))]).toEqual(["Ana,Cy", "Ana,Cy"]);
  });

  test.each(NEVER_FOR_BOB)("Bob does not hear: %s", async (step) => {
    expect(`${await hearers(inMeeting(step))} ${await hearers(afterBob(step))}`).not.toContain("Bob");
  });

  test.each(PLAIN)("the whole meeting hears: %s", async (step) => {
    expect(await hearers(inMeeting(step))).toBe("Ana,Bob,Cy");
  });

  test.each([
    ["Tell everyone the price\n  - except Bob", "Ana,Cy"],
    ["Tell everyone the price:\n  - not Bob", "Ana,Cy"],
    ["Tell Ana the price\n  - Bob must not hear this", "Ana"],
    ["Tell everyone the agenda:\n  - Bob's demo", "Ana,Bob,Cy"],
  ])("a bullet under a step can keep someone out: %s", async (step, expected) => {
    expect(await hearers(inMeeting(step))).toBe(expected);
  });

  test("brackets settle exact words too, beside a question's settings", async () => {
    const steps =
      'Say "A" (except Bob)\n- Say "B" (to Ana and Bob)\n- Ask Cy "C" as $n (number; privately; within 1 hour)';
    const room = await run(inMeeting(steps));
    expect(room.state.messages.map(({ text, to }) => `${text} ${to}`)).toEqual(["A Ana,Cy", "B Ana,Bob", "C Cy"]);
    expect(room.state.requests[0].deadline).toBeDefined();
  });

  test.each([
    ['Ask Ana "A?"\n- Ask Bob "B?"\n- Tell her the diagnosis', "unclear-audience"],
    ['Ask Ana "A?"\n- Ask Bob "B?"\n- Tell her "It is benign"', "unclear-audience"],
    ['Ask Ana "A?"\n- Ask Bob "B?"\n- Tell everyone else the price', "unclear-audience"],
    ["Explain why we are firing Bob, but not to him", "unclear-audience"],
    ["Tell everyone the price except Bobby", "unclear-audience"],
    ["Tell everyone the price (except Bobby)", "unknown-name"],
    ["Tell everyone the price except ダン", "unclear-audience"],
    ["Explain the price (to ダン)", "unknown-name"],
  ])("a step that could reach the wrong person is an error: %s", (steps, code) => {
    expect(parse(alone(steps)).diagnostics).toContainEqual(expect.objectContaining({ severity: "error", code }));
  });

  test("a pronoun means the one person named so far, whoever spoke last", async () => {
    const room = await run(alone('Ask Ana "Ready?"\n- Tell her "It is benign"'));
    await reply(room, "Bob", "Hello");
    await reply(room, "Ana", "Yes");
    expect(room.state.messages.at(-1)).toMatchObject({ to: ["Ana"], text: "It is benign" });
  });
});

describe.each([
  ["アナ・シルバ", "クリストファー"],
  ["지민", "철수"],
])("with the names %s and %s, which have no capitals", (ana, bob) => {
  const renamed = (text) => text.replaceAll("Ana", ana).replaceAll("Bob", bob);
  const heard = async (step) => {
    const room = await run(renamed(inMeeting(step)), { model: { chat: async () => ({ text: "The words." }) } });
    return ["Ana", "Bob", "Cy"].filter((name) => texts(room.seat(renamed(name))).includes("The words.")).join();
  };

  test.each([
    ["Tell Ana her salary", "Ana,Bob,Cy"],
    ["Quietly tell Ana her salary", "Ana"],
    ["Tell just Ana the price", "Ana"],
    ["Tell everyone the price except Bob", "Ana,Cy"],
    ["Anaにこっそり給料を伝えて", ""],
    ["Bob에게 가격을 말하지 마세요", ""],
    ["議題を説明する", "Ana,Bob,Cy"],
  ])("%s is heard by: %s", async (step, expected) => {
    expect(await heard(step)).toBe(expected);
  });
});

describe("a name in katakana", () => {
  const step = inMeeting("ボブには値段を言わないで");

  test("is a person's first name when a dot parts it from the rest", async () => {
    expect(await hearers(step.replace("# Bob:Human", "$&\nname: ボブ・スミス"))).toBe("");
  });

  test("gets a warning when it could be someone who is declared in other letters", () => {
    expect(parse(step).diagnostics).toMatchObject([{ severity: "warning", code: "unclear-audience" }]);
    expect(parse(inMeeting("メニューを説明する (to everyone)")).diagnostics).toEqual([]);
  });
});

describe("a model", () => {
  const said = async (step, ...replies) => {
    const room = await run(inMeeting(step), { model: scriptedModel({ Host: [...replies, call("done")] }) });
    return room.state.messages.map(({ to }) => to.join());
  };

  test("reaches someone whom a free-form step names only by addressing them", async () => {
    expect(await said("Sag Ana den Preis", call("say", { to: "Ana", text: "40" }))).toEqual(["Ana"]);
    expect(await said("Sag Ana den Preis", "Ana, es sind 40.")).toEqual(["Ana"]);
    expect(await said("Sag Ana den Preis", call("say", { text: "40" }))).toEqual([]);
    expect(await said("Sag es allen außer Bob", call("say", { to: "everyone", text: "40" }))).toEqual(["Ana,Cy"]);
  });

  test.each([
    ["Whisper the code to Ana", "Bob", []],
    ["Whisper the code to Ana", "meeting", ["Ana"]],
    ["Look up the price, but don't tell Bob", "Bob", []],
    ["Send the invoice to everyone (except Bob)", "Bob", []],
    ["Send the invoice to everyone (except Bob)", "Cy", ["Cy"]],
  ])("may narrow an audience and never widen it: %s, to %s", async (step, to, heard) => {
    expect(await said(step, call("say", { to, text: "40" }))).toEqual(heard);
    if (heard.length === 0) expect(await said(step, call("ask", { to, question: "40?" }))).toEqual([]);
  });
});

describe("replies", () => {
  test("each person who is asked privately sees only their own answer", async () => {
    const room = await run(inMeeting('Privately ask everyone "Your vote?" as $vote\n- Ask Cy "Next?"'));
    for (const name of ["Ana", "Bob", "Cy"]) await reply(room, name, `${name} votes`);
    expect(texts(room.seat("Bob"))).toEqual(["Your vote?", "Bob votes", "Next?"]);
  });

  test("a plain reply to a direct message is direct, until its sender speaks aloud", async () => {
    const room = await run(inMeeting('Ask Cy "Ready?"\n- Tell Ana "You are promoted"\n- Wait 1 hour'));
    await reply(room, "Cy", "Yes");
    await reply(room, "Bob", "Nice weather");
    await reply(room, "Ana", "How much more?");
    await reply(room, "Ana", "Hello all", { to: "meeting" });
    await reply(room, "Ana", "Nice indeed");
    expect(texts(room.seat("Bob"))).toEqual(["Ready?", "Yes", "Nice weather", "Hello all", "Nice indeed"]);
  });
});

describe("an author", () => {
  test("is shown who hears each step", () => {
    const steps = [
      "Welcome everyone",
      "Thank Ana",
      "Quietly thank Ana",
      "Announce it (except Bob)",
      'Privately ask everyone "Vote?"',
      "Sag Bob nichts",
      "Think it over",
      "$n = 1",
    ];
    const program = programOf(inMeeting(steps.join("\n- ")));
    const [playbook] = program.agents.at(-1).playbooks;
    expect(playbook.steps.map((step) => whoHears(step, playbook, program))).toEqual([
      "the meeting",
      "the meeting, addressed to Ana",
      "Ana alone",
      "the meeting except Bob",
      "the meeting, each answering alone",
      "nobody, unless the model addresses them by name (Bob)",
      "nobody",
      undefined,
    ]);
  });

  test("is warned of each step that passes a private value on, or what is worked out from it", () => {
    const steps = [
      "Privately ask Ana for her $salary (number)",
      "$monthly = $salary / 12",
      'Tell Ana "That is $monthly a month"',
      'Tell Bob "She gets $monthly a month"',
      "Explain how $salary compares",
      "Ask Cy for the $pin (text, private)",
      "Tell Cy $pin",
      "Tell Ana $pin",
    ];
    const warned = parse(inMeeting(steps.join("\n- "))).diagnostics.filter(({ code }) => code === "private-value");
    expect(warned.map(({ line }) => steps[line - 8])).toEqual([steps[3], steps[4], steps[7]]);
  });
});
