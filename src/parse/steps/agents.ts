/** Steps about other AI agents. */
import type { Action, Agent } from "../../core/program.js";
import { constant } from "./nodes.js";
import type { Scope } from "./scope.js";
import { withoutStop } from "./text.js";

const CREATE =
  /^(?:create|spawn|instantiate) (?:(?:an?|the|another) )?(?:new )?(?:instance of )?(?:the )?(.+?)(?: (?:as|called|named))?(?: (\$[\p{L}_][\p{L}\p{N}_]*))?(?:,? (?:and|then|and then) (.+))?$/iu;

/** `Create a Buyer agent $buyer and greet her`: the action, and the step that follows it. */
export function readCreation(step: string, scope: Scope): { action: Action; then?: string } | undefined {
  const [, kind = "", variable, then] = CREATE.exec(withoutStop(step)) ?? [];
  const agent = aiCalled(kind, scope) ?? aiCalled(kind.replace(/ (?:agent|instance)$/i, ""), scope);
  if (!agent) return undefined;
  const value = { type: "call" as const, name: "CreateAgent", args: [constant(agent.name)] };
  if (variable) scope.assign(variable, value);
  return { action: variable ? { op: "set", variable, value } : { op: "evaluate", value }, then };
}

export function aiCalled(name: string, scope: Scope): Agent | undefined {
  const [agent, other] = scope.instances.has(name) ? [scope.instances.get(name)] : scope.context.directory.match(name);
  return agent?.type === "AI" && !other ? agent : undefined;
}
