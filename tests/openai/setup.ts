import { type OpenAIModelOptions, openaiModel } from "playbook-rooms/openai";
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
  const clock = manualClock();
  const warnings: string[] = [];
  const deltas: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  const model = openaiModel({ baseURL: server.baseURL, model: "scripted", clock, onWarning, ...options });
  const chat = (request = HELLO, call = {}) => model.chat(request, { onDelta: (text) => deltas.push(text), ...call });
  const bodies = () => server.requests.map((request) => request.body);
  return { server, clock, warnings, deltas, chat, bodies };
}

function manualClock() {
  let now = Date.UTC(2030, 0, 1);
  const timers = new Set<{ time: number; callback: () => void }>();
  return {
    now: () => now,
    at(time: number, callback: () => void) {
      const timer = { time, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** How far off each timer is. */
    waits: () => [...timers].map((timer) => timer.time - now),
    advance(ms: number) {
      now += ms;
      for (const timer of [...timers]) if (timer.time <= now && timers.delete(timer)) timer.callback();
    },
  };
}
