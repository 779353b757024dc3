import type { Feature } from "../core/engine/feature.js";
import { batchEnd, fold, type State } from "../core/engine/journal.js";
import { snapshot } from "../core/engine/snapshot.js";
import { RoomError } from "../core/errors.js";
import { isObject } from "../core/json.js";
import type { StoredEvent } from "../core/ports/store.js";

/** Throws unless a room could open this journal. It came from outside, so its types are not taken on trust. */
export function checkJournal(features: readonly Feature[], events: readonly StoredEvent[]): void {
  try {
    // The fold keeps and changes what it is given, and a runner clones its result.
    const state = structuredClone(fold(features, structuredClone(events)));
    if (batchEnd(events, events.length) > events.length) throw new Error("The last batch is incomplete");
    checkPeople(state);
    checkWork(state);
    snapshot({ state, features, bindings: {}, now: 0 });
  } catch (cause) {
    if (cause instanceof RoomError) throw cause;
    throw new RoomError("damaged", "This session is damaged: its events do not make a room.", { cause });
  }
}

function checkPeople({ agents, messages }: State): void {
  for (const { name, metadata, playbooks } of agents) {
    if (typeof name !== "string" || !isObject(metadata) || !playbooks.every(({ steps }) => Array.isArray(steps))) {
      throw new RoomError("damaged", "This session's program is damaged.");
    }
  }
  for (const [index, { id, from, to, at }] of messages.entries()) {
    if (!Array.isArray(to) || !Number.isFinite(at) || [id, from, ...to].some((name) => typeof name !== "string")) {
      throw new RoomError("damaged", `Message ${index} of this session is damaged.`);
    }
  }
}

function checkWork(state: State): void {
  const begun = new Set<string>();
  for (const [id, work] of state.work) {
    // A parent comes first, which also rules out a cycle.
    if (id !== work.id || (work.parent !== undefined && !begun.has(work.parent))) {
      throw new RoomError("damaged", `The work "${id}" of this session is out of place.`);
    }
    if (!Number.isFinite(work.due ?? 0))
      throw new RoomError("damaged", `The work "${id}" of this session has no time.`);
    begun.add(id);
  }
}
