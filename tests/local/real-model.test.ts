import { createReadStream } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { testModelFile } from "../../scripts/model/index.js";
import { said } from "../elements/stage.js";
import { launchBrowser, type Site, serve } from "../support/browser.js";
import { installedProject } from "../support/package.js";

const PAGE = `<!doctype html>
<script type="module" src="playbook-rooms/dist/embed/playbook-rooms.js"></script>
<pb-room src="bike-shop.pb" as="Rider" session="visit-1" model="model.gguf"></pb-room>`;

const SHOP = `# Rider:Human

# Desk
The front desk of a bicycle repair shop.

## FollowUp
### Steps
- Welcome Rider to the shop
- Introduce yourself
- Ask Rider for their $name
- If the rider is in a hurry
  - Tell Rider "Right away, $name."
- Ask Rider "Who made the bike?" as $maker
`;

/** Only a guard against a hang: on a slow processor, shared with the other tests, the model reads two tokens a second. */
const PATIENCE = 600_000;

let site: Site;
let browser: Browser;

beforeAll(async () => {
  const [{ path, bytes }, project] = await Promise.all([testModelFile(), installedProject()]);
  const routes = {
    "/": PAGE,
    "/bike-shop.pb": SHOP,
    "/model.gguf": (_, response) => createReadStream(path).pipe(response.writeHead(200, { "content-length": bytes })),
  };
  [site, browser] = await Promise.all([serve({ routes, folder: join(project, "node_modules") }), launchBrowser()]);
}, PATIENCE);
afterAll(() => Promise.all([browser?.close(), site?.close()]));

// `npm run eval -- embed` plays a whole visit.
test("a real model speaks in the embed, its words survive a reload, and it reads a reply with its adapter", {
  timeout: PATIENCE,
}, async () => {
  const page = await browser.newPage();
  const messages = async (count) => {
    const stop = () => page.evaluate(() => document.querySelector("pb-room").room?.state.stop?.message);
    await vi.waitUntil(async () => (await stop()) || (await said(page)).length >= count, {
      timeout: PATIENCE,
      interval: 500,
    });
    expect(await stop()).toBeUndefined();
    return said(page);
  };
  const room = (read) => page.evaluate(`(${read})(document.querySelector("pb-room").room)`);

  await page.goto(site.url);
  await messages(3);
  await room((room) => room.settled());
  const opening = await said(page);
  expect(opening).toEqual([
    expect.stringMatching(/welcome.*shop/i),
    expect.stringMatching(/^I'm Desk, .*(bi(cycle|ke)|shop|desk)/i),
    "Could you give me your name?",
  ]);
  const usage = await room((room) => room.state.usage);
  // The welcome and the question need no model.
  expect(usage.calls).toBe(1);
  expect(usage.inputTokens).toBeLessThan(290);

  await page.reload();
  expect(await messages(3)).toEqual(opening);

  await page.locator("textarea:enabled").fill("It's Noor Haddad, and please be quick, my train leaves soon.");
  await page.locator("textarea").press("Enter");
  expect((await messages(6)).at(-2)).toBe("Right away, Noor Haddad.");
  // Worked examples alone would be more than this.
  const tokensRead = ({ inputTokens, cachedTokens = 0 }) => inputTokens - cachedTokens;
  expect(tokensRead(await room((room) => room.state.usage)) - tokensRead(usage)).toBeLessThan(250);
  expect(site.requests.filter((path) => path === "/model.gguf")).toHaveLength(1);

  // The model has these characters only in pieces.
  await room((room) =>
    room
      .seat()
      .send("It was made by 魏翔")
      .then(() => room.settled()),
  );
  expect(await room((room) => room.state.stop?.message)).toBeUndefined();
  // It may be taken, or offered for a yes.
  expect(await room((room) => room.seat().values.maker ?? room.seat().requests[0].question)).toContain("魏翔");
});
