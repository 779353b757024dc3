import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { bundle, launchBrowser, serve } from "../support/browser.js";
import { CUT, startModelServer } from "../support/model-server.js";
import { HELLO } from "./setup.js";

let browser: Awaited<ReturnType<typeof launchBrowser>>;
let site: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => {
  site = await serve({ routes: await bundle("src/adapters/openai/index.ts") });
  browser = await launchBrowser();
});
afterAll(async () => {
  await browser?.close();
  await site?.close();
});

/** The reply's text, or the error's fields. */
async function chatInPage(options) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(site.url);
  return page.evaluate(`import("/bundle.js")
    .then(({ openaiModel }) => openaiModel(${JSON.stringify(options)}).chat(${JSON.stringify(HELLO)}, {}))
    .then((reply) => reply.text, (error) => ({ ...error, message: error.message }))`);
}

async function elsewhere(replies, options) {
  const server = await startModelServer(replies, options);
  onTestFinished(server.close);
  return { baseURL: server.baseURL, apiKey: "key" };
}

test("a server that allows only authorization and content-type is enough", async () => {
  const replies = ["Hello there.", ["Hello", CUT], { status: 429, headers: { "retry-after": "2" } }];
  const options = await elsewhere(replies, { allowHeaders: "authorization, content-type" });
  expect(await chatInPage(options)).toBe("Hello there.");
  expect(await chatInPage(options)).toMatchObject({ code: "cut-off" });
  expect(await chatInPage(options)).toMatchObject({ code: "rate-limited", retryAfterMs: 2000 });
});

test("a CORS refusal names the origin to allow", async () => {
  const error = await chatInPage(await elsewhere(["Unheard."], { cors: false }));
  expect(error.message).toContain(`allows requests from ${site.url} (CORS)`);
});

test("a relative baseURL is resolved against the page, and a page in its place is named", async () => {
  site.routes["/api/chat/completions"] = (_request, response) =>
    response.end(JSON.stringify({ choices: [{ message: { content: "Near." } }] }));
  site.routes["/v1/chat/completions"] = "<!doctype html><title>App</title>";
  expect(await chatInPage({ baseURL: "api" })).toBe("Near.");
  expect((await chatInPage({ baseURL: "/v1" })).message).toContain(`a web page at ${site.url}/v1/chat/completions`);
});

test("the browser's cache is bypassed for the page's own origin, and not for another, where that repeats preflights", async () => {
  const server = await startModelServer(["Far."]);
  onTestFinished(server.close);
  site.routes["/own/chat/completions"] = ({ headers }, response) =>
    response.end(JSON.stringify({ choices: [{ message: { content: headers["cache-control"] } }] }));
  expect(await chatInPage({ baseURL: "/own" })).toBe("no-cache");
  expect(await chatInPage({ baseURL: server.baseURL })).toBe("Far.");
  expect(server.requests[0].headers["cache-control"]).toBeUndefined();
});
