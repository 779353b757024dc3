import { decode } from "@jridgewell/sourcemap-codec";
import { gzipped } from "./bundle.js";
import { kB } from "./report.js";

export interface MappedScript {
  code: string;
  map: { sources: (string | null)[]; mappings: string } | null;
}

const SMALLEST_SHOWN = 1000;

/** Each part's minified code is compressed alone, and the parts are then scaled to add up to their script's size. */
export function sizeProfile(scripts: readonly MappedScript[]): string {
  const sizes = new Map<string, number>();
  for (const script of scripts) {
    const alone = [...codeByPart(script)].map(([part, code]) => [part, gzipped(code)] as const);
    const scale = gzipped(script.code) / alone.reduce((sum, [, bytes]) => sum + bytes, 0);
    for (const [part, bytes] of alone) sizes.set(part, (sizes.get(part) ?? 0) + bytes * scale);
  }
  const large = [...sizes].filter(([part, bytes]) => part && bytes >= SMALLEST_SHOWN).sort(([, a], [, b]) => b - a);
  return `  of which about: ${large.map(([part, bytes]) => `${part} ${kB(bytes)}`).join(", ")}`;
}

function codeByPart({ code, map }: MappedScript): Map<string, string> {
  const parts = new Map<string, string>();
  const sources = map?.sources.map((path) => partOf(path ?? "")) ?? [];
  const mappings = decode(map?.mappings ?? "");
  let part = "";
  const add = (text: string): unknown => parts.set(part, (parts.get(part) ?? "") + text);
  for (const [row, line] of code.split("\n").entries()) {
    let from = 0;
    for (const [column, source] of mappings[row] ?? []) {
      add(line.slice(from, column));
      from = column;
      part = source === undefined ? "" : (sources[source] ?? "");
    }
    add(`${line.slice(from)}\n`);
  }
  return parts;
}

/** A library with its helper packages, or a folder of ours. */
function partOf(path: string): string {
  const library = /.*(?:node_modules|vendor)\/@?(micromark|mdast|lit|[^/]+)/.exec(path)?.[1];
  return library ?? /.*(?:src|modules)\/((?:core|adapters)\/[\w-]+(?=\/)|[\w-]+)/.exec(path)?.[1] ?? "";
}
