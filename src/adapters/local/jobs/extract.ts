import type { Extracted, ExtractJob } from "../../../core/ports/model.js";
import type { Call } from "../call.js";
import { probabilityOf, WITH_PROBABILITIES } from "./odds.js";
import { clipped, quiz, spaced } from "./prompt.js";
import { shapeOf, spanGrammar } from "./spans.js";

const NONE = "unknown";
/** Names whose value is whatever was said. */
const ANY_REPLY = /\b(message|reply|response|input|answer)$/;
/** Names whose value is the whole reply, provided that it is to the point. */
const FREE_TEXT =
  /\b(issue|problem|description|details|reasons?|feedback|comments?|complaint|question|query|request|task|notes?|summary|goals?|symptoms|requirements)$/;

/** How likely the model may find "no value" before a value is refused, by how much else speaks for that value. */
const MOST_DOUBT = { expected: 0.7, marked: 0.4, plain: 0.08, echo: 0.02 };

const item = (question: string, reply: string, name: string): string =>
  `Asked: ${question}\nReply: "${reply}"\nThe ${name} in the reply:`;

const EXAMPLES = [
  `${item("Which room are you in?", "I think it's 12B, upstairs.", "room")} 12B`,
  `${item("What is your locker code?", "Oh, I forgot it.", "locker code")} ${NONE}`,
  `${item("Who is your teacher?", "That would be Jo March, thanks.", "teacher")} Jo March`,
  `${item("Which fruit and which shop?", "Get me some red plums", "shop")} ${NONE}`,
  `${item("Which fruit and which shop?", "Figs from Aldi would be nice", "fruit")} Figs`,
  `${item("Which team do you support?", "I came here about my bill.", "team")} ${NONE}`,
  `${item("What does it weigh?", "Just under 90 kilos, I guess.", "weight")} 90 kilos`,
  `${item("What did you dislike?", "Never mind, forget it.", "complaint")} ${NONE}`,
  `${item("What went wrong?", "The oven stays cold.", "fault")} The oven stays cold`,
];

export async function extract({ question, reply, names }: ExtractJob, call: Call): Promise<Extracted> {
  const text = clipped(reply, call.budget / 2);
  const values = new Map<string, string | null>();
  const labelOf = (name: string): string => spaced(name).toLowerCase();
  const hasShape = (name: string): boolean => shapeOf(labelOf(name)) !== undefined;

  async function find(label: string): Promise<string | null> {
    const alone = names.length === 1;
    if (alone && ANY_REPLY.test(label)) return reply.trim() || null;
    const taken = [...values.values()].filter((value) => value !== null);
    const grammar = spanGrammar(text, label, taken);
    if (!grammar) return null;

    const takesAll = alone && FREE_TEXT.test(label);
    const asked = item(clipped(question, call.budget / 12), text, label);
    // The grammar makes the model copy words of the reply. Whether it would rather not have shows in its probabilities.
    const copied = await call.complete({
      messages: quiz(`Copy each value from the reply, or write "${NONE}".`, EXAMPLES, asked),
      grammar,
      max_tokens: takesAll ? 1 : 100,
      ...WITH_PROBABILITIES,
    });
    const value = takesAll ? reply.trim() : copied.text.trim().replace(/[.?!]$/, "");
    const support = FREE_TEXT.test(label) || shapeOf(label) ? "expected" : supportFor(value, text);
    return probabilityOf(NONE, copied) < MOST_DOUBT[support] && (takesAll || text.includes(value)) ? value : null;
  }

  // Values with a known shape go first, since words that one value takes are not offered to the next.
  for (const name of [...names.filter(hasShape), ...names.filter((name) => !hasShape(name))]) {
    values.set(name, await find(labelOf(name)));
  }
  return { values: Object.fromEntries(values) };
}

/** With nothing to find, a small model tends to echo a remark. Digits and capitals mark a real value. */
function supportFor(value: string, reply: string): keyof typeof MOST_DOUBT {
  const isWholeSentence = value.split(" ").length > 2 && !/\d/.test(value) && reply.replace(/[.?!]+$/, "") === value;
  if (isWholeSentence || /\b(I|[Yy]ou|me|[Ww]e|it|that|this)\b/.test(value) || reply === `${value}?`) return "echo";
  const inMidSentence = /[^.!?] $/.test(reply.slice(0, reply.indexOf(value)));
  return /\d/.test(value) || (inMidSentence && /^\p{Lu}/u.test(value)) ? "marked" : "plain";
}
