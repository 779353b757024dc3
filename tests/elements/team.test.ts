import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, beforeEach, expect, test } from "vitest";
import { hold, type ModelServer, startModelServer } from "../support/model-server.js";
import { button, downloaded, eventually, press, said, useBrowser, violations } from "./stage.js";

const stage = useBrowser();

const TEAM = "# Boss\nrole: manager\n# Namer\n# Critic\nrole: critic\n# Writer\nrole: synthesizer\n";
const NOTE = "# Launch note\n\nCrumb opens on Monday.\n\nBring a bag.";
const call = (name, input) => ({ toolCalls: [{ name, arguments: input }] });
const DECISION = call("request_human_decision", { question: "Ship?", options: ["Yes"], context: "Ovens are in." });

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
  stage.site.routes["/team.pb"] = TEAM;
});
afterEach(() => server.close());

async function open(replies, goal?, options = {}) {
  server.script(...replies);
  const page = await stage.open(
    `<pb-room src="team.pb" endpoint="${server.baseURL}" model="scripted"></pb-room>`,
    options,
  );
  const element = page.locator("pb-room");
  await button(page, "Set a goal").waitFor();
  if (goal) await element.evaluate(({ room }, given) => room.pursue({ goal: "Open a bakery", ...given }), goal);
  return {
    page,
    element,
    state: () => element.evaluate(({ room }) => room.state),
    bar: () => page.locator("[part=goal]").innerText(),
  };
}

test("the start dialog sets a goal; the bar follows it through a turn limit, a decision, a pause and a reopening", async () => {
  const replies = ["- [x] Name\n- [ ] Launch note\n@Writer draft it.", NOTE, DECISION];
  const { page, element, state, bar } = await open(replies);
  await element.evaluate((room) => {
    room.bindings = { prices: { default: { input: 1000, output: 1000 } } };
  });
  await press(page, "Set a goal");
  await page.getByLabel("Goal", { exact: true }).fill("Open a bakery");
  await page.getByRole("combobox", { name: "Manager" }).selectOption("Namer");
  await page.getByRole("checkbox", { name: "Critic" }).press("Space");
  expect(await violations(page)).toEqual([]);
  await page.getByLabel("Most turns").fill("2");
  await page.keyboard.press("Enter");

  await page.getByLabel("More turns").fill("5");
  expect((await state()).goal).toMatchObject({ manager: "Namer", team: ["Boss", "Writer"], approveMilestones: false });
  expect(await bar()).toMatch(
    /Open a bakery\s+Turn 2 of 2\s+1 of 2 tasks done\s+Manager: Namer\s+50 tokens\s+Cost 0.05/,
  );
  expect(await said(page)).toContainEqual(expect.stringContaining("☑ Name"));
  expect(await violations(page)).toEqual([]);
  await press(page, "Go on");
  await page.getByText("Ovens are in.").waitFor();
  expect(await bar()).toContain("Turn 3 of 7");
  expect(await page.locator("[part=divider]").allInnerTexts()).toEqual(["Meeting"]);

  await press(page, "Pause");
  await press(page, "Resume");
  server.script("GOAL COMPLETE", DECISION);
  await press(page, "Yes");
  await page.getByLabel("What is still missing?").pressSequentially("The prices\n");
  await button(page, "Yes").waitFor();
  expect(JSON.stringify(server.requests.at(-1).body)).toContain("The prices");
});

test("a spent budget is raised from its notice, and milestones can be made to need approval", async () => {
  const { page, state } = await open(["@Namer go.", DECISION, "- [x] Name\n@Namer go."], { budget: 20 });
  await page.getByLabel("More tokens").fill("500");
  await press(page, "Go on");
  await button(page, "Yes").waitFor();
  expect((await state()).goal.budget).toEqual({ tokens: 525 });

  await press(page, "New goal");
  await page.getByLabel("Goal", { exact: true }).fill("Open a café");
  await page.getByLabel("Require approval").check();
  await press(page, "Start");
  await press(page, "Request changes");
  expect((await state()).goal.text).toBe("Open a café");
  server.script(DECISION);
  await page.getByRole("textbox", { name: "What should change?" }).pressSequentially("A shorter one\n");
  await eventually(async () => (await state()).progress[0].notes).toBe("Not approved: A shorter one");
});

