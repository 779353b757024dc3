import { ModelError, messageOf } from "../../core/errors.js";
import type { CallOptions, Model, Usage } from "../../core/ports/model.js";
import { type Call, runJob } from "./call.js";
import { chat } from "./chat.js";
import { DEFAULT_MODEL } from "./default-model.js";
import type { Engine, LoadProgress } from "./engine.js";
import { act } from "./jobs/act.js";
import { choose } from "./jobs/choose.js";
import { extract } from "./jobs/extract.js";
import { createJudge } from "./jobs/judge.js";
import { write } from "./jobs/write.js";
import { createQueue } from "./queue.js";

export interface LocalModelOptions {
  /** A GGUF file to download once and run in the page. By default, `DEFAULT_MODEL`. */
  url?: string | URL;
  /** A GGUF file that the page already has, such as one from `<input type="file">`. */
  file?: Blob;
  /** Runs the same jobs on llama.cpp's `llama-server`, such as `http://localhost:8080/v1`. */
  server?: string;
  /** The size of the context in the page. By default, 4096. */
  contextTokens?: number;
  /** Used only in a cross-origin isolated page. By default, half of the logical processors. */
  threads?: number;
}

export interface LocalModel extends Model {
  /** Downloads and loads the model now, and not at the first call. After a failure it may be called again. */
  load(): Promise<void>;
  /** Gives a function that unsubscribes. */
  onProgress(listener: (progress: LoadProgress) => void): () => void;
  /** Cancels all calls and frees the model's memory. A later call loads it again. */
  close(): Promise<void>;
}

/** A small language model that runs in the page. Nothing is loaded until it is first used. */
export function localModel(options: LocalModelOptions = {}): LocalModel {
  checkOptions(options);
  const { url = DEFAULT_MODEL.url, file, server, contextTokens = 4096, threads } = options;
  const listeners = new Set<(progress: LoadProgress) => void>();
  const enqueue = createQueue();
  const judge = createJudge();
  let lifetime = new AbortController();
  let engine: Promise<Engine> | undefined;

  function onProgress(progress: LoadProgress): void {
    // Each in its own task, so that a listener which throws cannot fail the download.
    for (const listener of listeners) queueMicrotask(() => listener(progress));
  }

  async function open(signal: AbortSignal): Promise<Engine> {
    if (server) return (await import("./server.js")).serverEngine(server);
    if (typeof Worker === "undefined") {
      const advice = "Outside one, run llama-server and pass its address as `server`.";
      throw new ModelError("model-load", `localModel runs a GGUF file only in a browser. ${advice}`);
    }
    const { openWllama } = await import("./wllama.js");
    return openWllama({ source: file ?? String(url), contextTokens, threads, onProgress, signal });
  }

  function loaded(): Promise<Engine> {
    engine ??= open(lifetime.signal).catch((error: unknown) => {
      engine = undefined;
      if (error instanceof ModelError) throw error;
      throw new ModelError("model-load", `The local model could not start: ${messageOf(error)}`, { cause: error });
    });
    return engine;
  }

  async function unload(): Promise<void> {
    const running = await engine?.catch(() => undefined);
    engine = undefined;
    await running?.close();
  }

  function run<T>(job: (call: Call) => Promise<T>, callOptions: CallOptions): Promise<T & { usage: Usage }> {
    const signal = AbortSignal.any([lifetime.signal, callOptions.signal ?? lifetime.signal]);
    return enqueue(async () => {
      try {
        return await runJob(await loaded(), job, signal);
      } catch (error) {
        // WebAssembly that has crashed stays broken, so the next call starts afresh.
        if (error instanceof ModelError && error.code === "model-failed") await unload();
        throw error;
      }
    }, signal);
  }

  return {
    chat: (request, how = {}) => run((call) => chat(request, call, how.onDelta), how),
    write: (job, how = {}) => run((call) => write(job, call, how.onDelta), how),
    choose: (job, how = {}) => run((call) => choose(job, call, judge), how),
    extract: (job, how = {}) => run((call) => extract(job, call), how),
    act: (job, how = {}) => run((call) => act(job, call, judge, how.onDelta), how),
    load: () => enqueue(async () => void (await loaded()), lifetime.signal),
    onProgress(listener): () => void {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close(): Promise<void> {
      lifetime.abort(new ModelError("model-closed", "The local model was closed."));
      lifetime = new AbortController();
      return enqueue(unload);
    },
  };
}

function checkOptions({ url, file, server, contextTokens, threads }: LocalModelOptions): void {
  if ([url, file, server].filter((source) => source !== undefined).length > 1) {
    throw new ModelError("bad-option", "Give localModel only one of `url`, `file` and `server`.");
  }
  if (file !== undefined && !(file instanceof Blob)) {
    throw new ModelError("bad-option", "localModel's `file` must be a File or a Blob. For an address, use `url`.");
  }
  for (const [name, value] of Object.entries({ contextTokens, threads })) {
    if (value !== undefined && !(Number.isInteger(value) && value > 0)) {
      throw new ModelError("bad-option", `localModel's \`${name}\` must be a whole number above 0, not ${value}.`);
    }
  }
}
