import type { Extracted, ExtractJob } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { clipped, type Example, literal, spaced, taught } from "./prompt.js";

const NONE = "not given";

const shown = (question: string, reply: string, name: string): string =>
  `Q: ${question}\nA: ${reply}\nCopy the ${spaced(name)}.`;

const EXAMPLES: Example[] = [
  [shown("Which room are you in?", "I think it's 12B, upstairs.", "room"), "12B"],
  [shown("What is your locker code?", "Oh, I forgot it.", "locker_code"), NONE],
  [shown("Who is your teacher?", "That would be Jo March, thanks.", "teacher"), "Jo March"],
  [shown("Which team do you support?", "Who wants to know?", "team"), NONE],
  [shown("What went wrong?", "The oven stays cold.", "fault"), "The oven stays cold"],
  [shown("Which fruit, and how ripe?", "Get me some red plums", "fruit"), "red plums"],
];

export async function extract({ question, reply, names }: ExtractJob, call: Call): Promise<Extracted> {
  const text = clipped(reply, call.budget / 2);
  const values: [string, string | null][] = [];
  for (const name of names) {
    const found = await call.complete({
      messages: taught(
        `Copy the value from the answer, or say "${NONE}".`,
        EXAMPLES,
        shown(clipped(question, 200), text, name),
      ),
      grammar: spanGrammar(text),
      max_tokens: 100,
    });
    values.push([name, found.text !== NONE && reply.includes(found.text) ? found.text : null]);
  }
  return { values: Object.fromEntries(values) };
}

/** Any run of the text's words, or `NONE`. Each word's rule may go on to the next, so the size is linear. */
function spanGrammar(text: string): string {
  const words = [...text.matchAll(/[$€£+#@]?[\p{L}\p{N}](?:\S*[\p{L}\p{N}\p{M}%+#])?/gu)];
  const rules = words.map((word, i) => {
    const next = words[i + 1];
    const gap = next && text.slice(word.index + word[0].length, next.index);
    return `w${i} ::= ${literal(word[0])}${gap ? ` (${literal(gap)} w${i + 1})?` : ""}`;
  });
  return [`root ::= ${[literal(NONE), ...words.map((_, i) => `w${i}`)].join(" | ")}`, ...rules].join("\n");
}
