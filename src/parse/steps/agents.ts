/** Steps about other AI agents. */
import type { Action, Agent } from "../../core/program.js";
import { constant } from "./expression.js";
import { readAudience } from "./people.js";
import type { Scope } from "./scope.js";
import { maskQuotes, withoutStop } from "./text.js";

const CREATE =
  /^(?:create|spawn|instantiate) (?:(?:an?|the|another) )?(?:new )?(?:instance of )?(?:the )?(.+?)(?: (?:as|called|named))?(?: (\$[\p{L}_][\p{L}\p{N}_]*))?(?:,? (?:and|then|and then) (.+))?$/iu;
const SPEAKS_TO =
  /\b(?:tell|ask|welcome|greet|thank|inform|answer|(?:negotiate|discuss|talk|speak) with|(?:offer|reply|respond|say \w+|speak|talk) to) /gi;

/** `Create a Buyer agent $buyer and greet her`: the action, and the step that follows it. */
export function readCreation(step: string, scope: Scope): { action: Action; then?: string } | undefined {
  const [, kind = "", variable, then] = CREATE.exec(withoutStop(step)) ?? [];
  const agent = aiCalled(kind, scope) ?? aiCalled(kind.replace(/ (?:agent|instance)$/i, ""), scope);
  if (!agent) return undefined;
  const value = { type: "call" as const, name: "CreateAgent", args: [constant(agent.name)] };
  if (variable) scope.assign(variable, value);
  return { action: variable ? { op: "set", variable, value } : { op: "evaluate", value }, then };
}

/** The AI agent, or the `user`, that a free-form step speaks to, when that is the only one it addresses. */
export function listenerIn(step: string, scope: Scope): string[] | undefined {
  const prose = maskQuotes(step.slice(0, 1000));
  const named = [...prose.matchAll(SPEAKS_TO)].flatMap(
    ({ 0: verb, index }) => readAudience(prose.slice(index + verb.length), scope)?.names ?? [],
  );
  const [name, ...others] = new Set(named.map((one) => listenerCalled(one, scope)));
  return name && name !== scope.agent.name && others.length === 0 ? [name] : undefined;
}

function listenerCalled(name: string, scope: Scope): string | undefined {
  if (/^user$/i.test(name) && scope.context.directory.humans.length < 2) return "user";
  return scope.instances.has(name) ? name : aiCalled(name, scope)?.name;
}

export function aiCalled(name: string, scope: Scope): Agent | undefined {
  const [agent, other] = scope.instances.has(name) ? [scope.instances.get(name)] : scope.context.directory.match(name);
  return agent?.type === "AI" && !other ? agent : undefined;
}
