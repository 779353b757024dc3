/** A page cannot keep a secret, so it posts its model requests here, and this server adds the key. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";

export interface ProxyConfig {
  /** The model server's base URL. Nothing is sent anywhere else. */
  upstream: string;
  apiKey: string;
  /** The page's origin. */
  origin: string;
  /** The models that the page may ask for. */
  models: string[];
}

const ROUTES = ["/chat/completions", "/responses"];
const PASSED_BACK = ["content-type", "retry-after", "retry-after-ms"];
const MAX_BODY_BYTES = 4_000_000;

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function createProxy({ upstream, apiKey, origin, models }: ProxyConfig): Server {
  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // CORS only hides a reply from other sites. This keeps them from spending the key.
    if (request.headers.origin !== origin) throw new Refusal(403, `This proxy serves only pages of ${origin}.`);
    response.setHeader("access-control-allow-origin", origin);
    response.setHeader("access-control-allow-headers", "content-type");
    response.setHeader("access-control-expose-headers", PASSED_BACK.join(", "));
    if (request.method === "OPTIONS") return void response.writeHead(204).end();
    const route = ROUTES.find((known) => request.url === `/v1${known}`);
    if (!route || request.method !== "POST") throw new Refusal(404, "This proxy has no such route.");
    const body = await readJson(request);
    if (!models.some((model) => model === body.model)) throw new Refusal(403, `Ask for one of: ${models.join(", ")}.`);
    await forward(route, body, response);
  }

  async function forward(route: string, body: object, response: ServerResponse): Promise<void> {
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    const reply = await fetch(upstream.replace(/\/$/, "") + route, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${apiKey}` },
      body: JSON.stringify(body),
      redirect: "error",
      signal: hungUp.signal,
    });
    for (const name of PASSED_BACK) {
      const value = reply.headers.get(name);
      if (value !== null) response.setHeader(name, value);
    }
    // Servers quote a key that they refuse, whole or in part.
    if (reply.status === 401) throw new Refusal(403, "The model server refused the proxy's key.");
    if (!reply.ok || !reply.body) {
      const complaint = (await reply.text()).replaceAll(apiKey, "[hidden]");
      return void response.writeHead(reply.status).end(complaint);
    }
    await pipeline(reply.body, response);
  }

  return createServer((request, response) => {
    handle(request, response).catch((error: unknown) => {
      // A stream that broke must look broken, and not finished.
      if (response.headersSent) return void response.destroy();
      const { status, message } =
        error instanceof Refusal ? error : new Refusal(502, "The proxy could not reach the model server.");
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error: { message } }));
    });
  });
}

async function readJson(request: IncomingMessage): Promise<{ model?: unknown }> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest of a long body is read and dropped, so that the refusal reaches its sender.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw new Refusal(413, `A request may have ${MAX_BODY_BYTES} bytes.`);
  try {
    return Object(JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
}
