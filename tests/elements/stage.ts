import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { bundle, launchBrowser, serve } from "../support/browser.js";

/** A browser and a site for one test file. Any uncaught error in a page fails the test. */
export function useBrowser(flags = []) {
  let browser: Browser;
  let contexts = [];
  let errors = [];
  let pages = 0;
  const stage = {
    site: undefined,
    /** Opens a page with this body, in a profile of its own. */
    async open(body, { headers = {}, host = "127.0.0.1", ...options } = {}) {
      const path = `/page-${pages++}`;
      const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
        <script type="module" src="/bundle.js"></script><main><h1>Test</h1>${body}</main>`;
      stage.site.routes[path] = (_, response) =>
        response.writeHead(200, { "content-type": "text/html", ...headers }).end(html);
      const context = await browser.newContext({ reducedMotion: "reduce", ...options });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().stack));
      const page = await context.newPage();
      await page.goto(stage.site.url.replace("127.0.0.1", host) + path);
      return page;
    },
    /** A `<pb-room>` on a staged room; in the page they are `element` and `room`. */
    async staged(attributes = 'as="Ana"', options = {}) {
      const page = await stage.open(`<pb-room ${attributes}></pb-room>`, options);
      await page.evaluate(() => {
        window.element = document.querySelector("pb-room");
        window.room = element.room = stagedRoom();
        return painted();
      });
      return page;
    },
  };
  beforeAll(async () => {
    [browser, stage.site] = await Promise.all([
      launchBrowser(flags),
      bundle("tests/elements/page.ts").then((routes) => serve({ routes })),
    ]);
  });
  afterEach(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    const uncaught = errors;
    [contexts, errors] = [[], []];
    expect(uncaught).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), stage.site?.close()]));
  return stage;
}

/** Retries an assertion on the page until it holds. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** The finished messages that an element shows. */
export const said = (scope) => scope.locator("[role=log] [part~=bubble]").allInnerTexts();

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** Presses a button as a person without a mouse does. */
export const press = (scope, name) => button(scope, name).press("Enter");

/** What axe finds on the page as it is, in light and in dark. */
export async function violations(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  const found = [];
  for (const scheme of ["dark", "light"]) {
    await page.evaluate((value) => document.documentElement.style.setProperty("color-scheme", value), scheme);
    const { violations } = await page.evaluate(() => axe.run());
    found.push(...violations.map(({ id, nodes }) => [scheme, id, nodes.map(({ html }) => html)]));
  }
  return found;
}

/** The file that an action downloads. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
