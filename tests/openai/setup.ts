import { type OpenAIModelOptions, openaiModel } from "playbook-rooms/openai";
import { manualClock } from "playbook-rooms/testing";
import { onTestFinished } from "vitest";
import { startModelServer } from "../support/model-server.js";

export const HELLO = { messages: [{ role: "user" as const, content: "Hello" }] };
export const REFUND = { name: "refund", description: "Pays money back.", parameters: { type: "object" } };
export const WITH_TOOLS = { ...HELLO, tools: [REFUND] };

export function refusal(message: string, fields = {}, status = 400) {
  return { status, body: { error: { message, ...fields } } };
}

export async function setUp(replies: Parameters<typeof startModelServer>[0], options: OpenAIModelOptions = {}) {
  const server = await startModelServer(replies);
  onTestFinished(server.close);
  const clock = observedClock();
  const warnings: string[] = [];
  const deltas: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  const model = openaiModel({ baseURL: server.baseURL, model: "scripted", clock, onWarning, ...options });
  const chat = (request = HELLO, call = {}) => model.chat(request, { onDelta: (text) => deltas.push(text), ...call });
  const bodies = () => server.requests.map((request) => request.body);
  return { server, clock, warnings, deltas, chat, bodies };
}

/** `waits()` says how far off the latest timer is, if any is left. */
function observedClock() {
  const clock = manualClock("2030-01-01T00:00:00Z");
  const { at } = clock;
  let due = 0;
  return Object.assign(clock, {
    at(time: number, callback: () => void) {
      due = time;
      return at(time, callback);
    },
    waits: () => (clock.pending > 0 ? [due - clock.now()] : []),
  });
}
