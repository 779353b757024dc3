import type { RoomError } from "../errors.js";
import type { RoomState, Status, Stop, StopReason } from "../view.js";
import { unsettledEffects } from "./effects.js";
import { type Context, kindOf } from "./feature.js";

const STATUS_BY_REASON: Record<StopReason, Status> = {
  paused: "paused",
  interrupted: "paused",
  stuck: "paused",
  "turn-limit": "paused",
  budget: "paused",
  error: "failed",
  ended: "ended",
  "goal-complete": "ended",
};

/** The state as the application sees it. Arrays that have not changed since `previous` keep their identity. */
export function snapshot(context: Context, previous?: RoomState, unsaved?: RoomError): RoomState {
  const stop: Stop | undefined = unsaved
    ? { reason: "error", code: unsaved.code, message: `Not saved: ${unsaved.message}` }
    : context.state.stop;
  const pending = stop ? [] : [...unsettledEffects(context)].filter(([, effect]) => !effect.background);
  const active = pending.filter(([, effect]) => !effect.passive).map(([work]) => work);
  const waiting = pending.length > 0 || waitsOnOutside(context);
  const own: Partial<RoomState> = {
    status: stop ? STATUS_BY_REASON[stop.reason] : active.length > 0 ? "running" : waiting ? "waiting" : "idle",
    stop,
    working: [...new Set(active.flatMap((work) => ("agent" in work ? [work.agent] : [])))],
    retries: active.flatMap(({ attempt, due = 0, error = "" }) => (attempt ? [{ attempt, at: due, error }] : [])),
  };
  const next = Object.assign(own, ...context.features.map((feature) => feature.view?.(context.state)));
  for (const [key, before] of Object.entries(previous ?? {})) next[key] = stable(before, next[key]);
  return next;
}

function waitsOnOutside({ state, features }: Context): boolean {
  return [...state.workByKind.values()].some(
    ([work]) => work && (work.kind === "question" || kindOf(features, work).waits),
  );
}

export function stable<Value>(before: Value, after: Value): Value {
  const same =
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length &&
    before.every((item, index) => item === after[index]);
  return same ? before : after;
}
