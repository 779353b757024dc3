import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundle, launchBrowser, type Site, serve } from "../support/browser.js";
import { examplesIn } from "../support/docs.js";
import { tinyModel } from "./tiny-model.js";

let browser: Browser;
let site: Site;
let gguf: Buffer;

beforeAll(async () => {
  gguf = await tinyModel();
  const routes = {
    ...(await bundle("tests/local/page.ts")),
    "/": '<!doctype html><script type="module" src="/bundle.js"></script>',
    "/tiny.gguf": gguf,
  };
  [browser, site] = await Promise.all([launchBrowser(), serve({ routes })]);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));

/** Each page has a profile of its own, and is not cross-origin isolated. */
async function open({ onTestFinished }, setUp = () => {}) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.addInitScript(setUp);
  site.requests.length = 0;
  await page.goto(site.url);
  return page;
}

const requestsFor = (part) => site.requests.filter((path) => path.includes(part)).length;

test("no model loads until first use; then progress is reported, and a reload reads the cache", async (context) => {
  const page = await open(context);
  await page.evaluate(() => void localModel({ url: "/tiny.gguf" }));
  expect(requestsFor("wllama") + requestsFor("tiny")).toBe(0);

  const use = () =>
    page.evaluate(async () => {
      const model = localModel({ url: "/tiny.gguf" });
      const progress = [];
      model.onProgress(({ phase, loaded, total }) => progress.push(`${phase} ${loaded}/${total}`));
      model.onProgress(() => progress.push("unsubscribed"))();
      return { text: (await say(model, "Hi")).text, progress };
    });
  const all = `${gguf.length}/${gguf.length}`;
  const loading = [`loading ${all}`, `ready ${all}`];
  expect(await use()).toEqual({
    text: "aaa",
    progress: [`downloading 0/${gguf.length}`, `downloading ${all}`, ...loading],
  });
  await page.reload();
  expect(await use()).toEqual({ text: "aaa", progress: loading });
  expect(requestsFor("tiny")).toBe(1);
});

test("calls of the local model take turns, and cancelling a running or a waiting one leaves the others alone", async (context) => {
  const page = await open(context);
  const result = await page.evaluate(async () => {
    const model = localModel({ url: "/tiny.gguf" });
    const [running, waiting] = [new AbortController(), new AbortController()];
    let order = "";
    const stopBoth = () => [running, waiting].map((controller) => controller.abort());
    const calls = [
      failure(say(model, "1", 3000, { signal: running.signal, onDelta: stopBoth })),
      say(model, "2", 3, { onDelta: () => (order += "2") }),
      failure(say(model, "3", 3, { signal: waiting.signal, onDelta: () => (order += "3") })),
      say(model, "4", 3, { onDelta: () => (order += "4") }),
    ];
    return { outcomes: (await Promise.all(calls)).map(({ name, text }) => name ?? text), order };
  });
  expect(result).toEqual({ outcomes: ["AbortError", "aaa", "AbortError", "aaa"], order: "222444" });
});

test("prompts that alternate are each read only once", async (context) => {
  const page = await open(context);
  const uncached = await page.evaluate(async () => {
    const model = localModel({ url: "/tiny.gguf" });
    const counts = [];
    for (const ending of ["1", "2"]) {
      for (const letter of "bcdefg") {
        const { usage } = await say(model, letter.repeat(300) + ending);
        counts.push(usage.inputTokens - usage.cachedTokens);
      }
    }
    return counts;
  });
  expect(Math.min(...uncached.slice(0, 6))).toBeGreaterThan(300);
  expect(Math.max(...uncached.slice(6))).toBeLessThan(20);
});

