/** One prompt for each kind of writing. Each begins with what never changes, so the engine keeps it between jobs. */
import { asText } from "../../../core/json.js";
import type { PromptContext } from "../../../core/ports/model.js";
import type { Prompt } from "../call.js";
import { type ProseShape, prose } from "./grammar.js";
import { clipped, type Example, type Message, recent, spaced, taught } from "./prompt.js";
import { speakerName } from "./step-text.js";

/** The reading adapter is trained on these words too. */
const REPHRASE = "Turn each instruction into the words to say.";
/** For a model with no adapter. No example has a name in it, so none can leak. */
const REPHRASINGS: Example[] = [
  ["Ask the user about their trip", "Could you tell me about your trip?"],
  ["Welcome the user to the chat", "Welcome to the chat!"],
  ["Ask the user for repair options", "What repair options do you see?"],
  ["Thank the user for their time", "Thank you for your time."],
  ["Tell the user that their score is 9", "Your score is 9."],
  ["Ask the user if date is fine", "Is the date fine?"],
  ["Tell the user that they may go in", "You may go in."],
  ["Ask the user for their row and seat", "What are your row and seat?"],
];

/** For a step that holds all that is to be said. Shown the conversation too, a small model answers that instead. */
export function rephrasing(step: string, shape: Omit<ProseShape, "most"> = {}): Prompt {
  const clauses = 1 + (step.match(/\b(and|with)\b|[.,;:]/g)?.length ?? 0);
  return {
    messages: taught(REPHRASE, REPHRASINGS, step),
    adapted: taught(REPHRASE, [], step),
    grammar: prose({ most: Math.min(clauses, 5) - Number(clauses > 1 && "preamble" in shape), ...shape }),
    max_tokens: 40 + Math.ceil(step.length / 3),
  };
}

/** For words that depend on who the agent is and what was said. Without a shape, the text is free and may be long. */
export function conversation(
  promptContext: PromptContext,
  request: string,
  budget: number,
  shape?: ProseShape,
): Prompt {
  const { agent, guidance, history, variables } = promptContext;
  const persona = [`You are ${spaced(agent.displayName)}.`, agent.description, ...guidance].join(" ");
  const messages: Message[] = [{ role: "system", content: clipped(persona, budget / 3.5) }];
  const add = (role: Message["role"], content: string): void => {
    const last = messages.at(-1);
    // Some chat templates insist that the user speaks first.
    if (messages.length === 1 && role === "assistant") messages.push({ role: "user", content: "Hello." });
    if (last?.role === role) last.content += `\n${content}`;
    else if (content) messages.push({ role, content });
  };

  const lines = recent(history, budget);
  const isGroup = new Set(lines.map(({ from }) => from).filter((from) => from !== agent.name)).size > 1;
  // A small model would read its private notes aloud.
  for (const { from, text } of lines.filter(({ note }) => !note)) {
    if (from === agent.name) add("assistant", text);
    else add("user", isGroup ? `${speakerName(promptContext, from)}: ${text}` : text);
  }
  const facts = Object.entries(variables)
    .map(([name, value]) => [spaced(name), clipped(asText(value), budget / 24)] as const)
    .filter(([, value]) => ![request, ...lines.map(({ text }) => text)].some((text) => text.includes(value)))
    .slice(-3)
    .map(([name, value]) => `The ${name} is ${value}.`);
  if (request) add("user", [...facts, request].join(" "));
  if (messages.at(-1)?.role !== "user") add("user", "Go on.");
  return shape ? { messages, grammar: prose(shape), max_tokens: 120 } : { messages, max_tokens: 300 };
}
