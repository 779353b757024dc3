/** What is known of every delegated task, kept after its work has ended so that its outcome can be had again. */
import type { Decision } from "../../core/engine/decision.js";
import type { Feature } from "../../core/engine/feature.js";
import type { State } from "../../core/engine/journal.js";
import { findWork, type Work } from "../../core/engine/work.js";
import type { RoomState } from "../../core/view.js";
import type { Delegation, FailedAttempt } from "../api.js";

type NewDelegation = Omit<Delegation, "status" | "attempts">;

declare module "../../core/engine/journal.js" {
  interface Events {
    "delegation.began": { work: string; delegation: NewDelegation };
    "delegation.moved": { id: string; patch: Partial<Delegation>; failed?: FailedAttempt };
    /** It goes on to a fallback, and has no target until that is found. */
    "delegation.unassigned": { id: string };
  }
  interface State {
    /** Each is replaced, never changed in place. */
    delegations: Map<string, Delegation>;
    /** The id of the work of each one that is open. */
    openDelegations: Map<string, string>;
    /** The ids of those that are over, in the order they ended. */
    closedDelegations: string[];
  }
}

export const records: Feature = {
  initial: (): Partial<State> => ({ delegations: new Map(), openDelegations: new Map(), closedDelegations: [] }),
  apply: {
    "delegation.began"(state, { work, delegation }): void {
      state.delegations.set(delegation.id, { ...delegation, status: "queued", attempts: [] });
      state.openDelegations.set(delegation.id, work);
    },
    "delegation.moved"(state, { id, patch, failed }): void {
      const record = recordOf(state, { ref: id });
      state.delegations.set(id, { ...record, ...patch, ...(failed && { attempts: [...record.attempts, failed] }) });
      if (patch.status !== "done" && !patch.error) return;
      state.openDelegations.delete(id);
      state.closedDelegations.push(id);
    },
    "delegation.unassigned"(state, { id }): void {
      const { to: _to, kind: _kind, reason: _reason, ...record } = recordOf(state, { ref: id });
      state.delegations.set(id, record);
    },
  },
  view: (state: State): Partial<RoomState> => ({ delegations: [...state.delegations.values()] }),
};

export function recordOf(state: State, { ref }: { ref: string }): Delegation {
  const record = state.delegations.get(ref);
  if (!record) throw new Error(`No delegation has the id ${ref}`);
  return record;
}

export function openDelegation(state: State, id: string): Work<"delegation"> | undefined {
  return findWork(state, "delegation", state.openDelegations.get(id));
}

export function move(
  decision: Decision,
  { ref }: { ref: string },
  patch: Partial<Delegation>,
  failed?: FailedAttempt,
): void {
  decision.emit({ type: "delegation.moved", id: ref, patch, failed });
}
