/**
 * All that a small model is asked about people's words. Each question follows its evidence, so the engine reads a reply
 * once however many questions it gets. The reading adapter is trained on these very words: change them, and train it again.
 */
import { type Message, taught } from "./prompt.js";

export const NONE = "none";
export const INTENTS = ["answering", "asking", "chatting", "declining", "quitting", "escalating"] as const;
export type Intent = (typeof INTENTS)[number];

export const claimQuestion = (claim: string): string => `Is it true that ${claim}?`;
export const valueQuestion = (label: string): string => `The ${label} given:`;
export const INTENT_QUESTION = "They are";

const claim = (words: string, holds: boolean): string => `${claimQuestion(words)} ${holds ? "Yes" : "No"}`;
const value = (label: string, words = NONE): string => `${valueQuestion(label)} ${words}`;
const intent = (one: Intent): string => `${INTENT_QUESTION} ${one}`;

/** For a model with no adapter. Pleasant and unpleasant replies each get both answers. */
const EXAMPLES = [
  ["Agent: Which room?", "Guest: I think it's 12B, upstairs.", value("room", "12B"), intent("answering")],
  ["Agent: Your code?", "Member: Oh, I forgot it.", value("code"), intent("declining")],
  ["Agent: How is the new bed?", "Owner: I have never slept better.", claim("owner is pleased", true)],
  ["Agent: Which fruit and shop?", "User: No figs, get me red plums", value("fruit", "red plums"), value("shop")],
  ["Agent: Would you like a bag?", "Shopper: I brought my own.", claim("the shopper wants a bag", false)],
  ["Agent: Which size?", "User: Does the large cost more?", value("size"), intent("asking")],
  ["Agent: Your name?", "User: Forget it, I won't join.", intent("quitting"), claim("user backs out", true)],
  ["Agent: How is the garden?", "Eve: Blooming, thanks!", claim("the plants are dying", false)],
  ["Agent: Which day?", "Rider: Get me a real person.", intent("escalating"), claim("rider wants a repair", false)],
  ["Agent: What went wrong?", "Cook: Well, the oven stays cold.", value("fault", "the oven stays cold")],
  ["Agent: Why?", "Jo: Hi there, just a moment.", value("reason"), intent("chatting"), claim("Jo is busy", true)],
].map((lines) => lines.join("\n"));

/** `item` is the evidence and then a question, which the model goes on from. */
export function readingPrompt(item: string): { messages: Message[]; adapted: Message[] } {
  const after = (examples: string[]): Message[] => [
    // The engine keeps apart the prompts that begin differently, so this does not open as a persona does.
    ...taught("Answer questions on each exchange.", [], "Begin."),
    { role: "assistant", content: [...examples, item].join("\n\n") },
  ];
  return { messages: after(EXAMPLES), adapted: after([]) };
}
