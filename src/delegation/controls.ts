/** The room's methods for delegated tasks. */
import { checkText } from "../core/conversation/send.js";
import type { Decision } from "../core/engine/decision.js";
import type { Handle } from "../core/engine/handle.js";
import type { Work } from "../core/engine/work.js";
import { RoomError } from "../core/errors.js";
import { choose, UnusableReply } from "../core/jobs/on-chat.js";
import { usedBy } from "../core/jobs/spending.js";
import { estimateTokens } from "../core/jobs/tokens.js";
import type { Json } from "../core/json.js";
import type { Usage } from "../core/ports/model.js";
import { randomKey } from "../core/random-key.js";
import { hasEnded } from "../core/session.js";
import {
  type DelegatedTask,
  type DelegateOptions,
  type DelegationControls,
  DelegationError,
  type FailedAttempt,
  type ReportOptions,
  type ReportOutcome,
  type Resolution,
} from "./api.js";
import { enforce, toJson } from "./contracts.js";
import { checkSettings } from "./options.js";
import { CANCELLED, complete, delegate, failAttempt, giveUp } from "./tasks/delegation.js";
import { openDelegation } from "./tasks/records.js";
import { chosen, narrow } from "./tasks/resolution.js";
import { noTarget, rosterFor } from "./tasks/roster.js";
import { abandonAsking } from "./tools/run.js";
import { blankScene, payerFor } from "./voices.js";

type Act = (decision: Decision, task: Work<"delegation">) => void;

const MAX_CHOICE_TRIES = 2;

/** Several rooms may share a session, whose tools go on until the last is closed. */
const handlesOn = new WeakMap<object, number>();

export function delegationControls(handle: Handle): DelegationControls {
  const { runner } = handle.session;
  const { state } = runner;
  const outcomeOf = watchOutcomes(handle);
  let reports: Promise<unknown> = Promise.resolve();

  const errorOf = ({ code, message }: FailedAttempt, attempts: readonly FailedAttempt[] = []): DelegationError => {
    const targets = rosterFor(runner, undefined).map(({ name }) => name);
    return new DelegationError(code, message, attempts, targets);
  };

  const promiseOf = (id: string, stored: Promise<void>): DelegatedTask => {
    const promise = stored.then(async (): Promise<Json> => {
      if (state.openDelegations.has(id)) await outcomeOf(id);
      const { result = null, error, attempts } = state.delegations.get(id) ?? { error: unknownTask(id) };
      if (error) throw errorOf(error, attempts);
      return structuredClone(result);
    });
    // A task may be left to run. Once it is stored, its failure shows in the room's state whether or not it is awaited.
    stored.then(() => promise.catch(() => undefined)).catch(() => undefined);
    return Object.assign(promise, { id });
  };

  const begin = async (task: string, id: string, options: DelegateOptions): Promise<void> => {
    checkTask(task);
    checkSettings(options);
    const { to, priority, deadline, retries, fallback, timeout } = options;
    const [input, context] = [options.input, options.context].map((value) =>
      value === undefined ? undefined : toJson(value, "input", "this task"),
    );
    await handle.submit((decision) => {
      if (decision.state.delegations.has(id)) return;
      if (hasEnded(decision.state)) throw new RoomError("ended", "This room has ended, and takes no more tasks.");
      delegate(decision, { id, task, to, input, context, priority, deadline, retries, fallback, timeout });
    });
  };

  /** A result takes time to check, so reports wait their turn: the first made is the first decided. */
  const report = (
    id: string,
    options: ReportOptions | "cancel",
    prepare: () => Act | Promise<Act>,
  ): Promise<ReportOutcome> => {
    const decide = (decision: Decision, act?: Act): ReportOutcome => {
      const record = decision.state.delegations.get(id);
      if (!record) return { accepted: false, reason: "unknown", message: unknownTask(id).message };
      const task = openDelegation(decision.state, id);
      if (!task) return { accepted: false, reason: "late", message: `The task "${id}" is already ${record.status}.` };
      const current = record.attempts.length + 1;
      if (options !== "cancel" && (record.status === "retrying" || (options.attempt ?? current) !== current)) {
        return { accepted: false, reason: "late", message: `That attempt at the task "${id}" is not under way.` };
      }
      act?.(decision, task);
      return { accepted: true };
    };
    const outcome = reports.then(async () => {
      const early = await handle.submit(decide);
      if (!early.accepted) return early;
      const act = await prepare();
      return handle.submit((decision) => decide(decision, act));
    });
    reports = outcome.catch(() => undefined);
    return outcome;
  };

  return {
    delegate(task, options = {}): DelegatedTask {
      const { id = `task-${randomKey()}` } = options;
      return promiseOf(id, begin(task, id, options));
    },
    delegation: (id): DelegatedTask => promiseOf(id, handle.submit(noDecision)),
    async resolveSkill(task, { context } = {}): Promise<Resolution> {
      checkTask(task);
      return resolveNow(handle, task, context).catch((error: unknown) => {
        throw error instanceof RoomError && error.code === "no-target" ? errorOf(error) : error;
      });
    },
    reportTaskCompletion: (id, result = null, options = {}): Promise<ReportOutcome> =>
      report(id, options, async (): Promise<Act> => {
        const { from, to = "this task" } = state.delegations.get(id) ?? {};
        const target = rosterFor(runner, from).find(({ name }) => name === to);
        const checked = toJson(await enforce(target?.output, result, "output", to), "output", to);
        return (decision, task) => complete(decision, task, checked);
      }),
    reportDelegationFailure: (id, message, options = {}): Promise<ReportOutcome> =>
      report(id, options, (): Act => {
        return (decision, task) => failAttempt(decision, task, { code: "reported", message: String(message) });
      }),
    cancelDelegation: (id): Promise<ReportOutcome> =>
      report(id, "cancel", (): Act => {
        return (decision, task) => giveUp(decision, task, "cancelled", CANCELLED);
      }),
  };
}

