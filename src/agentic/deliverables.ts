/** What the team makes. Every version is in the journal; a `deliverableStore` gets a copy. */
import type { Decision } from "../core/engine/decision.js";
import type { EffectContext, Feature, Settlement } from "../core/engine/feature.js";
import type { State } from "../core/engine/journal.js";
import type { Work } from "../core/engine/work.js";
import { messageOf, RoomError } from "../core/errors.js";
import { warnOnce } from "../core/session.js";
import type { RoomState } from "../core/view.js";
import type { Deliverable, DeliverableType, DeliverableVersion } from "./api.js";
import { checkName, keyOf } from "./progress.js";

export const TYPES: DeliverableType[] = ["document", "spec", "plan", "code", "checklist"];
const MAX_CONTENT_LENGTH = 1_000_000;
const LONGEST_BACK_OFF_MS = 300_000;

type Saved = Omit<DeliverableVersion, "version" | "rating" | "rejected">;
type Upload = Work<"upload">;

declare module "../core/engine/journal.js" {
  interface Events {
    "deliverable.saved": { deliverable: Saved };
    "deliverable.judged": { name: string; at: number; verdict: Pick<DeliverableVersion, "rating" | "rejected"> };
  }
  interface State {
    /** By the key of the name. Each is replaced, never changed in place. */
    deliverables: Map<string, Deliverable>;
  }
}

declare module "../core/engine/work.js" {
  interface Works {
    upload: { name: string; version: number };
  }
}

export const deliverables: Feature = {
  initial: (): Partial<State> => ({ deliverables: new Map() }),
  apply: {
    "deliverable.saved"(state, { deliverable }): void {
      const key = keyOf(deliverable.name);
      const earlier = versionsOf(state.deliverables.get(key));
      state.deliverables.set(key, { ...deliverable, version: earlier.length + 1, earlier });
      state.progressedAt = state.turns.length;
    },
    "deliverable.judged"(state, { name, verdict }): void {
      state.deliverables.set(keyOf(name), { ...deliverableNamed(state, name), ...verdict });
    },
  },
  work: { upload: { effect: { background: true, perform: upload, rejected: uploadAgain } } },
  view: (state: State): Partial<RoomState> => ({ deliverables: [...state.deliverables.values()] }),
};

export function deliverableNamed(state: State, name: string): Deliverable {
  const deliverable = state.deliverables.get(keyOf(String(name)));
  if (deliverable) return deliverable;
  const names = [...state.deliverables.values()].slice(-20).map((known) => known.name);
  throw new RoomError(
    "unknown-deliverable",
    `There is no deliverable "${name}". There are: ${names.join(", ") || "none"}.`,
  );
}

/** Saving what is there already makes no new version. */
export function saveDeliverable(decision: Decision, given: Omit<Saved, "at">): Deliverable {
  const { state, now, bindings } = decision;
  const { content, type } = given;
  if (typeof content !== "string" || content.trim() === "" || content.length > MAX_CONTENT_LENGTH) {
    throw new RoomError("invalid-input", `A deliverable needs content of 1 to ${MAX_CONTENT_LENGTH} characters.`);
  }
  const asked = checkName("deliverable", given.name);
  const before = state.deliverables.get(keyOf(asked));
  if (before?.content === content && before.type === type) return before;
  const name = before?.name ?? asked;
  decision.emit({ type: "deliverable.saved", deliverable: { ...given, name, at: now } });
  const saved = deliverableNamed(state, name);
  if (bindings.deliverableStore) decision.begin("upload", { name, version: saved.version });
  return saved;
}

function versionsOf(deliverable: Deliverable | undefined): DeliverableVersion[] {
  if (!deliverable) return [];
  const { earlier, ...latest } = deliverable;
  return [...earlier, latest];
}

async function upload(work: Upload, { state, bindings, roomId, signal }: EffectContext): Promise<Settlement<Upload>> {
  const version = versionsOf(deliverableNamed(state, work.name))[work.version - 1];
  if (!bindings.deliverableStore) throw new Error("the room was opened without its `deliverableStore`");
  if (version) await bindings.deliverableStore.save(version, { roomId, signal });
  return (decision: Decision, current: Upload) => decision.finish(current);
}

function uploadAgain(decision: Decision, work: Upload, error: unknown): void {
  const attempt = (work.attempt ?? 0) + 1;
  // The query of a presigned address is a key.
  const cause = messageOf(error).replace(/\?\S+/g, "");
  if (attempt === 1) warnOnce(decision, `"${work.name}" is not yet in the deliverable store (${cause}). Trying again.`);
  decision.update(work, { attempt, due: decision.now + Math.min(1000 * 2 ** attempt, LONGEST_BACK_OFF_MS) });
}
