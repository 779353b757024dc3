import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { bundle, launchBrowser, serve } from "../support/browser.js";

const FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";

test("in a page under a strict policy, Python loads on first use from the page's own site and survives a reload", async () => {
  const routes = await bundle("tests/python/page.ts");
  routes["/"] = (_, response) =>
    response
      .writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": POLICY })
      .end("<title>Test</title>");
  for (const file of FILES) {
    const type =
      { mjs: "text/javascript", wasm: "application/wasm" }[file.split(".").at(-1)] ?? "application/octet-stream";
    routes[`/pyodide/${file}`] = (_, response) =>
      response.writeHead(200, { "Content-Type": type }).end(readFileSync(`node_modules/pyodide/${file}`));
  }
  const [site, browser] = await Promise.all([serve({ routes }), launchBrowser()]);
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  const reloadAndSay = async (text, id = "sum") => {
    await page.goto(site.url);
    return page.evaluate(`import("/bundle.js").then(({ say }) => say("${id}", "${text}"))`);
  };

  expect(await reloadAndSay("")).toEqual(["Ready?"]);
  expect(site.requests.filter((path) => path.includes("pyodide"))).toEqual([]);
  expect(await reloadAndSay("yes")).toEqual(["Ready?", "yes", "How many more?"]);
  expect(await reloadAndSay("2")).toEqual(["Ready?", "yes", "How many more?", "2", "42"]);

  delete site.routes["/pyodide/pyodide.asm.wasm"];
  await reloadAndSay("", "other");
  expect(await reloadAndSay("yes", "other")).toContain("Python could not start");
});
