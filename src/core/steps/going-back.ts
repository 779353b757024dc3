/**
 * After a correction a playbook goes back to the first step that used the old value, and runs on from there.
 *
 * 1. What the steps since then have set is undone, and what they were waiting for is withdrawn.
 * 2. A step that comes round with the values it had before is not done twice. Any other is, so branches are decided again.
 * 3. It never goes back past a tool that is not safe to repeat.
 * 4. A value that is put back is as private as any in the session, since where it came from is not kept.
 */

import { overlap } from "../conversation/circles.js";
import { agentNamed } from "../conversation/session.js";
import type { Circle } from "../conversation/state.js";
import { childrenOf, findWork } from "../engine/work.js";
import type { Json } from "../json.js";
import { asText } from "../json.js";
import type { Step } from "../program.js";
import { readYesNo } from "../values/yes-no.js";
import { findPlaybook } from "./calls.js";
import type { Frame } from "./frame.js";
import { moveOn, playbookOf } from "./frame.js";
import { into } from "./pointer.js";
import type { Run } from "./run.js";
import { runAbove } from "./runs.js";
import type { Given, PlaybookRun, State, Transaction, Visit } from "./state.js";
import { stepOf, valueAt, variablesUsedBy } from "./uses.js";
import { circleIn } from "./variable-circles.js";
import { readVariable, setIn, setVariable } from "./variables.js";

/** A model uses these only to speak and to keep notes. */
const HARMLESS_TOOLS = ["say", "ask", "set", "done"];

export interface Change {
  name: string;
  before: Json | undefined;
  /** Who made it, and the visit at which the old value was given, if it was given at one. */
  by: string | undefined;
  since: Visit | undefined;
  /** The visit itself is done again, as when the value is taken back. */
  askAgain?: boolean;
}

export type WayBack = { to: number; stale: number[] } | "unused" | "too-late";

export function wayBack(state: State, run: PlaybookRun, change: Change): WayBack {
  const { visits } = run;
  const given = change.since ? visits.indexOf(change.since) : -1;
  if (given < 0 && run.forgotten > 0) return "too-late";
  const lastActed = visits.findLastIndex(({ acted }) => acted);
  const [users, stale]: [number[], number[]] = [change.askAgain && given >= 0 ? [given] : [], []];
  for (let index = given + 1; index < visits.length; index++) {
    const use = useAt(state, run, index, change);
    if (use === "unnamed") stale.push(index);
    if (use === "named" || use === "unnamed" || (use === "judged" && index > lastActed)) users.push(index);
  }
  let target = visits[users[0] ?? -1];
  if (!target) return "unused";
  // A playbook that has returned is called again.
  while (target.caller && !state.work.has(target.frame)) target = target.caller;
  const to = visits.indexOf(target);
  const meetingIsOver = !run.frame && findPlaybook([agentNamed(state, run.agent)], run.playbook)?.playbook.meeting;
  return to < 0 || to <= lastActed || meetingIsOver ? "too-late" : { to, stale };
}

/** A model sees every value, so a step that it words or carries out may use one without naming it. */
function useAt(
  state: State,
  run: PlaybookRun,
  index: number,
  { name, before, by }: Change,
): "named" | "unnamed" | "judged" | undefined {
  const visit = run.visits[index];
  if (!visit) return undefined;
  const step = stepOf(state, visit);
  const callsTools = visit.calls.some((tool) => !HARMLESS_TOOLS.includes(tool));
  if (!step) return callsTools || visit.acted ? "unnamed" : undefined;
  const sawOld = JSON.stringify(valueAt(visit, name)) === JSON.stringify(before);
  if (variablesUsedBy(state, visit.agent, step).has(name)) return sawOld && before !== undefined ? "named" : "judged";
  if (step.kind === "judge") return "judged";
  if (step.kind === "act") return callsTools || visit.acted ? "unnamed" : undefined;
  if (step.action.op !== "ask" || step.action.question) return undefined;
  const said = state.messages.slice(visit.heard, run.visits[index + 1]?.heard);
  const toOthers = said.filter(
    ({ from, to, addressees = to }) => from === visit.agent && !addressees.includes(by ?? ""),
  );
  const shown = toOthers.some(({ text }) => before !== undefined && text.includes(asText(before)));
  return shown || (toOthers.length > 0 && seeksDecision(step, visit)) ? "unnamed" : undefined;
}

function seeksDecision({ action }: Step, { given }: Visit): boolean {
  const types = [...(action.op === "ask" ? (action.values ?? []) : []), ...given.map(({ field }) => field)];
  return (action.op === "ask" && action.options !== undefined) || types.some(({ type }) => type === "yes or no");
}

export function correctVariable(
  tx: Transaction,
  frame: Frame | undefined,
  scope: string,
  name: string,
  value: Json,
  source: Circle,
): void {
  // The new value may keep parts of the old, as when several people were asked.
  const knownTo = overlap(tx.state, circleIn(tx.state, scope, name), source);
  setIn(tx, scope, name, value, { by: frame?.id, knownTo });
  if (frame) tx.emit({ type: "variable.corrected", work: frame.id, name });
}

