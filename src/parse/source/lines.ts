import type { Place, Reporter } from "../diagnostics.js";
import { plainTyping } from "./typing.js";

export interface Line extends Place {
  /** Without comments or trailing space, and indented with spaces. */
  text: string;
  /** The code fence that the line belongs to, its markers included. */
  fence?: { language: string };
  /** Inside a closed tag or `"""`, where nothing is structure. */
  shielded?: true;
}

export interface FileLines {
  frontMatter: Line[];
  body: Line[];
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** Removes the indentation that all the lines share. */
export function dedent(texts: string[]): string[] {
  const shared = texts.reduce((least, text) => (text.trim() ? Math.min(least, indentOf(text)) : least), Infinity);
  return texts.map((text) => text.slice(shared));
}

export function splitLines(text: string, file: string, report: Reporter): FileLines {
  const raws = text.split(/\r\r?\n|[\n\r\u2028\u2029]/);
  // A playbook inside a page or a template string is indented as a whole.
  const texts = dedent(raws.map((raw) => expandTabs(plainTyping(raw)).trimEnd()));
  const lines = raws.map((raw, index): Line => ({ file, number: index + 1, raw, text: texts[index] ?? "" }));
  const start = lines.findIndex((line, index) => line.text !== "" && !(index === 0 && line.text.startsWith("#!")));
  const content = start < 0 ? [] : withoutWrapper(lines.slice(start));
  const end = frontMatterEnd(content);
  return { frontMatter: content.slice(1, Math.max(end, 1)), body: markBody(content.slice(end + 1), report) };
}

/** A playbook that was copied from a chat or a manual may still be in its fence. */
function withoutWrapper(lines: Line[]): Line[] {
  const marker = /^(`{3,})(?:pb|playbooks?|md|markdown)$/i.exec(lines[0]?.text ?? "")?.[1];
  const end = lines.findLastIndex((line) => line.text !== "");
  return marker && lines[end]?.text === marker ? lines.slice(1, end) : lines;
}

function expandTabs(text: string): string {
  return text.replace(/^[ \t]+/, (indent) => indent.replace(/ {0,3}\t| {4}/g, "    "));
}

/** A first `---` that is followed by a heading, and no keys, is only a divider. */
function frontMatterEnd(lines: Line[]): number {
  if (lines[0]?.text !== "---") return -1;
  const end = lines.findIndex((line, index) => index > 0 && /^(?:---|\.\.\.)$/.test(line.text));
  const inside = lines.slice(1, Math.max(end, 1)).filter((line) => line.text !== "");
  const isStructure = (line: Line): boolean => /^##+ *(?:steps|triggers?)$|^# [^:]*:(?:human|ai|mcp)$/i.test(line.text);
  const isHeadingOnly = inside[0]?.text.startsWith("#") && !/^[\w-]+:/.test(inside[1]?.text ?? "");
  return inside.some(isStructure) || isHeadingOnly ? -1 : end;
}

/** Finds fences and drops HTML comments. Each hides the other, so one pass does both. */
function markBody(lines: Line[], report: Reporter): Line[] {
  const body: Line[] = [];
  let fence: { opening: Line; marker: string } | undefined;
  let comment: Line | undefined;
  for (const line of lines) {
    if (fence) {
      const text = line.text.trim();
      body.push({ ...line, fence: fence.opening.fence });
      if (text.startsWith(fence.marker) && /^(?:`+|~+)$/.test(text)) fence = undefined;
      continue;
    }
    const [, marker, info = ""] = (comment ? null : /^ *(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/.exec(line.text)) ?? [];
    if (marker) {
      const language = info.trim().split(" ")[0]?.toLowerCase() ?? "";
      fence = { opening: { ...line, fence: { language } }, marker };
      body.push(fence.opening);
      continue;
    }
    const { text, open } = withoutComments(line.text, comment !== undefined);
    comment = open ? (comment ?? line) : undefined;
    if (text !== "" || line.text === "") body.push({ ...line, text });
  }
  if (fence) {
    const fix = `Add a line with ${fence.marker.slice(0, 10)} where the code ends.`;
    report.error({ code: "unclosed-fence", at: fence.opening, message: "This code fence is never closed.", fix });
  }
  if (comment) {
    const fix = "Add --> where the comment ends.";
    report.error({
      code: "unclosed-comment",
      at: comment,
      word: "<!--",
      message: "This comment is never closed.",
      fix,
    });
  }
  return body;
}

function withoutComments(text: string, startsOpen: boolean): { text: string; open: boolean } {
  if (!startsOpen && !text.includes("<!--")) return { text, open: false };
  let kept = "";
  let open = startsOpen;
  let quote: string | undefined;
  for (const piece of text.split(/(<!--|-->|["`])/)) {
    if (open) open = piece !== "-->";
    else if (piece === "<!--" && !quote) open = true;
    else {
      if (piece === quote) quote = undefined;
      else if (piece === '"' || piece === "`") quote ??= piece;
      kept += piece;
    }
  }
  return { text: startsOpen || text.startsWith("<!--") ? kept.trim() : kept.trimEnd(), open };
}
