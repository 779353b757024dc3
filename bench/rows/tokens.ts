import { readFileSync } from "node:fs";
import { promptTokens, TOKEN_TARGETS } from "../prompt-tokens.js";
import { heading, row, verdict } from "../report.js";
import type { Setting } from "./setting.js";

export async function tokens({ playbook }: Setting): Promise<void> {
  const calls = await promptTokens(readFileSync(playbook));
  const total = calls.reduce((sum, call) => sum + call, 0);
  heading(`Input tokens for ${playbook}`);
  row("by call", calls.join(", "));
  verdict("the largest call", Math.max(0, ...calls), TOKEN_TARGETS.call);
  verdict("the sum", total, TOKEN_TARGETS.total);
}