/** `change` sets the new value, once the variables are as the step first found them. */
export function goBackTo(
  tx: Transaction,
  run: PlaybookRun,
  { to, stale }: Exclude<WayBack, string>,
  change: (frame: Frame) => void,
): void {
  const { state } = tx;
  const target = run.visits[to];
  if (!target) return;
  const undone = run.visits.slice(to);
  const alive = findWork(state, "frame", target.frame);
  const frame = alive ?? takeUp(tx, run, target);
  for (const child of childrenOf(state, frame)) tx.cancel(child);
  const first = new Map(
    undone
      .flatMap(({ wrote }) => wrote)
      .reverse()
      .map((write) => [`${write.scope} ${write.name}`, write]),
  );
  for (const { scope, name, before } of first.values()) {
    if (!state.variables.has(scope)) continue;
    if (before === undefined) tx.emit({ type: "variable.cleared", scope, name });
    else setIn(tx, scope, name, before, { by: frame.id, knownTo: state.innermost });
  }
  tx.emit({ type: "run.rewound", work: frame.id, visit: to, stale: alive ? stale : [...stale, run.visits.length - 1] });
  change(frame);
  tx.wake(frame);
}

function takeUp(tx: Transaction, run: PlaybookRun, { agent, playbook, path, locals }: Visit): Frame {
  const [partner] = run.people;
  const frame = tx.begin("frame", { agent, playbook, path, partner, continues: run.id });
  for (const [name, value] of Object.entries(locals)) setIn(tx, frame.id, name, value, { knownTo: tx.state.innermost });
  return frame;
}

/** The step as it was before a correction, if it has come round with the same values. */
export function sameAsBefore(state: State, frame: Frame): Visit | undefined {
  const visit = state.visits.get(frame.id);
  const step = visit?.earlier && stepOf(state, visit);
  if (!visit?.earlier || !step) return undefined;
  const valuesAt = (one: Visit): string =>
    JSON.stringify(Array.from(variablesUsedBy(state, frame.agent, step), (name) => valueAt(one, name)));
  return valuesAt(visit) === valuesAt(visit.earlier) ? visit.earlier : undefined;
}

/**
 * What was answered at this step before a correction, and still stands. After other words than before, a yes or a no
 * does not, nor anything from those whom the playbook consults.
 */
export function answersKept(state: State, frame: Frame): Given[] {
  const [served] = runAbove(state, frame)?.people ?? [];
  const isVerdict = ({ by, value }: Given): boolean =>
    by !== served || typeof value === "boolean" || readYesNo(asText(value)) !== undefined;
  const given = sameAsBefore(state, frame)?.given ?? [];
  return given.filter((one) => !(isVerdict(one) && wasToldAnew(state, frame, one.by)));
}

/**
 * Whether a step has said something to them since their last answer. One that was passed over has said nothing.
 * The first `known` messages do not count.
 */
export function wasToldAnew(state: State, frame: Frame, person: string, known = 0): boolean {
  const visits = runAbove(state, frame)?.visits ?? [];
  const since = visits.slice(visits.findLastIndex(({ given }) => given.some(({ by }) => by === person)) + 1);
  return since.some(
    (visit, index) =>
      speaksAt(state, visit) &&
      state.messages.slice(Math.max(visit.heard, known), since[index + 1]?.heard).some(({ to }) => to.includes(person)),
  );
}

function speaksAt(state: State, visit: Visit): boolean {
  return ["say", "speak"].includes(stepOf(state, visit)?.action.op ?? "");
}

/** Moves on from a step that was done before a correction, and would only be said, asked or waited for twice. */
export function passOver({ tx, frame, step }: Run): boolean {
  const earlier = sameAsBefore(tx.state, frame);
  const { action } = step;
  const onlySpeaks = ["say", "speak", "think", "wait", "confirm", "act"].includes(action.op);
  if (!earlier?.next || !(onlySpeaks || (action.op === "ask" && action.bind.length === 0))) return false;
  if (earlier.next.join() !== (into(playbookOf(tx.state, frame), frame.path) ?? []).join()) return false;
  const people = [...(runAbove(tx.state, frame)?.people ?? [])];
  if (action.op === "ask" && people.some((person) => wasToldAnew(tx.state, frame, person))) return false;
  if (action.op === "speak" && hasNews(tx.state, frame, earlier)) return false;
  for (const { name, value = null } of earlier.wrote) setVariable(tx, frame, `$${name}`, value, tx.state.innermost);
  moveOn(tx, frame);
  return true;
}

/**
 * A model may word a step from values that it does not name, as in `Tell Ana the outcome`. So it is said again if the
 * steps since the last thing said have worked out something new, or have had a new answer from someone else.
 */
function hasNews(state: State, frame: Frame, earlier: Visit): boolean {
  const run = runAbove(state, frame);
  const [served] = run?.people ?? [];
  const past = run?.visits.slice(0, -1) ?? [];
  const lastSaid = past.findLastIndex((visit) => speaksAt(state, visit));
  return past
    .slice(lastSaid + 1)
    .filter(({ given }) => given.length === 0 || given.some(({ by }) => by !== served))
    .flatMap(({ wrote }) => wrote)
    .some(
      ({ name }) => JSON.stringify(readVariable(state, frame, `$${name}`)) !== JSON.stringify(valueAt(earlier, name)),
    );
}
