/** The outbox as it is stored. An entry points at messages, so that text is stored once however many people get it. */
import type { Feature } from "../core/engine/feature.js";
import type { State } from "../core/engine/journal.js";
import type { Delivery } from "./api.js";

export interface Entry extends Omit<Delivery, "text"> {
  readonly messageIds?: readonly string[];
  /** The meeting that an invitation or a digest is about. */
  readonly meeting?: string;
  readonly options?: readonly string[];
  readonly context?: string;
  /** A channel may have seen its id, so its text must not change. */
  readonly sealed?: boolean;
}

/** All that an entry's progress consists of. A field that is left out is cleared. */
export type Progress = Pick<Entry, "channel" | "status" | "heldFor" | "until" | "failures" | "error">;

declare module "../core/engine/journal.js" {
  interface Events {
    "delivery.queued": { entry: Entry };
    /** One more message joins a buffered entry. */
    "delivery.extended": { id: string; messageId: string };
    "delivery.moved": { id: string } & Progress;
  }
  interface State {
    /** Each is replaced, never changed in place. */
    outbox: Map<string, Entry>;
    /** For each person, the ids of the entries that have yet to go, in order. */
    queues: Map<string, Set<string>>;
    /** For each person, the ids of the messages that an entry holds. */
    pushed: Map<string, Set<string>>;
  }
}

export const entries: Feature = {
  initial: (): Partial<State> => ({ outbox: new Map(), queues: new Map(), pushed: new Map() }),
  apply: {
    "delivery.queued"(state, { entry }): void {
      keep(state, entry);
      for (const id of firstNews(entry)) setOf(state.pushed, entry.seat).add(id);
    },
    "delivery.extended"(state, { id, messageId }): void {
      const entry = entryWithId(state, id);
      keep(state, { ...entry, messageIds: [...(entry.messageIds ?? []), messageId] });
      setOf(state.pushed, entry.seat).add(messageId);
    },
    "delivery.moved"(state, { id, channel, status, heldFor, until, failures, error }): void {
      const entry = entryWithId(state, id);
      keep(state, { ...entry, channel, status, heldFor, until, failures, error });
      if (status === "withdrawn") for (const unsent of firstNews(entry)) state.pushed.get(entry.seat)?.delete(unsent);
    },
  },
};

function firstNews({ kind, messageIds = [] }: Entry): readonly string[] {
  return kind === "reminder" ? [] : messageIds;
}

function keep(state: State, entry: Entry): void {
  state.outbox.set(entry.id, { ...entry, sealed: entry.sealed || entry.status === "sending" });
  const queue = setOf(state.queues, entry.seat);
  if (entry.status === "held" || entry.status === "sending") queue.add(entry.id);
  else queue.delete(entry.id);
}

function setOf(sets: Map<string, Set<string>>, name: string): Set<string> {
  const set = sets.get(name) ?? new Set<string>();
  sets.set(name, set);
  return set;
}

export function entryWithId(state: State, id: string): Entry {
  const entry = state.outbox.get(id);
  if (!entry) throw new Error(`No delivery has the id ${id}`);
  return entry;
}

export function queueOf(state: State, name: string): Entry[] {
  return Array.from(state.queues.get(name) ?? [], (id) => entryWithId(state, id));
}

export function nextInLine(state: State, name: string): Entry | undefined {
  const [id = ""] = state.queues.get(name) ?? [];
  return state.outbox.get(id);
}

export function wasPushed(state: State, name: string, messageId: string): boolean {
  return state.pushed.get(name)?.has(messageId) ?? false;
}
