import type { Tool } from "playbook-rooms";

export type Kind = "values" | "branches" | "loops" | "calls" | "meetings" | "delegation" | "goals";

/** Checks look only at what was said and done, so that a room and the baseline are judged alike. */
export interface Scenario {
  name: string;
  playbook: string;
  /** What the people say, in order. All of it must be asked for. */
  script: [person: string, words: string][];
  /** Each must match the agents' words, taken together. */
  says: RegExp[];
  never?: RegExp[];
  /** A tool on offer, with the one field of text that it takes and what that must match. It must run exactly once. */
  tool?: { name: string; description: string; field: string; expected: RegExp; result: string };
}

export interface Outcome {
  /** It came to its end, and had asked for all of the script. */
  finished: boolean;
  /** Lines of the script that were never asked for. */
  unused: number;
  /** The room failed, was stuck or was left waiting. A lone prompt has no such state. */
  problem?: string;
  said: string[];
  toolInputs: string[];
  transcript: string[];
}

export function isCorrect({ says, never = [], tool }: Scenario, outcome: Outcome): boolean {
  const said = outcome.said.join("\n");
  const [input, ...more] = outcome.toolInputs;
  return (
    !outcome.problem &&
    outcome.unused === 0 &&
    says.every((pattern) => pattern.test(said)) &&
    !never.some((pattern) => pattern.test(said)) &&
    (!tool || (input !== undefined && more.length === 0 && tool.expected.test(input)))
  );
}

export function parametersOf(field: string): Tool["parameters"] {
  return { type: "object", properties: { [field]: { type: "string" } }, required: [field] };
}
