import { mkdir, open, readdir, rename, stat, truncate } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

const MAX_FRUITLESS_ATTEMPTS = 3;
const STALL_MS = 60_000;

export type Progress = (loaded: number, total: number) => void;

/** The server said no, so asking again is pointless. */
class Refusal extends Error {}

/** Saves `url` as `path`, which exists only once it is whole. A cut download goes on from where it stopped. */
export async function download(url: string, path: string, onProgress: Progress): Promise<void> {
  const part = await claimPart(path);
  for (let fruitless = 0; ; ) {
    const before = await sizeOf(part);
    try {
      await fetchRest(url, part, before, onProgress);
      return await rename(part, path);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if ((await sizeOf(part)) <= before && ++fruitless === MAX_FRUITLESS_ATTEMPTS) {
        throw new Error(`${url} could not be downloaded: ${(error as Error).message}`, { cause: error });
      }
    }
  }
}

/** A name for the unfinished file that no other process writes to. It takes over what a dead one left. */
export async function claimPart(path: string): Promise<string> {
  const folder = dirname(path);
  const own = `${path}.${process.pid}.part`;
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(folder)) {
    const [, target, pid] = name.match(/^(.+)\.(\d+)\.part$/) ?? [];
    if (target !== basename(path) || isRunning(Number(pid))) continue;
    // Another process may claim it first.
    await rename(join(folder, name), own).catch(() => {});
  }
  return own;
}

export async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}

async function fetchRest(url: string, part: string, have: number, onProgress: Progress): Promise<void> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error("the server stopped sending")), STALL_MS);
  try {
    // One byte of overlap keeps the range valid when the part is already whole.
    const from = Math.max(have - 1, 0);
    const headers = { "accept-encoding": "identity", ...(from > 0 && { range: `bytes=${from}-` }) };
    const response = await fetch(url, { headers, signal: stall.signal });
    if (!response.ok || !response.body) {
      throw new (response.status >= 500 ? Error : Refusal)(`${url} answered ${response.status}`);
    }
    if (response.headers.get("content-type")?.includes("text/html")) throw new Refusal(`${url} is a web page`);

    let loaded = response.status === 206 ? from : 0;
    const length = Number(response.headers.get("content-length"));
    const file = await open(part, "a");
    try {
      const total = length && loaded + length;
      await truncate(part, loaded);
      for await (const chunk of response.body) {
        await file.appendFile(chunk);
        loaded += chunk.length;
        timer.refresh();
        onProgress(loaded, total);
      }
    } finally {
      await file.close();
    }
  } finally {
    clearTimeout(timer);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
