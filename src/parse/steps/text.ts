export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
/** `$100` is a price and `US$x` is no variable. */
export const VARIABLE = String.raw`(?<![\p{L}\p{N}\\$])\$${NAME}`;
/** An apostrophe inside a word neither opens nor closes a quotation. */
export const QUOTED = String.raw`"(?:[^"\\]|\\.)*(?:"|\\?$)|(?<![\p{L}\p{N}\\])'(?:[^'\\]|\\.|(?<=\p{L})'(?=\p{L}))*'(?!\p{L})`;

/** Patterns read no more of a step's prose than this. A longer step is an act, whatever it says. */
export const MAX_PROSE = 1000;

const quotations = /* @__PURE__ */ new RegExp(QUOTED, "gsu");
const variables = /* @__PURE__ */ new RegExp(VARIABLE, "gu");
const bold = /* @__PURE__ */ new RegExp(String.raw`(${QUOTED})|(?<!\S)\*\*(?! )([^*]{1,200})\*\*`, "gsu");
const spacing = /* @__PURE__ */ new RegExp(`(${QUOTED})|(\\s+)|\``, "gsu");

/** The text with what stands in quotes blanked out, at the same length, so that patterns see only the prose. */
export function maskQuotes(text: string): string {
  return text.replace(quotations, (quoted) => (quoted.length < 2 ? quoted : `"${"░".repeat(quoted.length - 2)}"`));
}

/** The same, with what stands in brackets blanked out too. */
export function mask(text: string): string {
  let depth = 0;
  return maskQuotes(text).replace(/[([{]|[)\]}]|[^()[\]{}]+/g, (piece) => {
    if ("([{".includes(piece)) return depth++ === 0 ? piece : "░";
    if (")]}".includes(piece)) return depth === 0 || --depth === 0 ? piece : "░";
    return depth === 0 ? piece : "░".repeat(piece.length);
  });
}

/** Splits at separators that are outside quotes and brackets. */
export function splitOutside(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const found of mask(text).matchAll(separator)) {
    parts.push(text.slice(from, found.index).trim());
    from = found.index + found[0].length;
  }
  return [...parts, text.slice(from).trim()];
}

/** The groups of a match on the masked text, as they read in the text itself. The pattern needs the `d` flag. */
export function matchOutside(text: string, pattern: RegExp): (string | undefined)[] {
  return pattern.exec(mask(text))?.indices?.map((range) => range && text.slice(...range)) ?? [];
}

/** One space between words, and no code marks or bold, so that patterns stay simple. Quotations are untouched. */
export function tidy(text: string): string {
  return text
    .replace(bold, (_, quoted?: string, words?: string) => quoted ?? words ?? "")
    .replace(/(?<![\w"$])(?:(?:self|agent)\.)?(?:current_)?meeting\.(?=shared_state\b)/g, "")
    .replace(spacing, (_, quoted?: string, space?: string) => quoted ?? (space ? " " : ""))
    .trim();
}

/** The step's own words: not what it quotes, nor its placeholders. */
export function ownWords(text: string): string {
  return maskQuotes(text).replace(/\{[^{}]*\}/g, "");
}

/** For code, where a `#` after a space starts a remark. */
export function withoutRemark(text: string): string {
  return cutAt(text, /\s#(?!\d)|←/);
}

/** For prose, where `order # and name` is no remark, and one has to stand apart. */
export function withoutAside(text: string): string {
  return cutAt(text, /\s\s#|←/);
}

function cutAt(text: string, sign: RegExp): string {
  const at = maskQuotes(text).search(sign);
  return at < 0 ? text : text.slice(0, at).trim();
}

export function withoutStop(text: string): string {
  return text.replace(/ ?[.:;!]$/, "");
}

export function variablesIn(text: string): string[] {
  return text.match(variables) ?? [];
}
