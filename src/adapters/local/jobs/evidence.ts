import { asText } from "../../../core/json.js";
import type { Line, Scene } from "../../../core/ports/model.js";
import { clipped, givenName, keywords, spaced } from "./prompt.js";

const LATEST_LINES = 4;

/**
 * The little that bears on a question, since more text makes a small model judge worse: the variables that it names,
 * the last earlier remark that shares a word with it, and the latest exchange.
 */
export function evidenceFor(question: string, scene: Scene, budget: number): string {
  const { history, agent, others } = scene;
  const people = new Set(
    keywords(["user", ...others.flatMap(({ name, displayName }) => [name, displayName])].join(" ")),
  );
  const topic = new Set(keywords(question).filter((word) => !people.has(word)));
  const isOnTopic = (text: string): boolean => keywords(text).some((word) => topic.has(word));
  const isHeard = (line: Line): boolean => line.from !== agent.name;

  const lastHeard = history.findLastIndex(isHeard);
  const shown = new Set([lastHeard - 1, lastHeard]);
  for (let back = 1; back <= LATEST_LINES; back++) shown.add(history.length - back);
  const earlier = history.findLastIndex(
    (line, i) => isHeard(line) && (isOnTopic(line.text) || isOnTopic(history[i - 1]?.text ?? "")),
  );
  if (earlier >= 0) shown.add(earlier - 1).add(earlier);

  const labelOf = ({ from, note }: Line): string => {
    if (from === agent.name) return note ? "Note" : "Agent";
    const name = givenName(others.find((other) => other.name === from));
    return name && question.includes(name) ? name : spaced(from);
  };
  const variables = Object.entries(scene.variables).filter(([name]) => history.length === 0 || isOnTopic(name));
  return [
    ...variables.slice(0, 6).map(([name, value]) => `${spaced(name)}: ${clipped(asText(value), budget / 8)}`),
    ...history.flatMap((line, i) => (shown.has(i) ? [`${labelOf(line)}: ${clipped(line.text, budget / 6)}`] : [])),
  ].join("\n");
}
