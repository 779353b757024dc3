import type { Reporter } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import { type Block, itemText } from "../source/blocks.js";
import { indentOf, type Line } from "../source/lines.js";
import { isCode, startsWithVerb } from "./verbs.js";

/** A step before it is understood. */
export interface Item {
  text: string;
  at: Line;
  children: Item[];
}

const NEEDS_BODY = /^(?:if|else|otherwise|while|for|when)\b|:$/i;

/** Nests a section's bullets by their indentation. `remarks` are its paragraphs that belong to no bullet. */
export function readItems(blocks: Block[], report: Reporter): { items: Item[]; remarks: string[] } {
  const items: Item[] = [];
  const remarks: string[] = [];
  const open: { item: Item; indent: number }[] = [];
  const bulleted = blocks.some((block) => block.type === "item");
  for (const block of blocks) {
    const { at, type } = block;
    const text = type === "fence" ? block.lines.map((line) => line.text).join("\n") : itemText(block);
    if (type === "rule" || text === "" || (type === "text" && text.startsWith("#"))) continue;
    const indent = indentOf(at.text);
    const last = open.at(-1);
    if (type === "item" || (type === "text" && !bulleted)) {
      // One stray space does not nest a step, unless it is under one that needs a body.
      const slack = last && indent === last.indent + 1 && !NEEDS_BODY.test(last.item.text) ? 1 : 0;
      while (indent - slack <= (open.at(-1)?.indent ?? -1)) open.pop();
      if (open.length >= LIMITS.nesting) {
        const message = `Steps may be nested ${LIMITS.nesting} deep. This one is deeper.`;
        report.error({ code: "too-deep", at, message, fix: "Move some of them into a playbook of their own." });
        break;
      }
      reportMissingBullet(block, report);
      const item = { text, at, children: [] };
      (open.at(-1)?.item.children ?? items).push(item);
      open.push({ item, indent: indent - slack });
    } else if (last && (indent > 0 || type === "fence" || at.shielded)) {
      last.item.text += `\n${text}`;
    } else {
      const message = "This line is among the steps but is not one, so it is read as a note.";
      report.warn({ code: "stray-text", at, message, fix: 'Start it with "- ", or move it under "### Notes".' });
      remarks.push(text);
    }
  }
  const long = flatten(items).find(({ text }) => text.length > LIMITS.step);
  if (!long) return { items, remarks };
  const message = `A step may have ${LIMITS.step} characters. This one is longer.`;
  report.error({ code: "too-long", at: long.at, message, fix: "Split it into several steps." });
  return { items: [], remarks };
}

/** A long step may be wrapped, but a line at the bullet's own margin that opens like a step is probably the next one. */
function reportMissingBullet({ at, lines }: Block, report: Reporter): void {
  const opensStep = (text: string): boolean => /^\p{Lu}/u.test(text) && (startsWithVerb(text) || isCode(text));
  const line = lines.slice(1).find(({ text }) => indentOf(text) <= indentOf(at.text) && opensStep(text.trim()));
  const message = "This line has no bullet, so it is read as part of the step above.";
  if (line) report.warn({ code: "stray-text", at: line, message, fix: 'Start it with "- ", or indent it.' });
}

/** Bullets are part of their step, not steps themselves, when it introduces them or none of them gives an order. */
export function hasDetails({ text, children }: Item): boolean {
  const isStep = (child: Item): boolean => isCode(child.text) || /^(?:ask |exit |(?:say|tell) .*")/i.test(child.text);
  if (children.length === 0 || children.some(isStep)) return false;
  const introduces = text.endsWith(":") && !/\b(?:steps|do the following):$/i.test(text);
  return introduces || !children.some((child) => startsWithVerb(child.text));
}

export function flatten(items: Item[]): Item[] {
  return items.flatMap((item) => [item, ...flatten(item.children)]);
}
