import { text } from "node:stream/consumers";
import { mcpServers } from "playbook-rooms/mcp";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../support/browser.js";
import { deferred, open } from "../support/rooms.js";

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "box", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "wait", inputSchema: { type: "object" } }] }),
  "tools/call": () => ({ content: [{ type: "text", text: "Done" }] }),
};

/** A room with the least MCP server. `before` may hold a request up, or give a status to answer it with. */
async function roomWithBox(options, before = (_method) => undefined) {
  const route = async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(await text(request));
    const status = id === undefined ? 202 : await before(method);
    if (status) return response.writeHead(status).end();
    response
      .writeHead(200, { "Content-Type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method](params) }));
  };
  const site = await serve({ routes: { "/mcp": route } });
  const mcp = mcpServers({ Box: { url: `${site.url}/mcp`, ...options } });
  onTestFinished(() => mcp.close().then(site.close));
  const room = await open("# Box:MCP", { mcp });
  return { mcp, room, call: () => room.delegate("Wait", { to: "Box.wait", input: {} }) };
}

test.each([Infinity, 2 ** 32, 20_000.5])("a `timeout` of %d is a long wait, and no fault", async (timeout) => {
  const { call } = await roomWithBox({ timeout });
  expect(await call()).toBe("Done");
});

test("connections are opened as calls need them, so their number may be unbounded", async () => {
  const together = deferred();
  const methods = [];
  const count = (name) => methods.filter((method) => method === name).length;
  const { call } = await roomWithBox({ connections: Infinity }, (method) => {
    methods.push(method);
    if (count("tools/call") === 3) together.resolve();
    return method === "tools/call" ? together.promise : undefined;
  });
  expect(await Promise.all([call(), call(), call()])).toEqual(["Done", "Done", "Done"]);
  await call();
  expect(count("initialize")).toBe(3);
});

test("a failure to list the tools again does not cut off a call that is under way", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const [began, finish] = [deferred(), deferred()];
  let busy = false;
  const { mcp, room, call } = await roomWithBox({}, (method) => {
    if (method !== "tools/call") return busy ? 503 : undefined;
    busy = true;
    began.resolve();
    return finish.promise;
  });
  const outcome = call().catch(({ message }) => message);
  await began.promise;
  vi.setSystemTime(Date.now() + 60_000);
  await expect(mcp.toolsOf(room.agents.find(({ name }) => name === "Box"))).rejects.toThrow("503");
  busy = false;
  finish.resolve();
  expect(await outcome).toBe("Done");
});