test("a deliverable is read, edited across a reload, compared, rated, exported and rejected, under a strict CSP", async () => {
  const policy = `default-src 'none'; script-src 'self'; connect-src *; require-trusted-types-for 'script'; trusted-types lit-html`;
  const code = call("create_deliverable", { name: "sign.html", type: "code", content: "<img src=x>" });
  const { page, state } = await open(
    [code, "@Writer draft it.", NOTE, DECISION],
    {},
    { headers: { "content-security-policy": policy } },
  );
  const item = page.getByRole("button", { name: /^Launch note v/ });
  const sheet = page.getByRole("group", { name: "Content" });
  await button(page, "Yes").waitFor();
  await item.press("Enter");
  expect(await sheet.innerText()).toMatch(/^Launch note\s+Crumb opens on Monday/);
  await press(page, "Edit");
  const edited = NOTE.replace("Monday", "Friday");
  await page.getByRole("textbox", { name: "Content" }).fill(edited);
  await press(page, "Read");
  await page.getByText("its export leave it out").waitFor();
  await page.reload();
  await item.press("Enter");
  expect(await page.getByRole("textbox", { name: "Content" }).inputValue()).toBe(edited);
  await press(page, "Save as a new version");
  await sheet.waitFor();
  await press(page, "Changes");
  expect(await sheet.locator("del, ins").allTextContents()).toEqual([
    expect.stringMatching(/^Removed.*Monday/),
    expect.stringMatching(/^Added.*Friday/),
  ]);
  await press(page, "4 stars");
  await eventually(async () => (await state()).deliverables[1]).toMatchObject({
    version: 2,
    author: "User",
    rating: 4,
  });
  expect(await violations(page)).toEqual([]);

  const exported = async () => String((await downloaded(page, () => press(page, "Export"))).bytes);
  expect(await exported()).toBe(edited);
  await page.getByLabel("Version").selectOption("1");
  expect(await exported()).toBe(NOTE);
  await page.keyboard.press("Escape");
  expect(await item.evaluate((element) => element.matches(":focus"))).toBe(true);
  const zip = unzipSync((await downloaded(page, () => press(page, "Export all"))).bytes);
  expect(Object.values(zip).map((bytes) => strFromU8(bytes))).toEqual(["<img src=x>", edited]);

  await page.getByRole("button", { name: /^sign.html/ }).press("Enter");
  expect(await sheet.innerText()).toBe("<img src=x>");
  await press(page, "Reject");
  await page.getByLabel("What should change?").pressSequentially("No picture\n");
  await eventually(async () => (await state()).deliverables[0].rejected).toBe("No picture");
});

test("a person reassigns work, changes and adds tasks, and sets the goal aside; a reader cannot", async () => {
  const [namer, critic] = [hold(), hold()];
  const { page, element, state, bar } = await open(["- [ ] Name\n@Namer go.", ["Hm ", namer], ["So ", critic]], {});
  await namer.reached;
  await press(page, "Step in");
  expect(await violations(page)).toEqual([]);
  await press(page, "Reassign");
  await eventually(async () => (await state()).working).toEqual(["Critic"]);

  await page.getByRole("button", { name: "Pending Name" }).press("Enter");
  await page.getByLabel("Status").selectOption("Blocked");
  await page.getByLabel("Notes").fill("Taken");
  await press(page, "Save");
  await page.getByRole("button", { name: "Blocked Name Taken" }).waitFor();
  await press(page, "Add a task");
  await page.getByLabel("Task", { exact: true }).pressSequentially("Logo\n");
  await eventually(async () => (await state()).progress.map(({ subtask }) => subtask)).toEqual(["Name", "Logo"]);

  await press(page, "Step in");
  await press(page, "Set the goal aside");
  await eventually(bar).toMatch(/Set aside.*Take the goal up again/s);
  await element.evaluate((room) => Object.assign(room, { readonly: true, strings: { progress: "Avance" } }));
  await page.getByText("Avance").waitFor();
  expect(await page.locator(":is([part=header], [part=goal], [part=board]) button").count()).toBe(0);
});

test("a note on a done task, a task of an existing name and a goal of spaces change nothing else", async () => {
  const { page, element, state } = await open(["- [x] Name\n\nGOAL COMPLETE"], {});
  await page.getByRole("button", { name: "Complete Name" }).press("Enter");
  await page.getByLabel("Notes").fill("Crumb");
  await press(page, "Save");
  // Until the dialog closes, the board behind it takes no keys.
  await page.getByLabel("Notes").waitFor({ state: "hidden" });
  await press(page, "Add a task");
  await page.getByLabel("Task", { exact: true }).pressSequentially("name\n");
  await page.getByText('already a task "Name"').waitFor();
  await press(page, "Cancel");
  expect(await state()).toMatchObject({ status: "ended", progress: [{ status: "complete", notes: "Crumb" }] });

  server.script(DECISION);
  await element.evaluate(({ room }) => room.pursue({ goal: "Open a café" }));
  await button(page, "Yes").waitFor();
  await press(page, "New goal");
  await page.getByLabel("Goal", { exact: true }).fill("   ");
  await press(page, "Start");
  await page.getByText("Say what the team is to achieve.").waitFor();
  expect(await state()).toMatchObject({ status: "waiting", goal: { text: "Open a café" } });
});

test("a template waits for its goal, and a second goal neither inherits its checkpoint nor replaces its document", async () => {
  stage.site.routes["/team.pb"] = readFileSync("templates/incident-review.pb");
  const save = (content) => call("create_deliverable", { name: "Review", type: "document", content });
  const { page, state } = await open([save("First"), DECISION, save("Second"), save("Third"), DECISION]);
  await press(page, "Set a goal");
  expect(await page.getByLabel("sign off").inputValue()).toBe("Action items");
  expect(server.requests).toEqual([]);
  await press(page, "Start");
  await button(page, "Yes").waitFor();
  await press(page, "New goal");
  await page.getByLabel("Goal", { exact: true }).fill("Review Tuesday's outage");
  await press(page, "Start");
  await eventually(async () => (await state()).deliverables).toMatchObject([
    { name: "Review", version: 1, content: "First" },
    { name: "Review (2)", version: 2, content: "Third" },
  ]);
  expect((await state()).goal.checkpoints).toEqual([]);
});

test("on a phone, a decision leaves a third of the screen to the conversation", async () => {
  const { page } = await open(
    ["- [ ] Name\n- [ ] Logo\n@Writer go.", NOTE, DECISION],
    {},
    { viewport: { width: 360, height: 640 } },
  );
  await page.addStyleTag({ content: "h1 { display: none } pb-room { height: 100dvh }" });
  await button(page, "Yes").waitFor();
  expect((await page.locator("[part=transcript]").boundingBox()).height).toBeGreaterThan(640 / 3);
});
