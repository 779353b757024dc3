import { unsettledEffects } from "../core/engine/effects.js";
import type { Feature } from "../core/engine/feature.js";
import { fold, type JournalEvent } from "../core/engine/journal.js";
import type { StoredEvent } from "../core/ports/store.js";
import { randomKey } from "../core/random-key.js";

/** The journal of a new session that goes on from these events. */
export function forkOf(features: readonly Feature[], events: readonly StoredEvent[]): StoredEvent[] {
  const [first, ...rest] = events;
  // With a key of its own, what the fork does is not taken for a repeat of what the original did.
  const created = { ...(first as StoredEvent), key: randomKey() };
  const state = fold(features, events);
  const copy = [created, ...rest, ...features.flatMap((feature) => feature.forked?.(state) ?? [])];
  const unsettled = [...unsettledEffects({ state, features, bindings: {}, now: 0 })];
  if (state.stop || !unsettled.some(([, effect]) => effect.outlasts)) return copy;
  const message = "This copy was made during a tool call, which the original may have run. Resume to go on here too.";
  const paused: JournalEvent = { type: "session.stopped", stop: { reason: "paused", message } };
  return [...copy, paused];
}
