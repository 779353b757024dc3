/** Values from the `yaml` package's syntax tree. Its own composer brings a writer and every schema with it. */
import { CST } from "yaml";
import type { Json } from "../../core/json.js";
import { LIMITS } from "../limits.js";

export class YamlFault extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly isLimit = false,
  ) {
    super(message);
  }
}

export interface Pair {
  key: string;
  value: Json;
  /** The value's own token. */
  token?: CST.Token;
  offset: number;
}

export class Composer {
  readonly #anchors = new Map<string, CST.Token>();
  /** Counted as they are followed, so that a few cannot stand for millions of values. */
  #aliases = 0;

  /** The entries of a block or flow map. */
  pairs(map: CST.BlockMap | CST.FlowCollection, depth = 0): Pair[] {
    return itemsOf(map)
      .map((item) => this.#pair(item, map, depth))
      .filter(isSafe);
  }

  #pair({ key, sep = [], value }: CST.CollectionItem, map: CST.BlockMap | CST.FlowCollection, depth: number): Pair {
    const offset = key?.offset ?? value?.offset ?? map.offset;
    const hasColon = sep.some(({ type }) => type === "map-value-ind");
    if (!CST.isScalar(key) || key.source.includes("\n") || (!hasColon && (map.type === "block-map" || value))) {
      throw new YamlFault('a line is not "key: value"', offset);
    }
    if (map.type === "block-map" && key.indent !== map.indent) throw new YamlFault("its keys are not aligned", offset);
    if (value?.type.match(/^block-(?:map|seq)/) && !sep.some(({ type }) => type === "newline")) {
      throw new YamlFault("a value holds a colon or starts with a dash", value.offset);
    }
    return { key: textOf(key), value: this.#value(value, sep, depth + 1), token: value, offset };
  }

  #value(token: CST.Token | undefined, before: CST.SourceToken[], depth: number): Json {
    if (!token) return null;
    if (depth > LIMITS.nesting) throw new YamlFault(`${LIMITS.nesting} levels`, token.offset, true);
    for (const { type, source } of before) if (type === "anchor") this.#anchors.set(source.slice(1), token);
    if (token.type === "alias") return this.#alias(token, depth);
    if (CST.isScalar(token)) return token.type === "scalar" ? plainValue(textOf(token)) : textOf(token);
    if (isMap(token)) return objectOf(this.pairs(token, depth));
    if (token.type !== "block-seq" && token.type !== "flow-collection") throw unexpected(token);
    return itemsOf(token).map((item) => {
      if (token.type === "flow-collection" && item.sep) return objectOf([this.#pair(item, token, depth)]);
      if (token.type === "block-seq" && !item.start.some(isDash)) throw unexpected(item.value ?? token);
      return this.#value(item.value, item.start, depth + 1);
    });
  }

  #alias({ source, offset }: CST.FlowScalar, depth: number): Json {
    const target = this.#anchors.get(source.slice(1));
    if (!target) throw new YamlFault(`there is no anchor for ${source}`, offset);
    if (++this.#aliases > LIMITS.yamlAliases) throw new YamlFault(`${LIMITS.yamlAliases} aliases`, offset, true);
    return this.#value(target, [], depth + 1);
  }
}

export function isMap(
  token: CST.Token | undefined,
): token is CST.BlockMap | (CST.FlowCollection & { start: { source: "{" } }) {
  return token?.type === "block-map" || (token?.type === "flow-collection" && token.start.source === "{");
}

export function textOf(token: CST.FlowScalar | CST.BlockScalar): string {
  if ("end" in token) checkEnd(token.end);
  const fail = (offset: number, _code: string, message: string): never => {
    throw new YamlFault(message, offset);
  };
  return CST.resolveAsScalar(token, false, fail).value;
}

/** Nothing but space and comments may follow a value. */
export function checkEnd(tokens: CST.Token[] = []): void {
  const extra = tokens.find(({ type }) => !/^(?:space|newline|comment)$/.test(type));
  if (extra) throw unexpected(extra);
}

function itemsOf(token: CST.BlockMap | CST.BlockSequence | CST.FlowCollection): CST.CollectionItem[] {
  const items = token.items.filter((item) => item.key || item.value || item.sep?.length || item.start.some(isDash));
  if (token.type !== "flow-collection") return items;
  const [closing, ...after] = token.end;
  if (closing?.source !== (token.start.source === "{" ? "}" : "]")) {
    throw new YamlFault(`a ${token.start.source} is never closed`, token.offset);
  }
  checkEnd(after);
  if (items.slice(1).every(({ start }) => start.some(({ type }) => type === "comma"))) return items;
  throw new YamlFault("a comma is missing", token.offset);
}

function isDash({ type }: CST.SourceToken): boolean {
  return type === "seq-item-ind";
}

/** This key would change a prototype when the metadata is later copied. */
function isSafe({ key }: Pair): boolean {
  return key !== "__proto__";
}

function objectOf(pairs: Pair[]): Json {
  return Object.fromEntries(pairs.filter(isSafe).map(({ key, value }) => [key, value]));
}

/** A number that would not read back as it was typed, such as `007` or `+4420`, stays text. */
function plainValue(text: string): Json {
  if (/^(?:~|null|)$/i.test(text)) return null;
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/.test(text) ? Number(text) || 0 : text;
}

function unexpected(token: CST.Token): YamlFault {
  return new YamlFault(`${"source" in token ? token.source.slice(0, 20) : "a line"} is out of place`, token.offset);
}
