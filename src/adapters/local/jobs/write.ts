import type { Line, Scene, WriteJob, Written } from "../../../core/ports/model.js";
import type { Call, Prompt } from "../call.js";
import { clipped, type Example, type Message, recent, spaced, taught } from "./prompt.js";
import { speakerName, withNames, withValues } from "./step-text.js";

const COURTESY =
  /^(\w+ly )?(greet|welcome|thank|apologi[sz]e|congratulate|wish|invite|bid|say (hello|hi|goodbye|bye|sorry|thanks))\b/i;
const STATEMENT =
  /^(\w+ly )?((tell|inform|remind|warn|notify|explain|announce|say|mention|confirm|reassure|assure|relay)\b.*(\b(that|they|their|we|is|are|will)\b|\$)|(tell|remind|warn) (the )?\w+ (not )?to\b|let .* know\b)/i;
const OPEN_QUESTION = /^ask (the )?\w+ (a|an|another|one|some|\d+) (\S+ ){0,3}(questions?|riddles?)\b/i;
const SUMMARY =
  /^(\w+ly )?(summari[sz]e|recap|sum up|document|record|(give|provide|write|share)\b.*\b(summary|recap))\b/i;
const RELAY = /^(relay|forward|pass (on|along)|convey)\b/i;
const LONG_FORM = /\b(write|draft|compose|list|poem|story|recipe|itinerary|plan)\b/i;

const SENTENCE = String.raw`
sentence ::= [^.!?:\n"*0-9 ] ([^.!?:\n] | [.!?] [^ \n] | [0-9] ":" [0-9])* [.!?]`;
const sentences = (most: number): string => `root ::= " "? sentence (" " sentence){0,${most - 1}}${SENTENCE}`;

/** No example has a name in it, so none can leak. */
const REPHRASINGS: Example[] = [
  ["Greet the visitor and ask about their trip", "Hello! How was your trip?"],
  ["Ask the user for their seat number", "What is your seat number?"],
  ["Thank the guest for their time", "Thank you for your time."],
  ["Ask the chef for menu ideas", "What menu ideas do you have?"],
  ["Tell the user that their bike is ready", "Your bike is ready."],
  ["Confirm the date suits the tenant", "Does the date suit you?"],
  ["Ask the pilot about weather risks", "What can you tell me about the weather risks?"],
];

export async function write(job: WriteJob, call: Call, onDelta?: (text: string) => void): Promise<Written> {
  const quoted = relayed(job);
  if (quoted) {
    onDelta?.(quoted);
    return { text: quoted };
  }
  const { text, truncated } = await call.complete(promptFor(job, call.budget), onDelta);
  return { text: (truncated ? (text.match(/^.*[.!?](?=\s)/s)?.[0] ?? text) : text).trim() };
}

function promptFor(job: WriteJob, budget: number): Prompt {
  const { scene, purpose, instruction, missing } = job;
  if (purpose === "raw") return { messages: [{ role: "user", content: instruction }], max_tokens: 400 };
  const step = clipped(withValues(withNames(instruction, scene), scene.variables, budget / 6), budget);
  if (purpose === "reply") return conversation(scene, "", budget);
  if (purpose === "ask" && missing?.length)
    return rephrasing(`Ask the user for their ${missing.map(spaced).join(" and ")}`);
  if (purpose === "ask") return OPEN_QUESTION.test(step) ? conversation(scene, step, budget) : rephrasing(step);
  if (SUMMARY.test(step)) return summary(scene, step, budget);
  if (purpose === "speak" && (COURTESY.test(instruction) || STATEMENT.test(instruction))) return rephrasing(step);
  return conversation(scene, step, budget);
}

function rephrasing(step: string): Prompt {
  return {
    messages: taught("Turn each instruction into the words to say.", REPHRASINGS, step),
    grammar: sentences(2),
    max_tokens: 80,
  };
}

function conversation(scene: Scene, step: string, budget: number): Prompt {
  const { agent } = scene;
  const persona = [`You are ${spaced(agent.displayName)}.`, agent.description, ...scene.guidance];
  const messages: Message[] = [{ role: "system", content: clipped(persona.join(" "), budget / 4) }];
  const add = (role: Message["role"], content: string): void => {
    const last = messages.at(-1);
    if (last?.role === role) last.content += `\n${content}`;
    else messages.push({ role, content });
  };
  for (const line of recent(scene.history, budget)) add(line.from === agent.name ? "assistant" : "user", line.text);
  if (step) add("user", step);
  return { messages, grammar: LONG_FORM.test(step) ? undefined : sentences(3), max_tokens: 120 };
}

function summary(scene: Scene, step: string, budget: number): Prompt {
  const lines = recent(scene.history, budget).map((line) => `${speakerName(scene, line.from)}: ${line.text}`);
  return {
    messages: taught("Summarize the conversation.", [], `${lines.join("\n")}\n\n${step}`),
    grammar: sentences(3),
    max_tokens: 120,
  };
}

/** A small model garbles what it passes on, so a relay quotes. */
function relayed({ scene, purpose, instruction, to }: WriteJob): string | undefined {
  if (purpose !== "speak" || !RELAY.test(instruction) || STATEMENT.test(instruction)) return undefined;
  const isSource = ({ from }: Line): boolean => ![scene.agent, ...to].some(({ name }) => name === from);
  const line = scene.history.findLast(isSource);
  return line && `${speakerName(scene, line.from)} ${line.text.includes("?") ? "asks" : "says"}: “${line.text}”`;
}
