import type { RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { indentOf, type Line } from "./lines.js";

export interface Block {
  type: "heading" | "item" | "text" | "rule" | "fence" | "blank";
  /** The first of `lines`. */
  at: Line;
  lines: Line[];
}

/** Playbooks indent freely, close metadata with `---` and hold tags, and all text is taken from the source. */
const DISABLED = [
  ...["codeIndented", "codeFenced", "setextUnderline", "htmlFlow", "blockQuote", "definition"],
  ...["attention", "autolink", "characterEscape", "characterReference", "codeText", "hardBreakEscape", "htmlText"],
  ...["labelStartImage", "labelStartLink", "labelEnd"],
];
/** Markdown's cost grows faster than a list's length or depth, so it reads short runs of the lines' beginnings. */
const RUN = 64;
const BEGINNING = 14;
const MARKER = /^(?:[-*+•◦▪‣–—]|\d{1,9}[.)])(?:\s+|$)/;

/** The blocks of a program, flat: an item's depth is its indentation, which authors vary more than Markdown allows. */
export function readBlocks(lines: Line[]): Block[] {
  const starts = new Map<number, Block["type"]>();
  const beginnings = lines.map((_, index) => beginningOf(lines, index));
  for (let from = 0, to = 0; from < lines.length; from = to) {
    to = from + RUN;
    while (to < lines.length && /^\p{L}/u.test(beginnings[to] ?? "") && to < from + 2 * RUN) to++;
    const tree = fromMarkdown(beginnings.slice(from, to).join("\n"), { extensions: [{ disable: { null: DISABLED } }] });
    for (const node of tree.children.flatMap((child): RootContent[] =>
      child.type === "list" ? child.children : [child],
    )) {
      starts.set(from + (node.position?.start.line ?? 1) - 1, typeOf(node));
    }
  }
  const blocks: Block[] = [];
  lines.forEach((line, index) => {
    const last = blocks.at(-1);
    const type = line.fence ? "fence" : line.text === "" ? "blank" : line.shielded ? "text" : starts.get(index);
    const continues = line.fence ? last?.at.fence === line.fence : type === undefined && last?.type === "item";
    if (last && continues && (beginnings[index] !== "") === !line.fence) last.lines.push(line);
    else blocks.push({ type: type ?? "text", at: line, lines: [line] });
  });
  return blocks;
}

function typeOf({ type }: RootContent): Block["type"] {
  return type === "heading" ? type : type === "listItem" ? "item" : type === "thematicBreak" ? "rule" : "text";
}

/** The start of a line as strict Markdown would have it. */
function beginningOf(lines: Line[], index: number): string {
  const line = lines[index];
  if (!line || line.fence || line.shielded) return "";
  const text = line.text.trimStart();
  if (/^(?:\*\*)?(?:Steps|Triggers?)(?::|:?\*\*:?)$/.test(line.text)) return "### x";
  if (text.startsWith("#")) return isHeading(lines, index) ? "# x" : "";
  const start = text.slice(0, BEGINNING);
  if (/^[-*_ ]+$/.test(start) && /^[-*_ ]+$/.test(text)) return start;
  // A bullet may be any of the usual signs, and its space may be missing.
  if (MARKER.test(start) || /^(?:[-•]|\d{1,3}[.)])\p{Lu}/u.test(start)) return "- x";
  return text === "" ? "" : "x";
}

/** An indented `#` is mostly a remark among metadata or steps, and `#word` is mostly a tag or a channel. */
function isHeading(lines: Line[], index: number): boolean {
  const text = lines[index]?.text ?? "";
  const indent = indentOf(text);
  if (/^ *##{1,5}(?!#)\s*[\p{L}*]|^ {0,3}#[^:]*: ?(?:human|ai|mcp)$/iu.test(text)) return true;
  if (!/^ {0,3}#{1,6}\s/.test(text)) return indent === 0 && /^#\p{Lu}[\p{L} ]*$/u.test(text) && !lines[index - 1]?.text;
  return indent < 2 || (!lines[index - 1]?.text && !/^ +(?:[\w-]+:|[-*+] )/.test(lines[index + 1]?.text ?? ""));
}

/** An item's words, on one line and without its bullet or check box. */
export function itemText({ type, lines }: Block): string {
  const text = lines.map((line) => line.text.trim()).join(" ");
  if (type !== "item") return text;
  return text.replace(MARKER.test(text) ? MARKER : /^(?:[-•]|\d+[.)])/, "").replace(/^\[[ x]\] /i, "");
}