function checkTask(task: string): void {
  if (typeof task !== "string") {
    throw new RoomError("invalid-input", "A task must be text. Give its data as `input` or `context`.");
  }
  checkText(task);
}

function noDecision(): void {}

function unknownTask(id: string): FailedAttempt {
  return { code: "unknown-delegation", message: `No task in this room has the id "${id}".` };
}

/** Gives a function that waits for a task to end. A change costs only as much as the tasks that it ended. */
function watchOutcomes(handle: Handle): (id: string) => Promise<void> {
  const { runner } = handle.session;
  const waiting = new Map<string, ((closed?: RoomError) => void)[]>();
  let seen = runner.state.closedDelegations.length;
  let closed: RoomError | undefined;
  handle.on("change", () => {
    abandonAsking(runner);
    for (const id of runner.state.closedDelegations.slice(seen)) {
      for (const wake of waiting.get(id) ?? []) wake();
      waiting.delete(id);
    }
    seen = runner.state.closedDelegations.length;
  });
  handlesOn.set(runner, (handlesOn.get(runner) ?? 0) + 1);
  handle.onClose(() => {
    handlesOn.set(runner, (handlesOn.get(runner) ?? 1) - 1);
    abandonAsking(runner, handlesOn.get(runner) === 0);
    closed = new RoomError("closed", "This room was closed. Open it again, and get the task with `delegation(id)`.");
    for (const wake of [...waiting.values()].flat()) wake(closed);
  });
  return (id) =>
    new Promise((resolve, reject) => {
      if (closed) reject(closed);
      waiting.set(id, [...(waiting.get(id) ?? []), (error) => (error ? reject(error) : resolve())]);
    });
}

/** It starts no work, so it answers in any tab and while the room is stopped. */
async function resolveNow(handle: Handle, task: string, context: Json | undefined): Promise<Resolution> {
  const { runner } = handle.session;
  const { state, features, bindings, now } = runner;
  const outcome = await narrow(
    { state, features, bindings, now, commit: handle.submit.bind(handle) },
    { task, context },
  );
  if ("to" in outcome) return outcome;
  const estimate = (): Usage => ({ inputTokens: estimateTokens(JSON.stringify(outcome)), outputTokens: 1 });
  for (let tries = 0; bindings.model && tries < MAX_CHOICE_TRIES; tries++) {
    const answer = await choose(bindings.model, { scene: blankScene(), ...outcome }, {}).catch((error: unknown) => {
      if (error instanceof UnusableReply) return { choice: undefined, usage: error.reply.usage };
      throw error;
    });
    await handle.submit((decision) => {
      const call = { agent: payerFor(decision.state, undefined), id: decision.newId("choose") };
      decision.emit(usedBy(decision, call, answer.usage, estimate));
    });
    if (answer.choice !== undefined) return chosen(runner, undefined, answer.choice);
  }
  throw noTarget(rosterFor(runner, undefined), undefined, "The model gave no usable choice. ");
}
