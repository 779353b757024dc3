import { ModelError, messageOf } from "../../core/errors.js";

const CACHE_NAME = "playbook-rooms-models";
const MAGIC = "GGUF";
const PROGRESS_STEP = 1_000_000;

type OnBytes = (loaded: number, total: number) => void;

/** The file at `url`, from the browser's cache when it is there. Only a whole GGUF file is ever cached. */
export async function fetchModelFile(url: string, onBytes: OnBytes, signal: AbortSignal): Promise<Blob> {
  const cached = await withCache(async (cache) => (await cache.match(url))?.blob());
  if (cached) return cached;
  const file = await download(url, onBytes, signal);
  await withCache((cache) => cache.put(url, new Response(file)));
  return file;
}

export async function forgetModelFile(url: string): Promise<void> {
  await withCache((cache) => cache.delete(url));
}

export async function assertGguf(file: Blob, name: string): Promise<void> {
  const start = await file.slice(0, 64).text();
  if (start.startsWith(MAGIC)) return;
  const found = start.trimStart().startsWith("<") ? "a web page, not a GGUF model" : "not a GGUF model";
  throw new ModelError("not-a-model", `${name} is ${found}. Give the .gguf file itself.`);
}

/** A signed address carries its secret in the query or before the host, and errors are shown and stored. */
export function shownUrl(url: string): string {
  return url.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//");
}

/** Without a cache (an insecure page, a private window, a full disk) the model still runs. */
async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open(CACHE_NAME));
  } catch {
    return undefined;
  }
}

async function download(url: string, onBytes: OnBytes, signal: AbortSignal): Promise<Blob> {
  const name = shownUrl(url);
  const failure = (reason: string, retryable: boolean): ModelError =>
    new ModelError("model-download", `The model at ${name} could not be downloaded: ${reason}`, { retryable });

  // The HTTP cache would hold a second copy, or a wrong answer that has since been put right.
  const response = await fetch(url, { signal, cache: "no-store" }).catch(() => {
    throw failure("there was no answer. Check the address, the connection, and that its server allows CORS.", true);
  });
  if (!response.ok || !response.body) {
    throw failure(`the server answered ${response.status}. Check the address.`, response.status >= 500);
  }

  const total = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  const reader = response.body.getReader();
  const parts: Blob[] = [];
  let pending: BlobPart[] = [];
  let loaded = 0;
  onBytes(0, total);
  try {
    for (let done = false, reported = 0; !done; ) {
      const next = await reader.read();
      done = next.done;
      if (next.value) pending.push(next.value);
      loaded += next.value?.length ?? 0;
      if (!done && loaded - reported < PROGRESS_STEP) continue;
      // Blobs can live on disk, so the file need not fit in the page's memory.
      const part = new Blob(pending);
      if (parts.push(part) === 1) await assertGguf(part, name);
      pending = [];
      reported = loaded;
      onBytes(loaded, total);
    }
  } catch (error) {
    reader.cancel().catch(() => {});
    throw error instanceof ModelError ? error : failure(`it was cut short (${messageOf(error)}).`, true);
  }
  return new Blob(parts);
}
