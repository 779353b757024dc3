/** Branches and loops. */
import { findAudience } from "../conversation/audience.js";
import type { Decision } from "../engine/decision.js";
import { RoomError } from "../errors.js";
import type { Json } from "../json.js";
import type { Action, Condition } from "../program.js";
import {
  currentStep,
  type Frame,
  guestsOf,
  hostOf,
  isDismissed,
  isGuest,
  moveOn,
  moveTo,
  playbookOf,
  settingOf,
} from "./frame.js";
import { listen } from "./listening.js";
import { toList } from "./operators.js";
import { enclosingLoop, otherwise, type Path, past } from "./pointer.js";
import type { Run } from "./run.js";
import { setVariable } from "./variables.js";

/** How far a `While` or a `Go back` may go with no word from a person. */
const MAX_ROUNDS = 10_000;
const MAX_MODEL_CALLS = 100;

export function testCondition({ decision, frame, value }: Run, condition: Condition | undefined): void {
  if (typeof condition !== "string") {
    // Put as a negation, a variable that has no value is simply false.
    branch(decision, frame, condition === undefined || !value({ type: "unary", operator: "not", operand: condition }));
    return;
  }
  const audience = findAudience(decision.state, settingOf(decision.state, frame));
  decision.begin("verdict", { agent: frame.agent, condition, audience }, frame);
}

/** A meeting's loop goes round only when someone else has spoken. Whether it goes on is for the host to judge. */
export function testLoop(run: Run, { condition, meeting }: Extract<Action, { op: "while" }>): void {
  const { decision, frame } = run;
  const { state } = decision;
  const guest = isGuest(state, frame);
  const paced = meeting && frame.meeting;
  const after = frame.loops?.[frame.path.join(".")]?.heard;
  const [news] = frame.results ?? [];
  const silence = paced && Array.isArray(news) && news.length === 0;
  if (silence || (isDismissed(state, frame) && (paced || typeof condition === "string")))
    branch(decision, frame, false);
  else if (paced && after !== undefined && !news) listen(decision, frame, { after, soft: true, lull: !guest });
  else testCondition(run, paced && guest ? undefined : condition);
}

export function branch(decision: Decision, frame: Frame, holds: boolean): void {
  const looping = currentStep(decision.state, frame)?.action.op === "while";
  if (looping && holds) countRound(decision, frame);
  if (holds) moveOn(decision, frame);
  else if (looping) leaveLoop(decision, frame, frame.path);
  else moveTo(decision, frame, otherwise(playbookOf(decision.state, frame), frame.path));
}

function countRound(decision: Decision, frame: Frame): void {
  const { state } = decision;
  const { usage, inputs } = state;
  const host = frame.meeting ? hostOf(state, frame.meeting) : undefined;
  const allowed = MAX_MODEL_CALLS * (1 + (host ? guestsOf(state, host).length : 0));
  const key = frame.path.join(".");
  const kept = frame.loops?.[key];
  const count = kept?.inputs === inputs ? kept : { round: 0, calls: usage.calls, inputs };
  const costly = usage.calls - (count.calls ?? 0) >= allowed;
  if (costly || count.round >= MAX_ROUNDS) {
    const spent = costly ? `made ${allowed} model calls` : `gone round ${MAX_ROUNDS} times`;
    const loop = currentStep(state, frame)?.text;
    throw new RoomError("stuck", `"${loop}" has ${spent} with no word from a person. Resume to allow it more.`);
  }
  const heard = frame.meeting ? state.messages.length : undefined;
  decision.update(frame, { loops: { ...frame.loops, [key]: { ...count, round: count.round + 1, heard } } });
}

/** A `For each` that is left, or entered again, starts afresh. */
export function goBack(decision: Decision, frame: Frame, path: Path): void {
  countRound(decision, frame);
  for (const key of Object.keys(frame.lists ?? {})) {
    if (!path.join(".").startsWith(`${key}.`)) forgetLoop(decision, frame, key);
  }
  moveTo(decision, frame, path);
}

/** The list is computed once, so the loop's body may change what it came from. */
export function nextItem({ decision, frame }: Run, variable: string, items: () => Json): void {
  const key = frame.path.join(".");
  if (!frame.lists?.[key]) decision.update(frame, { lists: { ...frame.lists, [key]: toList(items()) } });
  const round = frame.loops?.[key]?.round ?? 0;
  const item = frame.lists?.[key]?.[round];
  if (item === undefined) {
    leaveLoop(decision, frame, frame.path);
    return;
  }
  decision.update(frame, { loops: { ...frame.loops, [key]: { round: round + 1 } } });
  setVariable(decision, frame, variable, item);
  moveOn(decision, frame);
}

export function jump(decision: Decision, frame: Frame, op: "break" | "continue"): void {
  const loop = enclosingLoop(playbookOf(decision.state, frame), frame.path);
  if (!loop) moveOn(decision, frame);
  else if (op === "break") leaveLoop(decision, frame, loop);
  else moveTo(decision, frame, loop);
}

/** Also passes over any other step, with all that is nested in it. */
export function leaveLoop(decision: Decision, frame: Frame, path: Path): void {
  forgetLoop(decision, frame, path.join("."));
  moveTo(decision, frame, past(playbookOf(decision.state, frame), path));
}

function forgetLoop(decision: Decision, frame: Frame, key: string): void {
  const without = <Value>(record: Record<string, Value> | undefined): Record<string, Value> | undefined =>
    record?.[key] && Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
  const patch = { loops: without(frame.loops), lists: without(frame.lists) };
  if (patch.loops || patch.lists) decision.update(frame, patch);
}
