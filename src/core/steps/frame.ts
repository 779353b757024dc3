/** A frame is one call of a playbook. The call stack is the chain of its parents. */
import type { Setting } from "../conversation/audience.js";
import type { Decision } from "../engine/decision.js";
import type { State } from "../engine/journal.js";
import { isKind, lineage, type Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import type { Json } from "../json.js";
import type { Expression, Playbook, Step } from "../program.js";
import { agentNamed } from "../session.js";
import { evaluate, type Invocation } from "./evaluate.js";
import { into, type Path, stepAt } from "./pointer.js";
import { readVariable } from "./variables.js";

declare module "../engine/work.js" {
  interface Works {
    /** Its result is what the playbook returns. */
    frame: {
      agent: string;
      playbook: string;
      path: Path;
      /** The description with its placeholders filled in, which happens once, on entry. */
      description?: string;
      /** What the calls in the current step have returned so far. */
      results?: Json[];
      /** The loops under way, by their path. */
      loops?: Record<string, LoopCount>;
      lists?: Record<string, Json[]>;
      /** The meeting that it runs in, and whether it was this call that opened it. */
      meeting?: string;
      hosting?: true;
      /** Whom the playbook last spoke with alone. Kept on the agent's outermost frame. */
      partner?: string;
      /** The caller wants a value, so what a playbook without steps concludes is returned and not said. */
      quiet?: true;
    };
  }
}

export interface LoopCount {
  round: number;
  /** For a `While`: the session's counts of model calls and of people's inputs when `round` was last zero. */
  calls?: number;
  inputs?: number;
}

export type Frame = Work<"frame">;

export function playbookOf(state: State, frame: Frame): Playbook {
  const playbook = agentNamed(state, frame.agent).playbooks.find(({ name }) => name === frame.playbook);
  if (!playbook) throw new RoomError("damaged", `${frame.agent} has no playbook "${frame.playbook}".`);
  return playbook;
}

export function currentStep(state: State, frame: Frame): Step | undefined {
  return stepAt(playbookOf(state, frame), frame.path);
}

/** Moves the pointer. Past the last step, the playbook returns. */
export function moveTo(decision: Decision, frame: Frame, path: Path | null): void {
  if (!path) {
    decision.finish(frame);
    return;
  }
  decision.update(frame, { path, results: frame.results && null });
  decision.wake(frame);
}

export function moveOn(decision: Decision, frame: Frame): void {
  moveTo(decision, frame, into(playbookOf(decision.state, frame), frame.path));
}

/** Thrown through an expression when it reaches a call that has not run yet. */
export class PendingCall {
  constructor(readonly invocation: Invocation) {}
}

/**
 * Evaluates for one attempt at a step. A step with calls is evaluated again as each one returns, and finds the
 * earlier results in the frame, so no half-evaluated expression is ever stored.
 */
export function evaluatorFor(state: State, frame: Frame): (expression: Expression) => Json {
  let calls = 0;
  const read = (name: string): Json | undefined => readVariable(state, frame, name);
  const call = (invocation: Invocation): Json => {
    const result = frame.results?.[calls++];
    if (result === undefined) throw new PendingCall(invocation);
    return result;
  };
  return (expression) => evaluate(expression, { read, call });
}

export function framesAbove(state: State, work: Work): Frame[] {
  return lineage(state, work).filter((above) => isKind(above, "frame"));
}

export function settingOf(state: State, frame: Frame): Setting {
  const partner = framesAbove(state, frame).findLast(({ agent }) => agent === frame.agent)?.partner;
  return { from: frame.agent, meeting: frame.meeting, partner };
}

/** The playbook keeps its own partner, so that a remark from someone else cannot draw its next words to them. */
export function keepPartner(decision: Decision, frame: Frame, to: readonly string[] | undefined): void {
  const [partner, ...others] = to ?? [];
  const outermost = framesAbove(decision.state, frame).findLast(({ agent }) => agent === frame.agent);
  if (outermost && partner && others.length === 0 && outermost.partner !== partner) {
    decision.update(outermost, { partner });
  }
}
