import type { Reporter } from "../diagnostics.js";
import type { Line } from "./lines.js";

/** Marks the lines between a pair of `"""` or of tags, so that a heading or a list in a prompt stays text. */
export function markShields(lines: Line[], report: Reporter): void {
  const ends = new Map([...tagPairs(lines), ...quotePairs(lines, report)]);
  let until = -1;
  lines.forEach((line, index) => {
    until = Math.max(until, ends.get(index) ?? -1);
    if (index <= until) line.shielded = true;
  });
}

/** A tag that is never closed shields nothing. */
function* tagPairs(lines: Line[]): Generator<[number, number]> {
  const open = new Map<string, number>();
  for (const [index, { text, fence }] of lines.entries()) {
    if (fence || !text.includes("<")) continue;
    const isStep = /^ *(?:[-*+#]|\d+[.)] )/.test(text);
    for (const tag of text.matchAll(/<(\/?)([a-z][\w.:-]{0,60})(?: [^<>]{0,200})?>/gi)) {
      const [whole, closing, name = ""] = tag;
      const start = open.get(name);
      if (!closing && !isStep && (tag.index + whole.length === text.length || tag.index < 8)) open.set(name, index);
      if (closing && start !== undefined && open.delete(name)) yield [start, index];
    }
  }
}

function* quotePairs(lines: Line[], report: Reporter): Generator<[number, number]> {
  let start: number | undefined;
  let afterHeading = false;
  const unbalanced =
    lines.reduce((count, { text, fence }) => count + (fence ? 0 : text.split('"""').length - 1), 0) % 2 === 1;
  const abandon = (): void => {
    const at = start === undefined ? undefined : lines[start];
    const fix = 'Add """ where the description ends.';
    if (at) report.warn({ code: "unclosed-description", at, message: 'This """ is never closed.', fix });
    start = undefined;
  };
  for (const [index, line] of lines.entries()) {
    const text = line.text.trim();
    if (line.fence || text === "") continue;
    // These begin the next description, so they cannot be inside this one.
    if (/^# [^:]*: ?(?:human|ai|mcp)$/i.test(text) || (unbalanced && afterHeading && text.startsWith('"""'))) abandon();
    if (start !== undefined && text.includes('"""')) {
      yield [start, index];
      start = undefined;
    } else if (text.startsWith('"""')) {
      if (text.includes('"""', 3)) yield [index, index];
      else start = index;
    }
    afterHeading = /^##? /.test(text);
  }
  abandon();
}