test("old history is left out to fit the context, and a prompt that cannot fit says so", async (context) => {
  const page = await open(context);
  const { chat, write, tooLong, after } = await page.evaluate(async () => {
    const model = localModel({ url: "/tiny.gguf", contextTokens: 512 });
    const lines = Array.from({ length: 41 }, (_, i) => ({
      from: i % 2 ? "Host" : "Ana",
      text: `Line ${i}. `.repeat(8),
    }));
    const messages = lines.map(({ from, text }) => ({ role: from === "Ana" ? "user" : "assistant", content: text }));
    const agent = { name: "Host", displayName: "Host", description: "" };
    const promptContext = { agent, others: [], guidance: [], variables: {}, history: lines };
    return {
      chat: await model.chat({ messages, maxTokens: 3 }, {}),
      write: await model.write({ promptContext, purpose: "reply", instruction: "", to: [] }, {}),
      tooLong: await failure(say(model, "b".repeat(2000))),
      after: await say(model, "Hi"),
    };
  });
  expect([chat.text, write.text.slice(0, 3), after.text]).toEqual(["aaa", "aaa", "aaa"]);
  expect(tooLong).toMatchObject({ code: "context-overflow", message: expect.stringContaining("contextTokens") });
});

test("only the default model asks for the adapter, and a page that does not serve it is told so", async (context) => {
  const path = Object.keys(site.routes).find((route) => route.includes("reading-adapter"));
  const adapter = site.routes[path];
  context.onTestFinished(() => void Object.assign(site.routes, { [path]: adapter }));
  Object.assign(site.routes, { [path]: undefined, "/base.gguf": await tinyModel("Smollm2 360M 8k Lc100K Mix1 Ep2") });
  const page = await open(context);
  const load = (url) => page.evaluate((url) => failure(localModel({ url }).load()), url);
  expect(await load("/tiny.gguf")).toBe("no failure");
  expect(await load("/base.gguf")).toMatchObject({
    code: "model-load",
    message: expect.stringMatching(/adapter is not at .*reading-adapter/),
  });
});

const cut = (_, response) =>
  response.writeHead(200, { "content-length": gguf.length }).write(gguf.subarray(0, 2000), () => response.destroy());

test.for([
  ["a 404", () => undefined, "model-download", /bad\.gguf could not be downloaded.*404/],
  ["a web page", () => "<!doctype html><title>App</title>", "not-a-model", /bad\.gguf is a web page/],
  ["an empty file", () => "", "not-a-model", /bad\.gguf is not a GGUF/],
  ["a cut download", () => cut, "model-download", /bad\.gguf could not be downloaded/],
])("%s in a model's place is named, is not cached, and can be put right", async ([, route, code, message], context) => {
  site.routes["/bad.gguf"] = route();
  const page = await open(context);
  const error = await page.evaluate(() => {
    window.model = localModel({ url: "/bad.gguf?key=secret" });
    return failure(model.load());
  });
  expect(error).toMatchObject({ name: "ModelError", code, message: expect.stringMatching(message) });
  expect(error.message).not.toContain("secret");
  expect(await page.evaluate(() => cachedFiles())).toBe(0);

  site.routes["/bad.gguf"] = gguf;
  expect((await page.evaluate(() => say(model, "Hi"))).text).toBe("aaa");
});

const sized = (bytes) => (_, response) => response.writeHead(200, { "content-length": bytes.length }).end(bytes);

test("a model that fails to load stays in the cache until its address has another file", async (context) => {
  site.routes["/bad.gguf"] = sized(gguf.subarray(0, 2000));
  const page = await open(context);
  const error = await page.evaluate(() => failure(localModel({ url: "/bad.gguf" }).load()));
  expect(error).toMatchObject({ code: "model-load", message: expect.stringMatching(/bad\.gguf could not be loaded/) });
  expect(await page.evaluate(() => cachedFiles())).toBe(1);
  site.routes["/bad.gguf"] = sized(gguf);
  expect((await page.evaluate(() => say(localModel({ url: "/bad.gguf" }), "Hi"))).text).toBe("aaa");
});

test.for(["worker-src 'none'", "script-src 'self' blob:"])(
  "under the policy %s the engine is blamed, and the model stays",
  async (policy, context) => {
    const page = await open(context);
    const error = await page.evaluate((content) => {
      const meta = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content });
      document.head.append(meta);
      return failure(localModel({ url: "/tiny.gguf" }).load());
    }, policy);
    expect(error.message).toMatch(/engine could not start.*Content-Security-Policy/s);
    expect(await page.evaluate(() => cachedFiles())).toBe(1);
  },
);

