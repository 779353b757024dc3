import { bundle } from "../bundle.js";
import type { Stage } from "../stage.js";

export interface Setting {
  stage: Stage;
  rounds: number;
  /** Whether the peers are measured too. */
  peers: boolean;
  /** The file whose tokens are counted. */
  playbook: string;
}

export const TEAMS = {
  floor: "apps/floor",
  "playbook-rooms": "apps/ours",
  "AI SDK": "peers/ai-sdk",
  "OpenAI Agents": "peers/openai-agents",
  "LangGraph.js": "peers/langgraph",
};

export function teamsIn({ peers }: Setting): (keyof typeof TEAMS)[] {
  return (Object.keys(TEAMS) as (keyof typeof TEAMS)[]).filter((name) => peers || !TEAMS[name].startsWith("peers/"));
}

/** Builds a file of bench/ and has the stage serve it. Gives its path. */
export async function served(stage: Stage, file: string): Promise<string> {
  const path = `/${file}/main.js`;
  if (stage.files.has(path)) return path;
  for (const { fileName, code } of await bundle(file)) stage.files.set(`/${file}/${fileName}`, code);
  return path;
}
