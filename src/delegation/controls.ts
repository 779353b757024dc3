/** The room's methods for delegated tasks. */
import { checkText } from "../core/conversation/send.js";
import type { Decision } from "../core/engine/decision.js";
import type { Handle } from "../core/engine/handle.js";
import type { Work } from "../core/engine/work.js";
import { RoomError } from "../core/errors.js";
import type { Json } from "../core/json.js";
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
import type { delegation } from "./code.js";
import { enforce, toJson } from "./contracts.js";
import { checkSettings } from "./options.js";
import type { DelegationPart } from "./part.js";
import { openDelegation } from "./tasks/records.js";
import { abandonAsking } from "./tools/asking.js";

type Code = typeof delegation;
type Act = (decision: Decision, task: Work<"delegation">) => void;

/** Several rooms may share a session, whose tools go on until the last is closed. */
const handlesOn = new WeakMap<object, number>();

export function delegationControls(handle: Handle, part: DelegationPart): DelegationControls {
  const { runner } = handle.session;
  const { state } = runner;
  const outcomeOf = watchOutcomes(handle);
  let reports: Promise<unknown> = Promise.resolve();

  const errorOf = (
    { rosterFor }: Code,
    { code, message }: FailedAttempt,
    attempts: readonly FailedAttempt[] = [],
  ): DelegationError => {
    const targets = rosterFor(runner, undefined).map(({ name }) => name);
    return new DelegationError(code, message, attempts, targets);
  };

  const promiseOf = (id: string, stored: Promise<Code>): DelegatedTask => {
    const promise = stored.then(async (code): Promise<Json> => {
      if (state.openDelegations.has(id)) await outcomeOf(id);
      const { result = null, error, attempts } = state.delegations.get(id) ?? { error: unknownTask(id) };
      if (error) throw errorOf(code, error, attempts);
      return structuredClone(result);
    });
    // A task may be left to run. Once it is stored, its failure shows in the room's state whether or not it is awaited.
    stored.then(() => promise.catch(() => undefined)).catch(() => undefined);
    return Object.assign(promise, { id });
  };

  const begin = async (task: string, id: string, options: DelegateOptions): Promise<Code> => {
    checkTask(task);
    checkSettings(options);
    const { to, priority, deadline, retries, fallback, timeout } = options;
    const [input, context] = [options.input, options.context].map((value) =>
      value === undefined ? undefined : toJson(value, "input", "this task"),
    );
    return handle.submitWith(part, (decision, code) => {
      if (decision.state.delegations.has(id)) return code;
      if (hasEnded(decision.state)) throw new RoomError("ended", "This room has ended, and takes no more tasks.");
      code.delegate(decision, { id, task, to, input, context, priority, deadline, retries, fallback, timeout });
      return code;
    });
  };

  /** A result takes time to check, so reports wait their turn: the first made is the first decided. */
  const report = (
    id: string,
    options: ReportOptions | "cancel",
    prepare: (code: Code) => Act | Promise<Act>,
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
      const [early, code] = await handle.submitWith(part, (decision, code) => [decide(decision), code] as const);
      if (!early.accepted) return early;
      const act = await prepare(code);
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
    delegation: (id): DelegatedTask =>
      promiseOf(
        id,
        handle.submitWith(part, (_decision, code) => code),
      ),
    async resolveSkill(task, { context } = {}): Promise<Resolution> {
      checkTask(task);
      const code = await runner.join(part);
      return code.resolveNow(handle, task, context).catch((error: unknown) => {
        throw error instanceof RoomError && error.code === "no-target" ? errorOf(code, error) : error;
      });
    },
    reportTaskCompletion: (id, result = null, options = {}): Promise<ReportOutcome> =>
      report(id, options, async ({ rosterFor, complete }): Promise<Act> => {
        const { from, to = "this task" } = state.delegations.get(id) ?? {};
        const target = rosterFor(runner, from).find(({ name }) => name === to);
        const checked = toJson(await enforce(target?.output, result, "output", to), "output", to);
        return (decision, task) => complete(decision, task, checked);
      }),
    reportDelegationFailure: (id, message, options = {}): Promise<ReportOutcome> =>
      report(id, options, ({ failAttempt }): Act => {
        return (decision, task) => failAttempt(decision, task, { code: "reported", message: String(message) });
      }),
    cancelDelegation: (id): Promise<ReportOutcome> => report(id, "cancel", ({ cancel }): Act => cancel),
  };
}

function checkTask(task: string): void {
  if (typeof task !== "string") {
    throw new RoomError("invalid-input", "A task must be text. Give its data as `input` or `context`.");
  }
  checkText(task);
}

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
