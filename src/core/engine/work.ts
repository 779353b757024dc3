/**
 * Whatever is under way is a piece of work: a playbook call, a question, a model call, a deadline. Work forms a tree
 * in plain state. A result goes up to the parent, a cancellation goes down to the children, and a reload finds every
 * piece where it was.
 */
import type { JsonObject } from "../json.js";
import type { Decision } from "./decision.js";
import type { Feature, Settlement } from "./feature.js";
import type { State } from "./journal.js";

/** The fields of each kind of work. Features add theirs. */
export interface Works {
  /** Finishes at `due`. */
  deadline: { due: number };
}

export interface WorkBase {
  /** Ours, and the same across retries and reloads. */
  id: string;
  parent?: string;
  /** An effect does not start before this time. */
  due?: number;
  /** It is not advanced while the work with this id, which has interrupted it, is under way. */
  heldBy?: string;
  /** How often an effect has failed, and the last cause. */
  attempt?: number;
  error?: string;
  /** It failed while the room was stopped for another reason. Resuming shows this first. */
  unreported?: Failure;
}

export type Work<Kind extends keyof Works = keyof Works> = { [K in Kind]: { kind: K } & WorkBase & Works[K] }[Kind];

/** Null removes an optional field. */
export type Patch<W> = { [Key in keyof W]?: undefined extends W[Key] ? W[Key] | null : W[Key] };

export interface Failure {
  /** `stuck` pauses the room; any other code fails it. */
  code: string;
  message: string;
}

declare module "./journal.js" {
  interface Events {
    "work.began": { work: Work };
    "work.changed": { id: string; patch: JsonObject };
    "work.ended": { id: string; cancelled?: true };
  }
  interface State {
    work: Map<string, Work>;
    /** Indexes over `work`, in the order it began. */
    workByParent: Map<string, Set<Work>>;
    workByKind: Map<string, Set<Work>>;
  }
}

export const workTree: Feature = {
  initial: (): Partial<State> => ({ work: new Map(), workByParent: new Map(), workByKind: new Map() }),
  apply: {
    "work.began"(state, event): void {
      const work = { ...event.work };
      // These keep the work a tree, whatever an imported journal says, so that every walk through it ends.
      if (typeof work.id !== "string" || work.id === "" || state.work.has(work.id)) throw new Error("No id of its own");
      if (work.parent !== undefined) existing(state, work.parent);
      state.work.set(work.id, work);
      addTo(state.workByKind, work.kind, work);
      if (work.parent) addTo(state.workByParent, work.parent, work);
    },
    "work.changed"(state, { id, patch }): void {
      const work = existing(state, id);
      for (const [key, value] of Object.entries(patch)) {
        if (["id", "kind", "parent"].includes(key)) throw new Error(`Work keeps its ${key}`);
        if (value === null) Reflect.deleteProperty(work, key);
        else Object.defineProperty(work, key, { value, writable: true, enumerable: true, configurable: true });
      }
    },
    "work.ended"(state, { id }): void {
      const work = existing(state, id);
      state.work.delete(id);
      state.workByParent.delete(id);
      state.workByKind.get(work.kind)?.delete(work);
      if (work.parent) state.workByParent.get(work.parent)?.delete(work);
    },
  },
  work: {
    deadline: {
      effect: {
        passive: true,
        perform: async (): Promise<Settlement> => (decision: Decision, work: Work) => decision.finish(work),
      },
    },
  },
};

function addTo(index: Map<string, Set<Work>>, key: string, work: Work): void {
  index.set(key, (index.get(key) ?? new Set<Work>()).add(work));
}

function existing(state: State, id: string): Work {
  const work = state.work.get(id);
  if (!work) throw new Error(`No work has the id ${id}`);
  return work;
}

export function isKind<Kind extends keyof Works>(work: Work | undefined, kind: Kind): work is Work & Work<Kind> {
  return work?.kind === kind;
}

export function findWork<Kind extends keyof Works>(state: State, kind: Kind, id?: string): Work<Kind> | undefined {
  const work = id === undefined ? undefined : state.work.get(id);
  return isKind(work, kind) ? work : undefined;
}

export function allWork<Kind extends keyof Works>(state: State, kind: Kind): Work<Kind>[] {
  return [...(state.workByKind.get(kind) ?? [])].filter((work) => isKind(work, kind));
}

export function childrenOf(state: State, work: WorkBase): Work[] {
  return [...(state.workByParent.get(work.id) ?? [])];
}

export function hasChildren(state: State, work: WorkBase): boolean {
  return (state.workByParent.get(work.id)?.size ?? 0) > 0;
}

export function isHeld(state: State, work: WorkBase): boolean {
  return state.work.has(work.heldBy ?? "");
}

/** The work itself, then its parent, and so on to the root. */
export function lineage(state: State, work: Work): Work[] {
  const line: Work[] = [];
  for (let next: Work | undefined = work; next; next = state.work.get(next.parent ?? "")) line.push(next);
  return line;
}

export function nearest<Kind extends keyof Works>(state: State, work: Work, kind: Kind): Work<Kind> | undefined {
  return lineage(state, work).find((candidate) => isKind(candidate, kind));
}
