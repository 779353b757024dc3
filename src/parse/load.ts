import { messageOf } from "../core/errors.js";
import { quote, Reporter } from "./diagnostics.js";
import { type ParseResult, parse } from "./index.js";
import { LIMITS } from "./limits.js";
import type { Source } from "./source/decode.js";
import { readFiles, type SourceFile } from "./source/imports.js";

export interface LoadOptions {
  strict?: boolean;
  /** Gives the file at a URL or path, or nothing when there is none. The default fetches it. */
  resolve?: (path: string) => Promise<Source | undefined> | Source | undefined;
  signal?: AbortSignal;
}

type Loaded = { source: Source | undefined } | { error: unknown };

const TIME_LIMIT_MS = 30_000;

/** Fetches and parses a playbook, or several as one program, with their imports. It never rejects. */
export async function loadProgram(url: string | URL | (string | URL)[], options?: LoadOptions): Promise<ParseResult> {
  const { strict, signal, resolve } = options ?? {};
  const paths = [url].flat().map((one) => (resolve ? String(one) : absolute(String(one))));
  const loaded = new Map<string, Loaded>();
  const load = async (path: string): Promise<void> => {
    try {
      loaded.set(path, { source: await (resolve ? resolve(path) : fetchFile(path, paths, signal)) });
    } catch (error) {
      loaded.set(path, { error });
    }
  };

  await Promise.all(paths.map(load));
  const report = new Reporter();
  const files = paths.flatMap((file): SourceFile[] => {
    const result = loaded.get(file) ?? { source: undefined };
    if ("source" in result && result.source !== undefined) return [{ file, source: result.source }];
    const reason = "error" in result ? messageOf(result.error) : `it was not found${resolve ? "" : " (404)"}.`;
    const fix = "Check the address, and that the file can be read from here.";
    report.error({
      code: "load-failed",
      at: { file, number: 1, raw: "" },
      message: `Could not load ${quote(file)}: ${reason}`,
      fix,
    });
    return [];
  });
  if (report.failed) return { diagnostics: report.list() };

  // Each pass over the files names the imports of those that the last pass loaded.
  const missing = new Set<string>();
  const known = (path: string): Source | undefined => {
    const result = loaded.get(path);
    if (result && "error" in result) throw result.error;
    if (!result) missing.add(path);
    return result ? result.source : "";
  };
  do {
    const wanted = [...missing];
    missing.clear();
    await Promise.all(wanted.map(load));
    readFiles(files, known, new Reporter());
  } while (missing.size > 0);
  return parse(files, { strict, resolve: known });
}

export function absolute(path: string): string {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  return URL.canParse(path, base) ? new URL(path, base).href : path;
}

/** A file may import only from the origin of one that the application named. */
export async function fetchFile(path: string, named: string[], signal?: AbortSignal): Promise<Source | undefined> {
  if (!URL.canParse(path)) throw new Error("it is not a URL. Give a whole URL, or a `resolve` function.");
  const isAllowed = (url: string): boolean =>
    named.includes(path) || named.some((one) => URL.canParse(one) && url.startsWith(`${new URL(one).origin}/`));
  const foreign = "it is on another origin. Give a `resolve` function to allow that.";
  if (!isAllowed(new URL(path).href)) throw new Error(foreign);
  const limit = AbortSignal.timeout(TIME_LIMIT_MS);
  const response = await fetch(path, { signal: signal ? AbortSignal.any([signal, limit]) : limit }).catch((error) => {
    throw new Error(`the request failed (${messageOf(error)}).`);
  });
  const escaped = response.redirected && !isAllowed(response.url);
  if (response.ok && !escaped) return readBody(response);
  await response.body?.cancel();
  if (response.status === 404) return undefined;
  throw new Error(escaped ? foreign : `the server answered ${response.status}.`);
}

/** Stops just past the size limit, which `parse` then reports. */
async function readBody(response: Response): Promise<Source> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; reader && size <= LIMITS.size; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.byteLength;
  }
  await reader?.cancel();
  return new Blob(chunks).arrayBuffer();
}
