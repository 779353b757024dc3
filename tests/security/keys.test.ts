import { inspect } from "node:util";
import { exportSeat, exportSession, importSession, memoryStore } from "playbook-rooms";
import { openaiModel } from "playbook-rooms/openai";
import { manualClock } from "playbook-rooms/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { startModelServer } from "../support/model-server.js";
import { hostSteps, open, run, until } from "../support/rooms.js";

const KEY = "sk-Zq7Lw2Xv9Rt4Kp1Mn8Bc";
const PIECE = KEY.slice(5, 15);
const echo = (status) => (request) => ({
  status,
  body: { error: { message: `Refused ${request.path} with ${JSON.stringify(request.headers)}` } },
});
const inStream = ({ headers }) => ({ events: [{ error: { message: `No use: ${headers.authorization}` } }] });
const refusing = () => {
  throw new Error(`The token ${KEY} has expired`);
};

test.each([
  ["is refused and quoted", echo(401), () => ({ apiKey: KEY })],
  ["is quoted in a failure that is retried", echo(500), () => ({ apiKey: KEY })],
  ["is quoted inside a stream", inStream, () => ({ apiKey: async () => KEY })],
  ["is in a header", echo(400), () => ({ headers: { "api-key": KEY } })],
  ["is in the address", echo(400), (baseURL) => ({ baseURL: `${baseURL}?key=${KEY}` })],
  ["is quoted to the fallback too", echo(400), () => ({ apiKey: KEY, fallback: "other" })],
  ["cannot be sent", echo(400), () => ({ apiKey: `${KEY}\nÿ€` })],
  ["is in the error of the function that fetches it", echo(400), () => ({ apiKey: refusing })],
])("a key that %s reaches no journal, export, state, error or log", async (_name, reply, optionsFor) => {
  const server = await startModelServer(reply);
  onTestFinished(server.close);
  const logs = ["log", "warn", "error"].map((level) => vi.spyOn(console, level));
  onTestFinished(() => void vi.restoreAllMocks());
  const [store, clock, seen] = [memoryStore(), manualClock(), []];
  const onWarning = (warning) => seen.push(warning);
  const model = openaiModel({ baseURL: server.baseURL, model: "scripted", onWarning, ...optionsFor(server.baseURL) });
  const room = await open(hostSteps("- Greet Ana"), { id: "s", store, clock, model });
  room.on("change", () => {
    seen.push(room.state);
    queueMicrotask(() => clock.advance(10_000));
  });
  await room.start();
  await until(room, ({ status }) => status === "failed");
  seen.push(await model.chat({ messages: [{ role: "user", content: "Hi" }] }, {}).catch((error) => error));
  seen.push(
    await exportSession(store, "s"),
    await exportSeat(store, "s", "Ana"),
    ...logs.map(({ mock }) => mock.calls),
  );

  const everything = inspect(seen, { depth: null, maxStringLength: null, maxArrayLength: null });
  expect(everything).toContain(room.state.stop.code);
  expect(everything).not.toContain(PIECE);
});

test("a seat's export holds its messages alone, and is no session to import", async () => {
  const store = memoryStore();
  const steps = '- $pin = "4711"\n- Say("Ana", "For Ana")\n- Say("Ben", "For Ben")';
  const room = await run(`# Ben:Human\nphone: "555 0100"\n${hostSteps(steps)}`, { id: "s", store });
  const file = await exportSeat(store, "s", "ana");
  const { messages } = room.seat("Ana");
  expect(JSON.parse(file)).toEqual({ kind: "playbook-rooms transcript", format: 1, id: "s", seat: "Ana", messages });
  expect(messages).toHaveLength(1);
  await expect(importSession(store, file)).rejects.toThrow("not an exported session");
  for (const nobody of ["Host", "Cleo", undefined]) await expect(exportSeat(store, "s", nobody)).rejects.toThrow("Ben");
});
