/** People comment a playbook as they would code, though in Markdown a line that starts with `#` is a heading. */
import type { Line } from "./lines.js";

const BULLET = /^ *(?:[-*+•]|\d{1,9}[.)]) /;
const KEY = /^ *[\w-]+:/;
const COMMENT = /^ *(?:#(?!#)|\/\/)/;
const MAX_COMMENT_LINES = 20;

/** Whether a heading's words are a sentence or a label, and so hardly a name. */
export function readsAsComment(words: string): boolean {
  return /^\d+[.)] |^(?:todo|note|fixme):|^[^\p{L}\p{N}]*$|^- | .* .*[.!:]$|:$/iu.test(words);
}

/** Whether the line is a remark among steps or keys. As a heading it would cut off those that follow it. */
export function isRemark(lines: Line[], index: number): boolean {
  const { text, fence, shielded } = lines[index] as Line;
  if (fence || shielded || !COMMENT.test(text) || /[:：] ?(?:human|ai|mcp)\b/i.test(text)) return false;
  const words = text.replace(COMMENT, "").trim().slice(0, 200);
  const [before, after] = [neighbour(lines, index, -1), neighbour(lines, index, 1)];
  const followsStep = BULLET.test(before) || /^#+ *steps/i.test(before);
  const followsClosely = Boolean(lines[index - 1]?.text);
  if (text.trimStart().startsWith("//")) return followsStep || KEY.test(before);
  // A step or a key that has been commented out.
  if (followsStep && /^[-*+] /.test(words)) return true;
  if (followsClosely && /^[a-z_]+: /.test(words) && !after.startsWith("##")) return true;
  // Set apart by a blank line, `# head chef` is a name, and it takes a third word to make a phrase.
  const isPhrase = readsAsComment(words) || (followsClosely ? /^\p{Ll}\S* /u : /^\p{Ll}\S* \S+ /u).test(words);
  if (followsStep && BULLET.test(after)) return isPhrase || (followsClosely && / \p{Ll}/u.test(words));
  return isPhrase && followsClosely && KEY.test(before) && KEY.test(after);
}

/** The nearest line that way which is neither blank nor a comment. */
function neighbour(lines: Line[], from: number, direction: 1 | -1): string {
  for (let distance = 1; distance <= MAX_COMMENT_LINES; distance++) {
    const text = lines[from + distance * direction]?.text;
    if (text === undefined || /^ *# *\p{Lu}\S*$/u.test(text)) break;
    if (text !== "" && !COMMENT.test(text)) return text;
  }
  return "";
}
