/** A frame is one call of a playbook. The call stack is the chain of its parents. */
import type { Setting } from "../conversation/audience.js";
import type { Decision } from "../engine/decision.js";
import type { State } from "../engine/journal.js";
import { allWork, isKind, lineage, type Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import type { Json } from "../json.js";
import { type Expression, type Playbook, playbooksOf, type Step } from "../program.js";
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
      /** The variables that the current step has looked for in the conversation. */
      sought?: string[];
      /** The call that a Python function awaits. */
      awaits?: Invocation;
      /** The loops under way, by their path. */
      loops?: Record<string, LoopCount>;
      lists?: Record<string, Json[]>;
      /** The meeting that it runs in, and whether it was this call that opened it. */
      meeting?: string;
      hosting?: true;
      /** It is an AI attendee's own part in the meeting. */
      guest?: true;
      /** The host has returned this, and the meeting closes once its guests have finished. */
      returned?: { value: Json };
      /** Whom the playbook last spoke with alone. Kept on the agent's outermost frame. */
      partner?: string;
      /** The caller wants a value, so what a playbook without steps concludes is returned and not said. */
      quiet?: true;
    };
  }
}

interface LoopCount {
  round: number;
  /** For a `While`: the session's counts of model calls and of people's inputs when `round` was last zero. */
  calls?: number;
  inputs?: number;
  /** For a meeting's loop: how many messages there were when this round began. */
  heard?: number;
}

export type Frame = Work<"frame">;

export function playbookOf(state: State, frame: Frame): Playbook {
  const playbook = playbooksOf(agentNamed(state, frame.agent)).find(({ name }) => name === frame.playbook);
  if (!playbook) throw new RoomError("damaged", `${frame.agent} has no playbook "${frame.playbook}".`);
  return playbook;
}

/** A playbook in react or raw mode is never at a step. */
export function currentStep(state: State, frame: Frame): Step | undefined {
  const playbook = playbookOf(state, frame);
  const { execution_mode: mode } = playbook.metadata;
  return mode === "react" || mode === "raw" ? undefined : stepAt(playbook, frame.path);
}

/** Moves the pointer. Past the last step, the playbook returns. */
export function moveTo(decision: Decision, frame: Frame, path: Path | null): void {
  if (!path) {
    returnFrom(decision, frame, null);
    return;
  }
  decision.update(frame, { path, results: frame.results && null, sought: frame.sought && null });
  decision.wake(frame);
}

/** A host first lets the guests finish: they stop waiting, and may still say goodbye. */
export function returnFrom(decision: Decision, frame: Frame, value: Json): void {
  if (guestsOf(decision.state, frame).length === 0) {
    decision.finish(frame, value);
  } else if (!frame.returned) {
    decision.update(frame, { returned: { value } });
    for (const listen of allWork(decision.state, "listen")) decision.wake(listen);
  }
}

export function guestsOf(state: State, { hosting, meeting }: Frame): Frame[] {
  return hosting ? allWork(state, "frame").filter((frame) => frame.guest && frame.meeting === meeting) : [];
}

export function hostOf(state: State, meeting: string | undefined): Frame | undefined {
  return allWork(state, "frame").find((frame) => frame.hosting && frame.meeting === meeting);
}

export function isGuest(state: State, work: Work): boolean {
  return framesAbove(state, work).find(({ guest, hosting }) => guest || hosting)?.guest === true;
}

/** Whether the work is a guest's, and the host has returned. */
export function isDismissed(state: State, work: Work & { meeting?: string }): boolean {
  return isGuest(state, work) && hostOf(state, work.meeting)?.returned !== undefined;
}

/** Records what a call of the current step gave. */
export function addResult(decision: Decision, frame: Frame, result: Json): void {
  decision.update(frame, { results: [...(frame.results ?? []), result] });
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
