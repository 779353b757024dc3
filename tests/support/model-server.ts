// A scripted stand-in for an OpenAI-compatible server, on loopback. It is not a model: tests say what it answers.
//
//   const server = await startModelServer(["Hello.", { toolCalls: [{ name: "refund", arguments: { amount: 5 } }] }]);
//   const gate = hold();
//   server.script(["Half ", gate, "and the rest."]);   // await gate.reached, look around, then gate.release()
//   openaiModel({ baseURL: server.baseURL, model: "scripted" });
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface RecordedRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: { role: string; content: string }[]; [field: string]: unknown };
  /** Resolves when the reply has ended or the client has hung up. */
  closed: Promise<void>;
}

export interface Hold {
  /** Resolves when everything before it has been written. */
  reached: Promise<void>;
  release(): void;
  wait(): Promise<void>;
}

/** Breaks the connection at this point of a stream. */
export const CUT = Symbol("cut");

type Pause = Hold | typeof CUT;

export type Reply =
  /** Streamed word by word. */
  | string
  /** Streamed piece by piece. */
  | (string | Pause)[]
  | { text?: string; toolCalls: { name: string; arguments?: object | string }[] }
  /** Exactly these events and no ending. An object is sent as a `data:` event, a string or bytes as they are. */
  | { events: (object | string | Pause)[]; headers?: Record<string, string> }
  /** No stream. An object is sent as JSON. */
  | { status: number; body?: object | string; headers?: Record<string, string> };

export type Responder = (request: RecordedRequest) => Reply | Promise<Reply>;

export interface ModelServer {
  /** Ends in `/v1`. */
  baseURL: string;
  requests: RecordedRequest[];
  /** Queues replies, one for each request. */
  script(...replies: (Reply | Responder)[]): void;
  close(): Promise<void>;
}

export const DONE = "data: [DONE]\n\n";

export function chunk(delta: object, finishReason: string | null = null): object {
  return { object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason: finishReason }] };
}

/** Stops a stream where it stands, until released. */
export function hold(): Hold {
  let arrive = (): void => {};
  let release = (): void => {};
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  return {
    reached,
    release,
    wait() {
      arrive();
      return released;
    },
  };
}

/** Takes a queue of replies, or a function that answers whenever the queue is empty. */
export async function startModelServer(
  replies: (Reply | Responder)[] | Responder = [],
  { cors = true, allowHeaders = "authorization, content-type", adapters = [] } = {},
): Promise<ModelServer> {
  const queue = Array.isArray(replies) ? [...replies] : [];
  const otherwise: Reply | Responder = Array.isArray(replies)
    ? { status: 400, body: { error: { message: "The scripted server has no reply left." } } }
    : replies;
  const requests: RecordedRequest[] = [];

  const server = createServer(async (incoming, response) => {
    if (cors) {
      response.setHeader("access-control-allow-origin", "*");
      response.setHeader("access-control-allow-headers", allowHeaders);
      response.setHeader("access-control-expose-headers", "retry-after, retry-after-ms");
    }
    if (incoming.url === "/lora-adapters") return send(response, { status: 200, body: adapters });
    if (incoming.method !== "POST") return void response.writeHead(incoming.method === "OPTIONS" ? 204 : 404).end();
    const closed = new Promise<void>((resolve) => response.on("close", resolve));
    const body = (await json(incoming).catch(() => undefined)) as RecordedRequest["body"] | undefined;
    if (!body) return void response.writeHead(400).end();
    const request = { path: incoming.url ?? "", headers: incoming.headers, body, closed };
    requests.push(request);
    const next = queue.shift() ?? otherwise;
    await send(response, typeof next === "function" ? await next(request) : next);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));

  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    script: (...more) => void queue.push(...more),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function send(response: ServerResponse, reply: Reply): Promise<void> {
  if (typeof reply === "string") return send(response, reply.split(/(?<=\s)/));
  if (Array.isArray(reply)) {
    const events = reply.map((piece) => (typeof piece === "string" ? chunk({ content: piece }) : piece));
    return send(response, { events: [...events, ...ending("stop")] });
  }
  if ("toolCalls" in reply) {
    const calls = reply.toolCalls.map(({ name, arguments: input = {} }, index) => {
      const call = { name, arguments: typeof input === "string" ? input : JSON.stringify(input) };
      return chunk({ tool_calls: [{ index, id: `call_${index}`, type: "function", function: call }] });
    });
    return send(response, { events: [chunk({ content: reply.text ?? null }), ...calls, ...ending("tool_calls")] });
  }
  if ("status" in reply) {
    const { status, body = "", headers } = reply;
    const type = typeof body === "string" ? "text/plain" : "application/json";
    response.writeHead(status, { "content-type": type, ...headers });
    return void response.end(typeof body === "string" ? body : JSON.stringify(body));
  }

  response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers }).flushHeaders();
  for (const event of reply.events) {
    if (event === CUT) return void response.socket?.end();
    if (typeof event === "object" && "wait" in event) {
      await event.wait();
    } else {
      const raw = typeof event === "string" || event instanceof Uint8Array;
      await new Promise((resolve) => response.write(raw ? event : `data: ${JSON.stringify(event)}\n\n`, resolve));
    }
  }
  response.end();
}

function ending(finishReason: string): (object | string)[] {
  return [chunk({}, finishReason), { choices: [], usage: { prompt_tokens: 20, completion_tokens: 5 } }, DONE];
}
