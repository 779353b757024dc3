/** What every session has: its program, its people, whether it has stopped, and what it has been asked before. */
import type { Decision } from "./engine/decision.js";
import { type Feature, kindOf } from "./engine/feature.js";
import { FORMAT, type State } from "./engine/journal.js";
import { RoomError } from "./errors.js";
import type { Json } from "./json.js";
import { resolveAgent } from "./names.js";
import type { Agent, Program } from "./program.js";
import type { RoomState, Stop } from "./view.js";

declare module "./engine/journal.js" {
  interface Events {
    "session.created": { format: number; key: string; at: number; program: Program };
    /** `skip` is the work that `resume({ skip: true })` passes over. */
    "session.stopped": { stop: Stop; skip?: string };
    "session.resumed": object;
    "session.warned": { message: string };
    "receipt.kept": { key: string; outcome: Json };
  }
  interface State {
    /** Random, so that ids which leave the room, as idempotency keys do, differ between sessions. */
    key: string;
    program: Program;
    /** Replaced, never changed in place. */
    agents: readonly Agent[];
    stop: Stop | undefined;
    skip: string | undefined;
    warnings: readonly string[];
    receipts: Map<string, Json>;
  }
}

export const session: Feature = {
  initial: (): Partial<State> => ({ agents: [], warnings: [], receipts: new Map() }),
  apply: {
    "session.created"(state, { format, key, program }): void {
      if (format > FORMAT) {
        const message = `This session has format ${format}, and this playbook-rooms reads up to ${FORMAT}. Update it.`;
        throw new RoomError("newer-format", message);
      }
      state.key = key;
      state.program = program;
      state.agents = program.agents.some(isHuman) ? program.agents : [...program.agents, defaultUser()];
    },
    "session.stopped"(state, { stop, skip }): void {
      state.stop = stop;
      state.skip = skip;
    },
    "session.resumed"(state): void {
      state.stop = undefined;
      state.skip = undefined;
    },
    "session.warned"(state, { message }): void {
      state.warnings = [...state.warnings, message];
    },
    "receipt.kept"(state, { key, outcome }): void {
      state.receipts.set(key, outcome);
    },
  },
  view: (state: State): Partial<RoomState> => ({ warnings: state.warnings }),
};

function defaultUser(): Agent {
  return { id: "human_user", name: "User", type: "Human", description: "", metadata: {}, playbooks: [] };
}

export function isHuman(agent: Agent): boolean {
  return agent.type === "Human";
}

export function isPerson(state: State, name: string): boolean {
  return state.agents.some((agent) => agent.name === name && isHuman(agent));
}

export function humansOf(state: State): Agent[] {
  return state.agents.filter(isHuman);
}

export function agentNamed(state: State, name: string): Agent {
  return state.agents.find((agent) => agent.name === name) ?? resolveAgent(state.agents, name);
}

/** Runs `decide` only the first time that it is given `key`, and gives that first outcome ever after. */
export function once(decision: Decision, key: string | undefined, decide: () => string): string {
  if (key === undefined) return decide();
  if (!decision.state.receipts.has(key)) decision.emit({ type: "receipt.kept", key, outcome: decide() });
  return String(decision.state.receipts.get(key));
}

export function warnOnce(decision: Decision, message: string): void {
  if (!decision.state.warnings.includes(message)) decision.emit({ type: "session.warned", message });
}

export function hasEnded(state: State): boolean {
  return state.stop?.reason === "ended" || state.stop?.reason === "goal-complete";
}

export function pause(decision: Decision): void {
  if (decision.state.stop) return;
  decision.emit({ type: "session.stopped", stop: { reason: "paused", message: "Paused. Resume to go on." } });
}

export function interrupt(decision: Decision): void {
  if (hasEnded(decision.state) || decision.state.stop?.reason === "interrupted") return;
  decision.emit({ type: "session.stopped", stop: { reason: "interrupted", message: "Stopped. Resume to go on." } });
}

export function resume(decision: Decision, skip = false): void {
  const { state, features } = decision;
  if (!state.stop) return;
  const skipped = skip ? state.work.get(state.skip ?? "") : undefined;
  decision.emit({ type: "session.resumed" });
  if (skipped) kindOf(features, skipped).skip?.(decision, skipped);
  for (const work of [...state.work.values()]) {
    const { unreported } = work;
    if (unreported && !state.stop && state.work.has(work.id)) {
      decision.update(work, { unreported: null });
      decision.fail(work, unreported);
    }
    decision.wake(work);
  }
}

/** Cancels all that is under way, except what goes on in the background, such as deliveries. */
export function cancelForeground(decision: Decision): void {
  for (const work of [...decision.state.work.values()]) {
    if (!work.parent && !kindOf(decision.features, work).effect?.background) decision.cancel(work);
  }
}

export function endProgram(decision: Decision): void {
  cancelForeground(decision);
  decision.emit({ type: "session.stopped", stop: { reason: "ended", message: "The program has ended." } });
}
