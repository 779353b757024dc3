import { literal } from "./grammar.js";

const WORD = /[$€£+#@-]?[\p{L}\p{N}](?:\S*[\p{L}\p{N}\p{M}%+#])?/gu;
const NUMBER =
  /\d|^(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty(-\w+)?|hundred|thousand|million|dozen)$/i;
const CODE = /\d|^\p{Lu}{2,}$/u;
/** Words that are never a value, nor the start of one. */
const CHATTER = /^(hello|hi|hey|hm+|um+|uh|oh|well|sorry|thanks?|please|ok|okay)$/i;

/** What a name says about the words of its value. The first that matches applies. */
const SHAPES: [name: RegExp, word: RegExp][] = [
  [/\be ?-?mail( address)?$/, /.@./],
  [/\b(phone|telephone|mobile)( number)?$/, /^[+\d][\d().-]*$/],
  [/(?<!user |login )\b(id|reference|ref)$|\w number$/, CODE],
  [/\b(count|quantity|age)$|^(num|number)\b/, NUMBER],
];

/** Takes a name as lower-case words. */
export function shapeOf(name: string): RegExp | undefined {
  return SHAPES.find(([pattern]) => pattern.test(name))?.[1];
}

/**
 * A grammar of the runs of words in `text` that could be the value called `name`, or undefined when there is none.
 * Each word's rule may go on to the next, so the size is linear.
 */
export function spanGrammar(text: string, name: string, taken: readonly string[]): string | undefined {
  const words = [...text.matchAll(WORD)];
  const shape = shapeOf(name);
  const isFree = (at: number): boolean =>
    taken.every((value) => at < text.indexOf(value) || at >= text.indexOf(value) + value.length);
  // A lone word answers the question whatever it looks like: room 7, or the id jdoe.
  const fits = (word: string): boolean => !shape || shape.test(word) || (words.length === 1 && shape === CODE);
  const usable = words.map((word) => isFree(word.index) && fits(word[0]));

  const rules = words.flatMap((word, i) => {
    if (!usable[i]) return [];
    const gap = usable[i + 1] && text.slice(word.index + word[0].length, words[i + 1]?.index);
    return `w${i} ::= ${literal(word[0])}${gap ? ` (${literal(gap)} w${i + 1})?` : ""}`;
  });
  const starts = words.flatMap((word, i) => (usable[i] && !CHATTER.test(word[0]) ? [`w${i}`] : []));
  return starts.length > 0
    ? [String.raw`root ::= " " (${starts.join(" | ")}) [.?!]? "\n"`, ...rules].join("\n")
    : undefined;
}
