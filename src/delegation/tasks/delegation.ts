/**
 * A delegated task's life: queue, find a target, attempt, retry, fall back.
 *
 *     delegation -> deadline               for the whole task, and for the attempt
 *                -> resolution, choose     one of these at a time
 *                -> attempt -> turn, frame, execution or question
 *                -> backOff
 */
import { type Decision, failureOf } from "../../core/engine/decision.js";
import type { Feature, Settlement } from "../../core/engine/feature.js";
import type { State } from "../../core/engine/journal.js";
import { childrenOf, type Failure, findWork, isKind, lineage, type Work } from "../../core/engine/work.js";
import { RoomError } from "../../core/errors.js";
import type { Json } from "../../core/json.js";
import type { DelegateOptions, Delegation, Resolution } from "../api.js";
import { payerFor } from "../voices.js";
import { leaveQueue } from "./queue.js";
import { move, recordOf } from "./records.js";
import { type Choice, chosen, resolution, resolving } from "./resolution.js";
import { findTarget, rosterFor } from "./roster.js";

declare module "../../core/engine/work.js" {
  interface Works {
    delegation: {
      /** The task's public id. */
      ref: string;
      order: number;
      arrival: number;
      /** The name asked for, and those to try after it. */
      wanted?: string;
      fallback: string[];
      retries: number;
      retried?: number;
      timeout?: number;
      /** A step's call of a playbook, which has limits of its own. `aloud`: the step takes no value from it. */
      step?: "aloud" | "quiet";
      /** On the outermost task: how many have been delegated below it. */
      spawned?: number;
    };
    backOff: { due: number; attempt: number; error: string };
  }
}

type Task = Work<"delegation">;

const CANCELLED: Failure = { code: "cancelled", message: "The task was cancelled." };
const DEFAULT_MAX_DEPTH = 5;
const MAX_SPAWNED = 100;
const FIRST_BACK_OFF_MS = 500;
const LONGEST_BACK_OFF_MS = 60_000;
/** These stop the room even within a task: no target is at fault, and the application or a person can put them right. */
const ROOM_FAULTS = ["missing-tool", "budget", "turn-limit"];
/** Trying the same target again would change nothing. */
const LASTING = [
  "no-target",
  "no-model",
  "invalid-input",
  "invalid-contract",
  "wrong-arguments",
  "cycle",
  "outcome-unknown",
];
/** No other target is tried either: a refusal is not to be got round. */
const FINAL = ["refused", "deadline"];

export const delegations: Feature = {
  work: {
    delegation: {
      parallel: true,
      advance,
      receive,
      rescue(decision, task, failure): boolean {
        // With nothing else to try, a step's room stops where the fault is, as it would in the step's own playbook.
        const inStep = findWork(decision.state, "frame", task.parent) && task.retries + task.fallback.length === 0;
        if (inStep || ROOM_FAULTS.includes(failure.code)) return false;
        failAttempt(decision, task, failure);
        return true;
      },
      release(decision, task): void {
        leaveQueue(decision, task.id);
        if (!decision.state.openDelegations.has(task.ref)) return;
        move(decision, task, { status: "cancelled", error: CANCELLED });
      },
    },
    resolution: resolving,
    backOff: {
      effect: { perform: async (): Promise<Settlement> => (decision: Decision, work: Work) => decision.finish(work) },
    },
  },
};

interface TaskRequest extends DelegateOptions, Pick<Delegation, "task" | "from">, Pick<Task, "step"> {}

