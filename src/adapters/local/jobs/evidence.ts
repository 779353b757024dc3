import { asText } from "../../../core/json.js";
import type { Line, Scene } from "../../../core/ports/model.js";
import { clipped, givenName, keywords, spaced } from "./prompt.js";

const MOST_LINES = 8;
const YES = /^\W*(yes|yeah|yep|sure|absolutely|of course)\b(?!.*\bbut\b)/i;
const NO = /^\W*(no|nope|nah|not yet|not really)\s*([,.!]|thank|$)/i;
const CLOSED_QUESTION = /(?:^|[.!,] )((?:is|are|was|do|does|did|has|have|will|would|shall) [^.!?]*)\?$/i;

/**
 * The little that bears on a question, since more text makes a small model judge worse: the variables that it names,
 * the latest exchange, and the last one that shares a word with it (or failing that, the one before).
 */
export function evidenceFor(question: string, scene: Scene, budget: number): string {
  const topic = topicOf(question, scene);
  const isOnTopic = (text: string): boolean => keywords(text).some((word) => topic.includes(word));
  const { exchanges, since } = exchangesIn(scene);
  const earlier = exchanges.findLast((lines) => lines.some(({ text }) => isOnTopic(text))) ?? exchanges.at(-2);
  const lines = [...new Set([earlier, exchanges.at(-1)])].flatMap((exchange) => exchange ?? []);

  const labelOf = ({ from, note }: Line): string => {
    if (from === scene.agent.name) return note ? "Note" : "Agent";
    const name = givenName(scene.others.find((other) => other.name === from));
    return name && question.includes(name) ? name : spaced(from);
  };
  const variables = Object.entries(scene.variables).filter(([name]) => exchanges.length === 0 || isOnTopic(name));
  return [
    ...variables.slice(-6).map(([name, value]) => `${spaced(name)}: ${clipped(asText(value), budget / 8)}`),
    ...[...lines, ...since.slice(-2)]
      .slice(-MOST_LINES)
      .map((line) => `${labelOf(line)}: ${clipped(line.text, budget / 6)}`),
  ].join("\n");
}

/** 1 or -1 when the claim was just put to one person as a question and they said yes or no. Otherwise 0. */
export function directAnswerTo(claim: string, scene: Scene): number {
  const [asked, answer, ...more] = exchangesIn(scene).exchanges.at(-1) ?? [];
  const question = asked?.text.match(CLOSED_QUESTION)?.[1];
  if (!question || !answer || more.length > 0 || /\b(or|not|no|mind)\b|n't/i.test(question)) return 0;
  const topic = topicOf(claim, scene);
  if (topic.length === 0 || !topic.every((word) => keywords(question).includes(word))) return 0;
  return Number(YES.test(answer.text)) - Number(NO.test(answer.text));
}

function topicOf(question: string, { others }: Scene): string[] {
  const people = keywords(["user", ...others.flatMap(({ name, displayName }) => [name, displayName])].join(" "));
  return keywords(question).filter((word) => !people.includes(word));
}

/** An exchange is a line of the agent's and what others then said. `since` is what the agent has said or noted after. */
function exchangesIn({ history, agent }: Scene): { exchanges: Line[][]; since: Line[] } {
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
