import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { Work } from "../engine/work.js";
import type { Json, JsonObject } from "../json.js";
import { agentNamed } from "../session.js";
import type { RoomState } from "../view.js";

declare module "../engine/journal.js" {
  interface Events {
    /** The scope is an agent's id, or a frame's for a local. */
    "variable.set": { scope: string; name: string; value: Json };
  }
  interface State {
    variables: Map<string, Map<string, Json>>;
  }
}

export const variables: Feature = {
  initial: (): Partial<State> => ({ variables: new Map() }),
  apply: {
    "variable.set"(state, { scope, name, value }): void {
      state.variables.set(scope, (state.variables.get(scope) ?? new Map<string, Json>()).set(name, value));
    },
    "work.ended"(state, { id }): void {
      state.variables.delete(id);
    },
  },
  view: (state: State): Partial<RoomState> => ({
    variables: Object.fromEntries(
      state.agents.filter(({ id }) => state.variables.has(id)).map(({ id, name }) => [name, variablesIn(state, id)]),
    ),
  }),
};

export function bareName(name: string): string {
  return name.replace(/^\$/, "");
}

export function variablesIn(state: State, scope: string): JsonObject {
  return Object.fromEntries(state.variables.get(scope) ?? []);
}

/** A local or parameter hides the agent's variable of the same name, with or without its `$`. */
export function readVariable(state: State, frame: Work<"frame">, name: string): Json | undefined {
  const bare = bareName(name);
  const locals = state.variables.get(frame.id);
  return (locals?.has(bare) ? locals : state.variables.get(agentNamed(state, frame.agent).id))?.get(bare);
}

export function setVariable(decision: Decision, frame: Work<"frame">, name: string, value: Json): void {
  const bare = bareName(name);
  const local = bare === name || decision.state.variables.get(frame.id)?.has(bare);
  const scope = local ? frame.id : agentNamed(decision.state, frame.agent).id;
  decision.emit({ type: "variable.set", scope, name: bare, value });
}
