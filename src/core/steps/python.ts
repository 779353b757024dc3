/** The room's side of Python. A function runs as a frame, in stretches between the calls that it awaits. */
import type { Decision } from "../engine/decision.js";
import type { EffectContext, Feature, Settlement } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import type { JsonObject } from "../json.js";
import { type Frame, returnFrom } from "./frame.js";
import { variablesIn } from "./variables.js";

declare module "../engine/work.js" {
  interface Works {
    /** The next stretch of the function of the frame above, or else one expression. */
    python: { agent: string; expression?: string; lenient?: true };
  }
}

declare module "../engine/journal.js" {
  interface Events {
    /** With no `stretch`, the function starts afresh. */
    "python.ran": { frame: string; stretch?: JsonObject };
  }
  interface State {
    /** By frame: what each finished stretch was given, from which the adapter can bring a function back. */
    stretches: Map<string, JsonObject[]>;
  }
}

export const pythonCalls: Feature = {
  initial: (): Partial<State> => ({ stretches: new Map() }),
  apply: {
    "python.ran"(state, { frame, stretch }): void {
      const stretches = (stretch && state.stretches.get(frame)) || [];
      if (stretch) stretches.push(stretch);
      state.stretches.set(frame, stretches);
    },
    "work.ended"(state, { id }): void {
      state.stretches.delete(id);
    },
  },
  work: {
    python: {
      effect: {
        async perform(work: Work<"python">, context: EffectContext): Promise<Settlement<Work<"python">>> {
          if (!context.bindings.python) throw noPython("This program");
          return context.bindings.python.perform(work, context);
        },
      },
    },
  },
};

export function noPython(subject: string, alternative = ""): RoomError {
  const fix = `Give the room \`python()\` from playbook-rooms/python${alternative}, then resume.`;
  return new RoomError("no-python", `${subject} needs Python. ${fix}`);
}

/** Without the adapter, an application's tool of the same name takes the function's place. */
export function runAsTool(decision: Decision, frame: Frame): void {
  const [result] = frame.results ?? [];
  const call = { name: frame.playbook, agent: "", args: [], named: variablesIn(decision.state, frame.id) };
  if (frame.awaits) throw noPython(frame.playbook);
  if (result !== undefined) returnFrom(decision, frame, result);
  else if (!decision.features.some((feature) => feature.invoke?.(decision, frame, call))) {
    throw noPython(frame.playbook, `, or a tool called "${frame.playbook}"`);
  }
}
