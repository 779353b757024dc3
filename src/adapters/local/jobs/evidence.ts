import { asText } from "../../../core/json.js";
import type { Line, PromptContext } from "../../../core/ports/model.js";
import { clipped, givenName, keywords, spaced } from "./prompt.js";
import { VARIABLE } from "./step-text.js";

const MOST_LINES = 8;

/**
 * The little that bears on a question, since more text makes a small model judge worse: the variables that it names,
 * the latest exchange, and the last one that shares a word with it (or failing that, the one before).
 */
export function evidenceFor(question: string, promptContext: PromptContext, budget: number): string {
  const topic = topicOf(question, promptContext);
  const isOnTopic = (text: string): boolean => keywords(text).some((word) => topic.includes(word));
  const { exchanges, since } = exchangesIn(promptContext);
  const earlier = exchanges.findLast((lines) => lines.some(({ text }) => isOnTopic(text))) ?? exchanges.at(-2);
  // In a loop, the answer before last is to the same question, and no longer stands.
  const isOverruled = earlier?.[0]?.text === exchanges.at(-1)?.[0]?.text;
  const lines = [...new Set([isOverruled ? undefined : earlier, exchanges.at(-1)])].flatMap(
    (exchange) => exchange ?? [],
  );

  const labelOf = ({ from, note }: Line): string => {
    if (from === promptContext.agent.name) return note ? "Note" : "Agent";
    const name = givenName(promptContext.others.find((other) => other.name === from));
    return name && question.includes(name) ? name : spaced(from);
  };
  const named = [...question.matchAll(VARIABLE)].map(([, name]) => name);
  const variables = Object.entries(promptContext.variables)
    .filter(([name]) => exchanges.length === 0 || isOnTopic(name) || named.includes(name))
    .sort(([a], [b]) => Number(named.includes(a)) - Number(named.includes(b)));
  return [
    ...variables.slice(-6).map(([name, value]) => `${spaced(name)}: ${clipped(asText(value), budget / 8)}`),
    ...[...lines, ...since.slice(-2)]
      .slice(-MOST_LINES)
      .map((line) => `${labelOf(line)}: ${clipped(line.text, budget / 6)}`),
  ].join("\n");
}

/** One question and its reply. With no reply yet, it is what can be read ahead. */
export function exchangeOf(question: string, reply: string, budget: number): string {
  return `Agent: ${clipped(question, budget / 6)}\nUser: ${reply}`.trimEnd();
}

function topicOf(question: string, { others }: PromptContext): string[] {
  const people = keywords(["user", ...others.flatMap(({ name, displayName }) => [name, displayName])].join(" "));
  return keywords(question).filter((word) => !people.includes(word));
}

/** An exchange is a line of the agent's and what others then said. `since` is what the agent has said or noted after. */
function exchangesIn({ history, agent }: PromptContext): { exchanges: Line[][]; since: Line[] } {
  const exchanges: Line[][] = [];
  let since: Line[] = [];
  for (const line of history) {
    if (line.from === agent.name) {
      since.push(line);
      continue;
    }
    if (since.length > 0 || exchanges.length === 0) exchanges.push(since.filter(({ note }) => !note).slice(-1));
    exchanges.at(-1)?.push(line);
    since = [];
  }
  return { exchanges, since };
}