export function delegate(decision: Decision, request: TaskRequest, parent?: Work): void {
  const { state, bindings, now } = decision;
  const { task, from, to: wanted, input, context, deadline, step } = request;
  const defaults = step ? {} : (bindings.delegation ?? {});
  const { retries = defaults.retries ?? 0, fallback = defaults.fallback ?? [], timeout = defaults.timeout } = request;
  const above = parent ? tasksAbove(state, parent) : [];
  if (!step) refuseRunaway(decision, above);

  const id = request.id ?? decision.newId(`task-${state.key.slice(0, 8)}`);
  const place = { order: state.seq, arrival: state.queue.admissions };
  const fields = { ref: id, ...place, wanted, fallback: [fallback].flat(), retries, timeout, step };
  const work = decision.begin("delegation", fields, parent);
  const priority = request.priority ?? (above[0] ? recordOf(state, above[0]).priority : 0);
  const delegation = { id, parent: above[0]?.ref, from, task, input, context, priority, at: now, deadline };
  decision.emit({ type: "delegation.began", work: work.id, delegation });
  if (deadline !== undefined && deadline <= now) return failAttempt(decision, work, missedDeadline());
  if (deadline !== undefined) decision.begin("deadline", { due: deadline }, work);
  enqueue(decision, work);
}

export function complete(decision: Decision, task: Task, result: Json): void {
  move(decision, task, { status: "done", result });
  decision.finish(task, result);
}

export function failAttempt(decision: Decision, task: Task, failure: Failure): void {
  const { to, deadline } = recordOf(decision.state, task);
  const { retries, retried = 0, wanted } = task;
  const [next, ...fallback] = task.fallback;
  const { code, message } = failure;
  const unsafe = mayHaveActed(decision.state, task, code === "timeout" || code === "disconnected");
  for (const child of childrenOf(decision.state, task)) {
    if (child.kind !== "deadline" || child.due !== deadline) decision.cancel(child);
  }
  leaveQueue(decision, task.id);
  const again = retried < retries && !unsafe && ![...LASTING, ...FINAL].includes(code);
  move(decision, task, { status: again ? "retrying" : "queued" }, { to: to ?? wanted, code, message });
  if (again) {
    const due = decision.now + Math.min(FIRST_BACK_OFF_MS * 2 ** retried, LONGEST_BACK_OFF_MS);
    decision.update(task, { retried: retried + 1 });
    decision.begin("backOff", { due, attempt: retried + 1, error: message }, task);
  } else if (next !== undefined && !FINAL.includes(code)) {
    decision.update(task, { wanted: next, fallback, retried: null });
    decision.emit({ type: "delegation.unassigned", id: task.ref });
    enqueue(decision, task);
  } else {
    const { attempts } = recordOf(decision.state, task);
    const summary = attempts.length > 1 ? `${attempts.length} attempts failed. The last: ${message}` : message;
    giveUp(decision, task, "failed", { code, message: summary });
  }
}

export function cancel(decision: Decision, task: Task): void {
  giveUp(decision, task, "cancelled", CANCELLED);
}

function giveUp(decision: Decision, task: Task, status: "failed" | "cancelled", error: Failure): void {
  for (const child of childrenOf(decision.state, task)) decision.cancel(child);
  leaveQueue(decision, task.id);
  move(decision, task, { status, error });
  // A step cannot go on without it. That stops the room, which must wait if the room is stopped already.
  if (findWork(decision.state, "frame", task.parent)) decision.wake(task);
  else decision.finish(task, `Error: ${error.message}`);
}

function advance(decision: Decision, task: Task): void {
  const { state, now } = decision;
  const { ref, wanted, timeout } = task;
  const { to, error } = recordOf(state, task);
  const step = findWork(state, "frame", task.parent);
  if (error && step) {
    decision.cancel(task);
    return decision.fail(step, error);
  }
  if (!state.queue.admitted.has(task.id) || childrenOf(state, task).some(({ kind }) => kind !== "deadline")) return;
  move(decision, task, { status: to === undefined ? "resolving" : "running" });
  if (to === undefined) return void decision.begin("resolution", { ref, wanted }, task);
  decision.begin("attempt", { ref }, task);
  // A person's pace is not a program's: only the task's deadline bounds it.
  if (timeout && recordOf(state, task).kind !== "person") decision.begin("deadline", { due: now + timeout }, task);
}

