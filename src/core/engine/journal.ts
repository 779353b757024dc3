import { RoomError } from "../errors.js";
import type { StoredEvent } from "../ports/store.js";
import type { Feature } from "./feature.js";

/** The stored format. Event types and fields are only ever added, which needs no new number. */
export const FORMAT = 1;

/** The fields of each type of event. Features add theirs. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Events {}

/** All that is known of a session: a fold over its journal. Features add their slices. */
export interface State {
  /** How many events have been folded in. */
  seq: number;
}

export type EventOf<Type extends keyof Events> = { type: Type } & Events[Type];
export type JournalEvent = { [Type in keyof Events]: EventOf<Type> }[keyof Events];

/** The first event of a batch of several gives their number: only between batches is a journal fit to go on from. */
type MarkedEvent = StoredEvent & { batch?: number };

export function markBatch(events: readonly StoredEvent[]): MarkedEvent[] {
  return events.map((event, index) => (index === 0 && events.length > 1 ? { ...event, batch: events.length } : event));
}

/** The first position from `at` on that lies between batches. */
export function batchEnd(events: readonly MarkedEvent[], at: number): number {
  let end = 0;
  while (end < at) end += Math.max(Number(events[end]?.batch) || 1, 1);
  return end;
}

export function emptyState(features: readonly Feature[]): State {
  return Object.assign({ seq: 0 }, ...features.map((feature) => feature.initial?.()));
}

type Handler<Target> = (target: Target, event: StoredEvent) => void;

interface Index extends Record<"apply" | "react", Map<string, unknown[]>> {
  kinds: Set<string>;
}

/** Asking every feature about every event slows the reading of a journal. */
const indexes = new WeakMap<readonly Feature[], Index>();

function indexOf(features: readonly Feature[]): Index {
  let known = indexes.get(features);
  if (!known) {
    const kinds = new Set(features.flatMap(({ work = {} }) => Object.keys(work)));
    known = { apply: byType(features, "apply"), react: byType(features, "react"), kinds };
    indexes.set(features, known);
  }
  return known;
}

/** Every feature's handler for this event, from its `apply` or its `react` table. */
export function handlersOf<Target>(
  features: readonly Feature[],
  table: "apply" | "react",
  { type }: StoredEvent,
): readonly Handler<Target>[] {
  return (indexOf(features)[table].get(type) ?? []) as Handler<Target>[];
}

function byType(features: readonly Feature[], table: "apply" | "react"): Map<string, unknown[]> {
  const handlers = new Map<string, unknown[]>();
  for (const [type, handler] of features.flatMap((feature) => Object.entries(feature[table] ?? {}))) {
    handlers.set(type, [...(handlers.get(type) ?? []), handler]);
  }
  return handlers;
}

/** Folds one event into `state`, in place, so that reading a journal takes linear time. */
export function apply(features: readonly Feature[], state: State, marked: MarkedEvent): void {
  const event = "batch" in marked ? unmarked(marked) : marked;
  try {
    const unknown = unknownIn(features, event);
    if (unknown) {
      const message = `Event ${state.seq} of this session has ${unknown}. Open it with a newer playbook-rooms.`;
      throw new RoomError("newer-format", message);
    }
    if ((state.seq === 0) !== (event.type === "session.created")) throw new Error("Out of place");
    for (const handler of handlersOf<State>(features, "apply", event)) handler(state, event);
  } catch (cause) {
    if (cause instanceof RoomError) throw cause;
    throw new RoomError("damaged", `Event ${state.seq} of this session ("${event.type}") is damaged.`, { cause });
  }
  state.seq++;
}

function unmarked({ batch: _, ...event }: MarkedEvent): StoredEvent {
  return event;
}

/** What these features do not know of an event, in words. */
export function unknownIn(features: readonly Feature[], event: StoredEvent): string | undefined {
  const { apply, kinds } = indexOf(features);
  if (!apply.has(event.type)) return `the unknown type "${event.type}"`;
  if (event.type !== "work.began") return undefined;
  const { kind } = (event as EventOf<"work.began">).work;
  // Nothing would ever advance it, and all above it would wait in silence.
  return kinds.has(kind) ? undefined : `work of the unknown kind "${kind}"`;
}

export function fold(features: readonly Feature[], events: readonly StoredEvent[]): State {
  const state = emptyState(features);
  for (const event of events) apply(features, state, event);
  return state;
}
