import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { bundle, launchBrowser, serve } from "../support/browser.js";

/** Starts one browser for the file. Gives a function that makes a fresh profile, whose tabs must raise no error. */
export function useProfiles() {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  let site: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    const html = '<!doctype html><script type="module" src="/bundle.js"></script>';
    site = await serve({ routes: { ...(await bundle("tests/storage/page.ts")), "/": html } });
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  return async ({ webLocks = true } = {}) => {
    const context = await browser.newContext();
    const errors: Error[] = [];
    context.on("weberror", (error) => errors.push(error.error()));
    if (!webLocks) await context.addInitScript("delete Navigator.prototype.locks; delete Crypto.prototype.randomUUID");
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    return async function openTab() {
      const page = await context.newPage();
      await page.goto(site.url);
      return page;
    };
  };
}
