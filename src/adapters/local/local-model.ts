import { ModelError, messageOf } from "../../core/errors.js";
import type { CallOptions, Model } from "../../core/ports/model.js";
import { DEFAULT_MODEL } from "./default-model.js";
import type { Engine } from "./engine.js";
import { hasUsableGpu } from "./hardware.js";
import type { Jobs } from "./jobs/index.js";
import { checkOptions, type LoadProgress, type LocalModelOptions } from "./options.js";
import { createQueue } from "./queue.js";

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
  let lifetime = new AbortController();
  let engine: Promise<Engine> | undefined;
  let jobs: Jobs | undefined;
  let mayUseGpu = options.gpu !== false;
  let isOnGpu = false;
  let preparing = new AbortController();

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
    const settings = { source: file ?? String(url), contextTokens, threads, onProgress, signal };
    if (mayUseGpu && (await hasUsableGpu())) {
      const onGpu = await openWllama({ ...settings, gpu: true }).catch((error: unknown) => {
        if (!(error instanceof ModelError) || error.code !== "model-load") throw error;
      });
      isOnGpu = onGpu !== undefined;
      if (onGpu) return onGpu;
    }
    return openWllama({ ...settings, gpu: false });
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
    isOnGpu = false;
    await running?.close();
  }

  function run<T>(job: (jobs: Jobs, how: CallOptions) => Promise<T>, callOptions: CallOptions = {}): Promise<T> {
    const signal = AbortSignal.any([lifetime.signal, callOptions.signal ?? lifetime.signal]);
    return enqueue(async () => {
      try {
        jobs ??= (await import("./jobs/index.js")).createJobs(loaded);
        return await job(jobs, { ...callOptions, signal });
      } catch (error) {
        if (!(error instanceof ModelError) || error.code !== "model-failed") throw error;
        const wasOnGpu = isOnGpu;
        // WebAssembly that has crashed stays broken, so the next call starts afresh.
        await unload();
        if (!wasOnGpu) throw error;
        mayUseGpu = false;
        throw new ModelError(error.code, error.message, { cause: error, retryable: true });
      }
    }, signal);
  }

  /** A job goes ahead of getting ready for one. What was read until then stays read. */
  function runNow<T>(job: (jobs: Jobs, how: CallOptions) => Promise<T>, callOptions?: CallOptions): Promise<T> {
    preparing.abort();
    return run(job, callOptions);
  }

  return {
    small: true,
    chat: (job, how) => runNow((jobs, options) => jobs.chat(job, options), how),
    write: (job, how) => runNow((jobs, options) => jobs.write(job, options), how),
    choose: (job, how) => runNow((jobs, options) => jobs.choose(job, options), how),
    understand: (job, how) => runNow((jobs, options) => jobs.understand(job, options), how),
    act: (job, how) => runNow((jobs, options) => jobs.act(job, options), how),
    prepare(question): void {
      // A server reads a prompt in a moment, and may have other callers.
      if (server) return;
      if (preparing.signal.aborted) preparing = new AbortController();
      // The job itself meets any failure again, and reports it.
      run((jobs, options) => jobs.prepare(question, options), { signal: preparing.signal }).catch(() => {});
    },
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