test("a browser whose pages cannot write files still downloads a model only once", async (context) => {
  const page = await open(context, () => delete FileSystemFileHandle.prototype.createWritable);
  await page.evaluate(() => localModel({ url: "/tiny.gguf" }).load());
  await page.reload();
  expect((await page.evaluate(() => say(localModel({ url: "/tiny.gguf" }), "Hi"))).text).toBe("aaa");
  expect(requestsFor("tiny")).toBe(1);
});

test("a missing engine is named, and does not cost the cached model", async (context) => {
  const page = await open(context);
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  const error = await page.evaluate(() => failure(localModel({ url: "/tiny.gguf" }).load()));
  expect(error.message).toMatch(/engine is not at .*\.wasm/);
  expect(await page.evaluate(() => cachedFiles())).toBe(1);
});

test("the local model runs without OPFS, from a file, and again after it was closed", async (context) => {
  const page = await open(context, () => delete Navigator.prototype.storage);
  const result = await page.evaluate(async () => {
    const fromFile = localModel({ file: await (await fetch("/tiny.gguf")).blob() });
    const interrupted = await failure(say(fromFile, "Hi", 3000, { onDelta: () => void fromFile.close() }));
    const replies = [await say(localModel({ url: "/tiny.gguf" }), "Hi"), await say(fromFile, "Hi")];
    return [typeof navigator.storage, interrupted.code, ...replies.map(({ text }) => text)];
  });
  expect(result).toEqual(["undefined", "model-closed", "aaa", "aaa"]);
});

test("a browser without JSPI gets the engine's other build from the page's own site", async (context) => {
  const page = await open(context, () => {
    delete WebAssembly.Suspending;
    delete WebAssembly.promising;
  });
  const urls = [];
  await page.context().route(/^https:/, (route) => urls.push(route.request().url()) && route.abort());
  expect((await page.evaluate(() => say(localModel({ url: "/tiny.gguf" }), "Hi"))).text).toBe("aaa");
  expect(urls).toEqual([]);
});

test("where WebGPU is offered and then fails, the model runs on the processor; `gpu: false` never asks", async (context) => {
  const page = await open(context, () => {
    window.asked = 0;
    const requestAdapter = async () => ({ features: new Set(++window.asked && ["shader-f16"]) });
    Object.defineProperty(navigator, "gpu", { value: { requestAdapter } });
  });
  const use = (gpu) =>
    page.evaluate(async (gpu) => [(await say(localModel({ url: "/tiny.gguf", gpu }), "Hi")).text, asked], gpu);
  expect(await use(false)).toEqual(["aaa", 0]);
  await page.evaluate(() => {
    const Real = Worker;
    window.Worker = class {
      constructor() {
        window.Worker = Real;
        throw new Error("The GPU is lost.");
      }
    };
  });
  expect(await use(true)).toEqual(["aaa", 1]);
});

test("what was read while a person typed is not read again", async (context) => {
  const page = await open(context);
  const { inputTokens, cachedTokens } = await page.evaluate(async () => {
    const model = localModel({ url: "/tiny.gguf" });
    model.prepare("Why?");
    await model.load();
    const promptContext = { agent: { name: "Host" }, others: [], variables: {}, history: [] };
    const job = { promptContext, from: { name: "Ana" }, messages: ["Hm"], asked: [], values: [], playbooks: [] };
    return (await model.understand({ ...job, question: "Why?", today: "2027-01-04" }, {})).usage;
  });
  expect(cachedTokens / inputTokens).toBeGreaterThan(0.9);
});

test("the manual's example of a local model runs", async (context) => {
  const { code } = examplesIn("docs/local-model.md").find(({ language }) => language === "ts");
  site.routes["/models/small.gguf"] = gguf;
  const page = await open(context);
  await page.evaluate(`(async () => { ${code.replace(/^import .*/, "")} })()`);
  expect(await page.title()).toBe("ready: 100%");
});
