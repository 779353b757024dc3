/** A frame is one call of a playbook. The call stack is the chain of its parents. */

import type { Setting } from "../conversation/audience.js";
import { circleOfWork, inform } from "../conversation/privacy.js";
import { agentNamed } from "../conversation/session.js";
import type { AnyWork } from "../engine/schema.js";
import { allAbove, allWork } from "../engine/work.js";
import { RoomError } from "../errors.js";
import type { Json } from "../json.js";
import { type Expression, type Playbook, playbooksOf, type Step } from "../program.js";
import { type AnswerKind, answerKindOf } from "../values/infer.js";
import { evaluate } from "./evaluate.js";
import { into, stepAt } from "./pointer.js";
import type { Invocation, Path, State, Transaction, Work, WorkKind } from "./state.js";
import { bareName, readVariable } from "./variables.js";

export type Frame = Work<"frame">;

export const frameEvents: WorkKind<Frame>["apply"] = {
  "frame.described"(frame, { description, knownTo }): void {
    Object.assign(frame, { description, results: undefined, knownTo: undefined });
    frame.circles = { ...frame.circles, "": knownTo };
  },
  "frame.returned"(frame, { value }): void {
    frame.returned = { value };
  },
  "step.entered"(frame, { path }): void {
    Object.assign(frame, { path, results: undefined, knownTo: undefined });
  },
  "call.returned"(frame, { result }): void {
    frame.results = [...(frame.results ?? []), result];
  },
  "partner.chosen"(frame, { partner }): void {
    frame.partner = partner;
    if (!frame.partners?.includes(partner)) frame.partners = [...(frame.partners ?? []), partner];
  },
  "loop.listed"(frame, { loop, items, knownTo }): void {
    frame.circles = { ...frame.circles, [loop]: knownTo };
    frame.lists = { ...frame.lists, [loop]: items };
  },
  "loop.repeated"(frame, { loop, count }): void {
    frame.loops = { ...frame.loops, [loop]: count };
  },
  "loop.left"(frame, { loop }): void {
    const others = <Value>(record: Record<string, Value> = {}): Record<string, Value> =>
      Object.fromEntries(Object.entries(record).filter(([other]) => other !== loop));
    Object.assign(frame, { loops: others(frame.loops), lists: others(frame.lists) });
  },
  "python.awaited"(frame, { call }): void {
    Object.assign(frame, { awaits: call, results: undefined });
  },
};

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
export function moveTo(tx: Transaction, frame: Frame, path: Path | null): void {
  if (!path) {
    returnFrom(tx, frame, null);
    return;
  }
  tx.emit({ type: "step.entered", work: frame.id, path });
  tx.wake(frame);
}

/** A host first lets the guests finish: they stop waiting, and may still say goodbye. */
export function returnFrom(tx: Transaction, frame: Frame, value: Json): void {
  const caller = tx.state.work.get(frame.parent ?? "");
  if (caller && value !== null) inform(tx, caller, circleOfWork(tx, frame));
  if (guestsOf(tx.state, frame).length === 0) {
    tx.finish(frame, value);
  } else if (!frame.returned) {
    tx.emit({ type: "frame.returned", work: frame.id, value });
    for (const listen of allWork(tx.state, "listen")) tx.wake(listen);
  }
}

export function guestsOf(state: State, { hosting, meeting }: Frame): Frame[] {
  return hosting ? allWork(state, "frame").filter((frame) => frame.guest && frame.meeting === meeting) : [];
}

export function hostOf(state: State, meeting: string | undefined): Frame | undefined {
  return allWork(state, "frame").find((frame) => frame.hosting && frame.meeting === meeting);
}

export function isGuest(state: State, work: AnyWork): boolean {
  return framesAbove(state, work).find(({ guest, hosting }) => guest || hosting)?.guest === true;
}

/** Whether the work is a guest's, and the host has returned. */
export function isDismissed(state: State, work: AnyWork & { meeting?: string }): boolean {
  return isGuest(state, work) && hostOf(state, work.meeting)?.returned !== undefined;
}

/** Records what a call of the current step gave. */
export function addResult(tx: Transaction, frame: Frame, result: Json): void {
  tx.emit({ type: "call.returned", work: frame.id, result });
  tx.wake(frame);
}

export function moveOn(tx: Transaction, frame: Frame): void {
  moveTo(tx, frame, into(playbookOf(tx.state, frame), frame.path));
}

/** Thrown through an expression when it reaches a call that has not run yet. */
export class PendingCall {
  constructor(readonly invocation: Invocation) {}
}

/**
 * Evaluates for one attempt at a step. A step with calls is evaluated again as each one returns, and finds the
 * earlier results in the frame, so no half-evaluated expression is ever stored.
 */
export function evaluatorFor(
  state: State,
  frame: Frame,
  read = (name: string): Json | undefined => readVariable(state, frame, name),
): (expression: Expression) => Json {
  let calls = 0;
  const call = (invocation: Invocation): Json => {
    const result = frame.results?.[calls++];
    if (result === undefined) throw new PendingCall(invocation);
    return result;
  };
  const answerKind = (name: string): AnswerKind | undefined =>
    answerKindOf(state.program, agentNamed(state, frame.agent), playbookOf(state, frame), bareName(name));
  return (expression) => evaluate(expression, { read, answerKind, call });
}

export function framesAbove(state: State, work: AnyWork): Frame[] {
  return allAbove(state, work, "frame");
}

export function settingOf(state: State, frame: Frame): Setting {
  const partner = framesAbove(state, frame).findLast(({ agent }) => agent === frame.agent)?.partner;
  return { from: frame.agent, meeting: frame.meeting, partner };
}

/** The playbook keeps its own partner, so that a remark from someone else cannot draw its next words to them. */
export function keepPartner(tx: Transaction, frame: Frame, to: readonly string[] | undefined): void {
  const [partner, ...others] = to ?? [];
  const outermost = framesAbove(tx.state, frame).findLast(({ agent }) => agent === frame.agent);
  if (outermost && partner && others.length === 0 && outermost.partner !== partner) {
    tx.emit({ type: "partner.chosen", work: outermost.id, partner });
  }
}
