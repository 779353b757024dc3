import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "playbook-rooms";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type DemoServer, serveDemo } from "../../scripts/demo-server.js";
import { launchBrowser } from "../support/browser.js";
import { startModelServer } from "../support/model-server.js";
import { eventually, said } from "./stage.js";

let demo: DemoServer;
let browser: Browser;

beforeAll(async () => {
  const path = join(process.env.TEST_RUN_FOLDER, "placeholder.gguf");
  writeFileSync(path, "No model.");
  const model = { path, name: "Placeholder", bytes: 9 };
  [demo, browser] = await Promise.all([
    serveDemo(model, 0, join(process.env.TEST_RUN_FOLDER, "demo")),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser?.close(), demo?.close()]));

test.each(readdirSync("demo/examples"))("%s parses without a warning", (file) => {
  expect(parse(readFileSync(join("demo/examples", file))).diagnostics).toEqual([]);
});

test("two people order lunch across a reload, with the running step lit, and start over", async () => {
  const page = await browser.newPage();
  await page.goto(`${demo.url}#lunch-order`);
  const [mina, leo] = [page.locator("pb-room[as=Mina]"), page.locator("pb-room[as=Leo]")];
  const lit = () => page.locator("[aria-current=step]").allInnerTexts();
  await eventually(lit).toEqual([expect.stringContaining("Ask Mina")]);
  await mina.getByRole("button", { name: "soup" }).click();
  await eventually(lit).toEqual([expect.stringContaining("Ask Leo")]);
  await page.reload();
  await eventually(() => said(leo)).toContain("Mina is having soup. And you?");
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  expect(await page.evaluate(async () => (await axe.run()).violations.map(({ id }) => id))).toEqual([]);
  await leo.locator("textarea").pressSequentially("a wrap\n");
  await eventually(() => said(mina)).toContain("Ordered: soup and a wrap. That comes to 18 euros.");
  await page.getByRole("button", { name: "Start over" }).click();
  await eventually(() => said(mina)).toEqual(["What would you like for lunch?"]);
});

test("takes its model from its own, isolated origin, or from an endpoint whose key it does not keep", async () => {
  const server = await startModelServer(["Welcome.", "Ready?"]);
  const page = await browser.newPage();
  await page.goto(demo.url);
  const tomas = page.locator("pb-room[as=Tomas]");
  expect(await tomas.getByRole("alert").innerText()).toContain("/models/placeholder.gguf is not a GGUF model");
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  await page.getByRole("button", { name: "Placeholder" }).click();
  await page.getByLabel("Endpoint").fill(server.baseURL);
  await page.getByLabel("Model", { exact: true }).fill("scripted");
  await page.getByLabel("Key").pressSequentially("sk-secret\n");
  await eventually(() => said(tomas)).toEqual(["Welcome.", "Ready?"]);
  expect(server.requests[0].headers.authorization).toBe("Bearer sk-secret");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]))).not.toContain("sk-");
  await server.close();
});
