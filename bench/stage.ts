/**
 * A loopback server, and a new Chromium for each measurement. No debugger is attached: it would copy every request,
 * and so add the same cost to the floor and to all that is compared with it.
 *
 * One browser runs at a time. Measurements that are begun together take turns, a few model calls each, so that a
 * machine whose speed drifts slows them all alike.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ensureChromium, QUIET_FLAGS } from "../scripts/chromium.js";
import { Baton } from "./baton.js";
import type * as probes from "./page/probes.js";
import { replyTo } from "./replies.js";

type Probes = typeof probes;
type ArgumentsOf<Probe> = Probe extends (subject: never, ...rest: infer Rest) => unknown ? Rest : never;
type Outcome = { value?: unknown; error?: string };

const FLAGS = [
  "--headless",
  "--disable-extensions",
  "--disable-component-extensions-with-background-pages",
  "--disable-gpu",
  "--enable-precise-memory-info",
  "--js-flags=--expose-gc",
];
/** Chromium does not start as root with its sandbox on. */
const AS_ROOT = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
/** Some peers fetch fonts or data from elsewhere, which would be measured too. */
const LOOPBACK_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
const PIECES_A_REPLY = /.{1,40}/g;
const GIVE_UP_MS = 600_000;
const CALLS_AT_A_GO = 25;

/** What the server knows of the calls to one address of the model. A page gets it from `<address>/tally`. */
export interface Tally {
  calls: number;
  /** Shows whether all send the same history. */
  lastRequestBytes: number;
  /** How long replies were held back while other browsers ran. */
  heldMs: number;
}

export class Stage {
  /** By path. */
  readonly files = new Map<string, string | Uint8Array>();
  readonly #folder = mkdtempSync(join(tmpdir(), "playbook-rooms-bench-"));
  readonly #chromium = ensureChromium();
  readonly #tallies = new Map<string, Tally>();
  readonly #browsers: ChildProcess[] = [];
  readonly #baton = new Baton();
  /** Takes the outcome of the browser that holds the baton. */
  #report: ((outcome: Outcome) => void) | undefined;
  readonly #server = createServer(async (request, response) =>
    this.#answer(request.url, await buffer(request), response),
  );
  readonly #listening = once(this.#server.listen(0, "127.0.0.1"), "listening");

  /** Runs a probe on the module at `path`. Browsers that are given the same `profile` share their storage. */
  async measure<Name extends keyof Probes>(
    { path, profile = crypto.randomUUID() }: { path: string; profile?: string },
    probe: Name,
    ...args: ArgumentsOf<Probes[Name]>
  ): Promise<Awaited<ReturnType<Probes[Name]>>> {
    await this.#listening;
    await this.#baton.take();
    this.files.set("/", pageFor(path, probe, args));
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/`;
    const flags = [...FLAGS, ...AS_ROOT, ...QUIET_FLAGS, `--user-data-dir=${join(this.#folder, profile)}`];
    const browser = spawn(this.#chromium, [...flags, url], { stdio: "ignore" });
    this.#browsers.push(browser);
    const exited = once(browser, "exit");
    try {
      const { value, error } = await new Promise<Outcome>((resolve, reject) => {
        this.#report = resolve;
        exited.then(() => resolve({ error: "Chromium exited." }), reject);
        AbortSignal.timeout(GIVE_UP_MS).onabort = (): void => resolve({ error: "It took too long." });
      });
      if (error) throw new Error(`${probe} of ${path}: ${error}`);
      return value as Awaited<ReturnType<Probes[Name]>>;
    } finally {
      browser.kill();
      await exited.finally(() => this.#baton.release());
    }
  }

  async close(): Promise<void> {
    // After a failure, others may still wait for their go.
    for (const browser of this.#browsers) browser.kill();
    this.#server.close().closeAllConnections();
    // Chromium's helper processes may still be writing.
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 10 });
  }

  #answer(path = "/", body: Buffer, response: ServerResponse): void {
    const file = this.files.get(path);
    const [, model, request] = /^(\/model\/[^/]+)(.*)/.exec(path) ?? [];
    if (model && request === "/tally") {
      response.end(JSON.stringify(this.#tallies.get(model)));
    } else if (model) {
      void this.#reply(model, body, response);
    } else if (path === "/outcome") {
      response.end();
      this.#report?.(JSON.parse(body.toString()));
    } else {
      const type = path.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8";
      const headers = { "content-type": type, "cache-control": "no-store", "content-security-policy": LOOPBACK_ONLY };
      response.writeHead(file ? 200 : 404, headers).end(file);
    }
  }

  async #reply(model: string, body: Buffer, response: ServerResponse): Promise<void> {
    const tally = this.#tallies.get(model) ?? { calls: 0, lastRequestBytes: 0, heldMs: 0 };
    this.#tallies.set(model, tally);
    const turn = tally.calls++;
    tally.lastRequestBytes = body.length;
    if (turn > 0 && turn % CALLS_AT_A_GO === 0) {
      const [report, began] = [this.#report, performance.now()];
      await this.#baton.pass();
      this.#report = report;
      tally.heldMs += performance.now() - began;
    }
    response.writeHead(200, { "content-type": "text/event-stream" }).end(streamOf(replyTo(turn), body.length));
  }
}

function pageFor(path: string, probe: string, args: unknown): string {
  return `<!doctype html><body><h1 style="font-family: system-ui">A page that has already drawn some text</h1><script type="module">
    const outcome = await Promise.all([import("/page/probes/main.js"), import("${path}")])
      .then(([probes, subject]) => probes.${probe}(subject, ...${JSON.stringify(args)}))
      .then((value) => ({ value }), (error) => ({ error: String(error.stack ?? error) }));
    fetch("/outcome", { method: "POST", body: JSON.stringify(outcome) });
  </script>`;
}

/** A streamed chat completion, all written at once. */
function streamOf(text: string, requestBytes: number): string {
  const [input, output] = [Math.ceil(requestBytes / 4), Math.ceil(text.length / 4)];
  const chunks = [
    ...(text.match(PIECES_A_REPLY) ?? []).map((content) => ({
      choices: [{ index: 0, delta: { role: "assistant", content } }],
    })),
    { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] },
    { choices: [], usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output } },
  ];
  const common = { id: "reply", object: "chat.completion.chunk", created: 0, model: "bench" };
  return `${chunks.map((chunk) => `data: ${JSON.stringify({ ...common, ...chunk })}\n\n`).join("")}data: [DONE]\n\n`;
}
