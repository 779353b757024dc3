import { expect, test } from "vitest";
import { promptContextOf } from "../../eval/suite.js";
import { judging, lastItem, scripted } from "./scripted-engine.js";

async function judgeWith(logOdds, options) {
  const { model, requests } = await scripted(judging(logOdds), options);
  const judge = async (question, script) =>
    (await model.choose({ promptContext: promptContextOf(script), question }, {})).choice;
  return Object.assign(judge, { requests });
}

test.for([-3, 0, 3])("a model with no adapter is taken at its own odds, less a bias of %d", async (bias) => {
  const odds = (item) => bias + (/Gladly|barn|delighted/.test(item) ? 1 : /so-so/.test(item) ? 0.2 : -1);
  const judge = await judgeWith(odds, { hasAdapter: false });
  expect(await judge("Ana likes it", "Ana: It is so-so.")).toBeNull();
  expect(await judge("Ana likes it", "Ana: I am delighted.")).toBe("yes");
  expect(await judge("Ana likes it", "Ana: I am appalled.")).toBe("no");
  expect(await judge("Ana doesn’t like it", "Ana: I am appalled.")).toBe("yes");
});

const level = () => 0;

test("with the adapter, a condition is one question with no worked examples", async () => {
  const judge = await judgeWith(() => 2);
  expect(await judge("Ana is hungry", "Agent: Lunch?\nAna: Feed me.")).toBe("yes");
  expect(judge.requests.map(({ body }) => [body.messages.at(-1).content, body.lora])).toEqual([
    ["Agent: Lunch?\nAna: Feed me.\nIs it true that Ana is hungry?", [{ id: 1, scale: 1 }]],
  ]);
});

test("a model with no adapter is shown worked examples, and its own adapters are left alone", async () => {
  const judge = await judgeWith(level, { hasAdapter: false });
  await judge("Ana is hungry", "Agent: Lunch?\nAna: Feed me.");
  const { body } = judge.requests.at(-1);
  expect(body.messages.at(-1).content).toMatch(/\? Yes\n.*\? No\n.*Ana is hungry\?$/s);
  expect(body).not.toHaveProperty("lora");
});

test("a variable that the claim names is evidence, however short its name and however many others there are", async () => {
  const judge = await judgeWith((item) => (/x: Rex.*x is a dog/s.test(item) ? 1 : 0));
  const others = [1, 2, 3, 4, 5, 6].map((n) => `$dog${n} = none`).join("\n");
  expect(await judge("$x is a dog", `$x = Rex\n${others}\nAna: Here you are.`)).toBe("yes");
});

test("the condition of an `Until` is put as the plain claim, and has not come about before anything is said", async () => {
  const judge = await judgeWith((item) => (item.includes("Lovely.\nIs it true that Ana is glad?") ? 1 : 0));
  expect(await judge("it is not true that Ana is glad", "Ana: Lovely.")).toBe("no");
  expect(await judge("it is not true that Ana is glad", "")).toBe("yes");
});

test("in a loop, the answer before last to the same question is no evidence", async () => {
  const judge = await judgeWith(level);
  const script = "Agent: Anything else?\nAna: Yes, a question on parking.\nAgent: Anything else?\nAna: All good.";
  await judge("Ana has another question", script);
  expect(lastItem(judge.requests[0])).toBe(
    "Agent: Anything else?\nAna: All good.\nIs it true that Ana has another question?",
  );
});

test("a model that cannot tell anything apart is unsure, but numbers need no model", async () => {
  const judge = await judgeWith(level);
  const script = "$income = 52,000\nAna: Here you are.";
  expect(await judge("Ana likes it", script)).toBeNull();
  expect(await judge("income is below 100,000", script)).toBe("yes");
  expect(await judge("$income is not over 50000", script)).toBe("no");
  expect(await judge("income is over 10 and income is under 20", script)).toBe("no");
});

test.for([
  ["the group is bigger than six", "$group_size = Twenty-one", "yes"],
  ["the score is 3 or lower", "Agent: From 1 to 5, how was it?\nAna: Three, sadly.", "yes"],
  ["the child is under 12", "Agent: How old is he?\nAna: He has turned fourteen.", "no"],
  ["the stay is longer than 3 nights", "Agent: How long is the stay?\nAna: 5 nights", "yes"],
  ["$plan is basic", "$plan = Basic", "yes"],
  ["the stay is longer than 3 nights", "Agent: How long is the stay?\nAna: 2 weeks", null],
  ["the child is under 2", "Agent: How old is he?\nAna: nine months", null],
  ["the price is over 50", "$price = two hundred", "yes"],
  ["the budget is over 500", "$budget = 5 grand", null],
  ["the noise is 6 or higher", "Agent: Out of ten?\nAna: Eight.", "yes"],
  ["the order total is under 100", "Ana: What do I owe?\nNote: Order total: 140", "no"],
  ["the order total is under 100", "Ana: It is order 88.", null],
  ["the driver is over 25", "Agent: When were you born?\nAna: In 1990.", null],
  ["the battery is below 20%", "$battery = 15%", "yes"],
  ["the battery is below 20%", "$battery = 0.5", null],
])("the condition %j, after %j, is worked out as %j or else left to a person", async ([claim, script, choice]) => {
  const judge = await judgeWith(level);
  expect(await judge(claim, script)).toBe(choice);
  expect(judge.requests).toEqual([]);
});

test.for([
  ["to one question", "Agent: Lunch?\nAna: Gladly.\nBen: Never."],
  ["in turn", "Agent: Lunch, Ana?\nAna: Gladly.\nAgent: Lunch, Ben?\nBen: Never."],
])("of people who answer %s, each is judged on their own words", async ([, script]) => {
  // This model goes by the last answer that it reads, whoever gave it.
  const judge = await judgeWith((item) => (/Gladly.*\nIs it/.test(item) ? 3 : -3));
  const verdicts = [];
  for (const who of ["Ana", "Ben", "everyone", "someone", "nobody"])
    verdicts.push(await judge(`${who} is keen`, script));
  expect(verdicts).toEqual(["yes", "no", "no", "yes", "no"]);
});
