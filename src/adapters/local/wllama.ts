import { CacheManager, type ChatCompletionParams, Wllama } from "@wllama/wllama";
import wasmUrl from "@wllama/wllama/esm/wasm/wllama.wasm?url&no-inline";
import compatScriptUrl from "@wllama/wllama-compat/wasm/wllama.js?url&no-inline";
import compatWasmUrl from "@wllama/wllama-compat/wasm/wllama.wasm?url&no-inline";
import { ModelError, messageOf } from "../../core/errors.js";
import { takesAdapter } from "./adapter.js";
import type { Engine } from "./engine.js";
import { defaultThreads } from "./hardware.js";
import { cachedFile, forgetFile } from "./model-cache.js";
import { assertGguf, download, hasChanged, shownUrl } from "./model-file.js";
import type { LoadProgress } from "./options.js";
import adapterUrl from "./reading-adapter.gguf?url&no-inline";

export interface WllamaOptions {
  source: string | Blob;
  contextTokens: number;
  threads: number | undefined;
  gpu: boolean;
  onProgress: (progress: LoadProgress) => void;
  signal: AbortSignal;
}

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
/** wllama names the files that it is given by their order, and loads the first as the model. */
const ADAPTER_PATH = "models/model-00002-of-00002.gguf";
const ignore = (): void => {};

export async function openWllama(options: WllamaOptions, isRetry = false): Promise<Engine> {
  const { source, contextTokens, threads = defaultThreads(), gpu, onProgress, signal } = options;
  const isUrl = typeof source === "string";
  const name = isUrl ? shownUrl(source) : (source as File).name || "The file";
  const file = isUrl
    ? await cachedFile(source, () =>
        download(source, (loaded, total) => onProgress({ phase: "downloading", loaded, total }), signal),
      )
    : source;
  await assertGguf(file, name);
  const size = { loaded: file.size, total: file.size };
  onProgress({ phase: "loading", ...size });

  // wllama tells only its logger that the engine has started, or that the browser refused its worker.
  let started = false;
  let onError: (cause: unknown) => void = ignore;
  const refused = new Promise<never>((_, reject) => {
    onError = (cause): void => {
      if (cause instanceof Event) reject(new Error("the browser refused its worker"));
    };
  });
  const onDebug = (line: unknown): void => {
    started ||= line === "Loading model...";
  };
  const wllama = new Wllama(
    { default: wasmUrl },
    {
      suppressNativeLog: true,
      logger: { debug: onDebug, log: ignore, warn: ignore, error: onError },
      // wllama's own cache is never used, and its constructor throws where there is no OPFS.
      cacheManager: Object.create(CacheManager.prototype),
    },
  );
  // For browsers without JSPI or Memory64. Left alone, wllama would fetch this build from a CDN.
  wllama.setCompat({ wasm: compatWasmUrl, worker: compatScriptUrl });
  void (await served("engine", wllama.getWorkerResources().wasmPath, signal)).body?.cancel();
  const adapters = (await takesAdapter(file)) ? [await (await served("adapter", adapterUrl, signal)).blob()] : [];
  try {
    // Where a policy forbids WebAssembly, the worker would never answer.
    await WebAssembly.compile(EMPTY_MODULE);
    const loading = wllama.loadModel([file, ...adapters], {
      lora_adapters: adapters.map(() => ({ path: ADAPTER_PATH })),
      n_ctx: contextTokens,
      n_threads: threads,
      n_gpu_layers: gpu ? undefined : 0,
      // A prompt is kept for each kind of job, so that alternating jobs do not evict each other's.
      n_parallel: 8,
      // A call can be cancelled only between batches.
      n_batch: gpu ? 256 : 16,
      jinja: true,
      reasoning: false,
      warmup: false,
    });
    await Promise.race([loading, refused]);
    if (!wllama.getLoadedContextInfo().n_vocab) throw new Error("llama.cpp refused it");
  } catch (error) {
    await wllama.exit().catch(ignore);
    if (!started) {
      const advice =
        "It needs its files, and a Content-Security-Policy that allows 'wasm-unsafe-eval' and blob: workers.";
      const message = `The model's engine could not start (${messageOf(error)}). ${advice}`;
      throw new ModelError("model-load", message, { cause: error });
    }
    // Memory may have run short, and downloading the same bytes again would mend nothing.
    if (isUrl && (await hasChanged(source, file, signal))) {
      await forgetFile(source);
      if (!isRetry) return openWllama(options, true);
    }
    const advice = "It may be incomplete, of a kind that llama.cpp does not run, or too large for this browser.";
    throw new ModelError("model-load", `${name} could not be loaded (${messageOf(error)}). ${advice}`, {
      cause: error,
    });
  }
  onProgress({ phase: "ready", ...size });

  return {
    adapterId: async () => (adapters.length > 0 ? 0 : undefined),
    stream: (body, onData, abortSignal) =>
      wllama.createChatCompletion({ ...(body as ChatCompletionParams), stream: true, onData, abortSignal }),
    close: () => wllama.exit(),
  };
}

async function served(part: string, url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  if (response?.ok && !response.headers.get("content-type")?.includes("html")) return response;
  void response?.body?.cancel();
  throw new ModelError("model-load", `The model's ${part} is not at ${url}. Serve that file with the page's scripts.`);
}
