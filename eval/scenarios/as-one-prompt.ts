/** The baseline: the model is given the whole playbook, and keeps its own place in it. */
import type { ChatRequest, Model } from "playbook-rooms";
import type { Outcome, Scenario } from "./scenario.js";

const END = /\[END\]/i;
/** Replies allowed beyond one for each line of the script. */
const SPARE_REPLIES = 3;
const MAX_TOKENS = 150;

const RULES =
  "Follow this playbook step by step, in order, playing its AI agents. Write only what they say to the people. " +
  "When a step needs a person's answer, ask and then stop to wait for it. When the playbook is over, write [END].";

export async function playAsOnePrompt({ playbook, script, tool }: Scenario, model: Model): Promise<Outcome> {
  const offer = tool
    ? `\nTo use the tool ${tool.name} (${tool.description}), write ${tool.name}("the ${tool.field}") and stop.`
    : "";
  const messages: ChatRequest["messages"][number][] = [
    { role: "system", content: `${RULES}${offer}\n\n${playbook}` },
    { role: "user", content: "Begin." },
  ];
  const left = [...script];
  const [said, toolInputs]: [string[], string[]] = [[], []];
  let ended = false;
  while (!ended && said.length < script.length + SPARE_REPLIES) {
    const { text } = await model.chat({ messages, maxTokens: MAX_TOKENS }, {});
    // It has heard everything, and only says the same again.
    if (left.length === 0 && text === said.at(-1)) break;
    said.push(text);
    const input = tool && new RegExp(`${tool.name}\\(([^)]*)\\)`, "i").exec(text)?.[1];
    if (input !== undefined) toolInputs.push(input);
    ended = END.test(text) && input === undefined;
    messages.push({ role: "assistant", content: text });
    if (ended) break;
    const next = input === undefined ? left.shift()?.join(": ") : `${tool?.name} returned: ${tool?.result}`;
    messages.push({ role: "user", content: next ?? "Nobody speaks. Go on." });
  }
  const transcript = messages.slice(2).map(({ role, content }) => (role === "user" ? `> ${content}` : content));
  return { finished: ended && left.length === 0, unused: left.length, said, toolInputs, transcript };
}