function receive(decision: Decision, task: Task, child: Work, result: Json): void {
  const { from, to, deadline } = recordOf(decision.state, task);
  if (child.kind === "attempt") return complete(decision, task, result);
  if (child.kind === "backOff") return enqueue(decision, task);
  if (child.kind === "deadline") {
    const slow = { code: "timeout", message: `${to} did not finish within ${task.timeout} ms.` };
    return failAttempt(decision, task, child.due === deadline ? missedDeadline() : slow);
  }
  try {
    const outcome =
      child.kind === "choose" ? chosen(decision, from, result) : (result as unknown as Resolution | Choice);
    if ("to" in outcome) enqueue(decision, task, outcome);
    else decision.begin("choose", { agent: payerFor(decision.state, from), ...outcome }, task);
  } catch (error) {
    failAttempt(decision, task, failureOf(error));
  }
}

/** Puts the task in its target's lane or, while it has none, in the lane of those to be resolved. */
function enqueue(decision: Decision, task: Task, found?: Resolution): void {
  const { state } = decision;
  const { id, order, arrival, step } = task;
  const { from, to, priority, attempts, parent, status } = recordOf(state, task);
  const name = found?.to ?? to ?? task.wanted;
  const target = name === undefined ? undefined : findTarget(decision, rosterFor(decision, from), name);
  const named = target && resolution(target, attempts.length > 0 ? "It is the next fallback." : "It was named.");
  const assigned = to === undefined ? (found ?? named) : undefined;
  leaveQueue(decision, id);
  if (assigned || status !== "queued") move(decision, task, { ...assigned, status: "queued" });

  const above = tasksAbove(state, task).slice(1);
  const chain = above.flatMap((other) => (other.step ? [] : [recordOf(state, other)])).reverse();
  if (target && !step && chain.some((other) => other.from === target.name || other.to === target.name)) {
    const message = `${target.name} is already waiting on this task, so it cannot take it. Do it yourself, or say why not.`;
    return failAttempt(decision, task, { code: "cycle", message });
  }
  // Nested work runs in its parent's place, and waits only for tools, which wait for nothing: so no deadlock.
  const nested = step !== undefined || (parent !== undefined && chain.length > 0);
  const limit = nested && !target?.listing ? undefined : target?.concurrency;
  const shared = !nested && target?.kind !== "person";
  const lane = { target: target?.name ?? "", limit, shared };
  decision.emit({ type: "queue.joined", ticket: { id, priority, order, arrival, ...lane } });
}

function refuseRunaway(decision: Decision, above: readonly Task[]): void {
  const chain = above.filter(({ step }) => !step);
  const root = chain.at(-1);
  const maxDepth = decision.bindings.delegation?.maxDepth ?? DEFAULT_MAX_DEPTH;
  if (!root) return;
  if (chain.length >= maxDepth) {
    throw new RoomError("too-deep", `Tasks may nest only ${maxDepth} deep. Do this one yourself, or say why not.`);
  }
  const { spawned = 0 } = root;
  if (spawned >= MAX_SPAWNED) {
    throw new RoomError("too-many", `This task has already led to ${MAX_SPAWNED} others. Finish with what you have.`);
  }
  decision.update(root, { spawned: spawned + 1 });
}

function tasksAbove(state: State, work: Work): Task[] {
  return lineage(state, work).filter((above) => isKind(above, "delegation"));
}

/** Whether trying again could repeat a tool that is not safe to repeat. One that was `cutOff` may still have acted. */
function mayHaveActed(state: State, work: Work, cutOff: boolean): boolean {
  if (work.kind === "attempt" && work.acted) return true;
  if (cutOff && (work.kind === "execution" || work.kind === "report") && work.started !== undefined) return true;
  return childrenOf(state, work).some((child) => mayHaveActed(state, child, cutOff));
}

function missedDeadline(): Failure {
  return { code: "deadline", message: "The task's deadline has passed." };
}
