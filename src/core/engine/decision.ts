import type { Bindings } from "../api.js";
import { messageOf, RoomError } from "../errors.js";
import type { Json, JsonObject } from "../json.js";
import type { StoredEvent } from "../ports/store.js";
import { type Context, type Feature, kindOf } from "./feature.js";
import { apply, handlersOf, type JournalEvent, type State } from "./journal.js";
import {
  childrenOf,
  type Failure,
  hasChildren,
  isHeld,
  lineage,
  type Patch,
  type Work,
  type WorkBase,
  type Works,
} from "./work.js";

/** What one input may set off before the room takes it for a runaway. */
const MAX_EVENTS = 100_000;
const MAX_CHARACTERS = 16_000_000;
/** Reactions and wake-ups that only feed each other belong to no work that could be stopped. */
const MAX_TASKS = 1_000_000;
/** Far deeper, and copying the state would overflow the stack at every later input. */
const MAX_NESTING = 500;

/**
 * All that follows from one input, worked out synchronously with no I/O. Each event is applied to a draft of the
 * state as it is emitted, and the runner then stores them as one batch or discards them all.
 */
export class Decision implements Context {
  readonly events: StoredEvent[] = [];
  /** Reactions go before the agenda, so that they see the state that their event left. */
  readonly #reactions: (() => void)[] = [];
  readonly #agenda: (() => void)[] = [];
  #characters = 0;
  /** Set when an event could not be applied. Stored, it would keep the session from ever opening again. */
  #spoiled: { error: unknown } | undefined;

  constructor(
    readonly state: State,
    readonly features: readonly Feature[],
    readonly bindings: Bindings,
    readonly now: number,
  ) {}

  emit(event: JournalEvent): void {
    // Through JSON, so that the state holds just what it would after a reload.
    const json = JSON.stringify(event);
    const stored: StoredEvent = JSON.parse(json);
    if (json.length > 2 * MAX_NESTING && isDeeper(stored, MAX_NESTING)) {
      throw new RoomError("too-deep", `A value is nested more than ${MAX_NESTING} deep, and cannot be kept.`);
    }
    this.#characters += json.length;
    this.events.push(stored);
    try {
      apply(this.features, this.state, stored);
    } catch (error) {
      this.#spoiled ??= { error };
      throw error;
    }
    for (const react of handlersOf<Decision>(this.features, "react", event)) {
      this.#reactions.push(() => react(this, event));
    }
  }

  /** Unique in the session, provided that an event is emitted before the next id is taken. */
  newId(prefix: string): string {
    return `${prefix}-${this.state.seq}`;
  }

  begin<Kind extends keyof Works>(
    kind: Kind,
    fields: Works[Kind] & Pick<WorkBase, "due">,
    parent?: WorkBase,
  ): Work<Kind> {
    const id = this.newId(kind);
    this.emit({ type: "work.began", work: { id, kind, parent: parent?.id, ...fields } as Work });
    const work = this.state.work.get(id) as Work & Work<Kind>;
    this.wake(work);
    return work;
  }

  update<W extends Work>(work: W, patch: Patch<W>): void {
    this.emit({ type: "work.changed", id: work.id, patch: patch as JsonObject });
  }

  /** Ends the work and hands `result` to its parent. */
  finish(work: Work, result: Json = null): void {
    if (!this.state.work.has(work.id)) return;
    this.#end(work, undefined);
    const parent = this.state.work.get(work.parent ?? "");
    if (!parent) return;
    // At once, so that the parent is never advanced between a child's end and its result.
    this.#guarded(parent, () => kindOf(this.features, parent).receive?.(this, parent, work, result));
    this.wake(parent);
  }

  /** Ends the work and all below it. Its parent is not told. */
  cancel(work: Work): void {
    this.#end(work, true);
  }

  /**
   * Offers the failure to the work above. If none takes it the room stops, and resuming tries the same work again.
   * In a room that has stopped already it waits for the resume, when an effect is simply performed again.
   */
  fail(work: Work, failure: Failure): void {
    const line = lineage(this.state, work);
    if (line.slice(1).some((above) => kindOf(this.features, above).rescue?.(this, above, failure))) return;
    const { code, message } = failure;
    if (this.state.stop) {
      const kept = message !== this.state.stop.message && !kindOf(this.features, work).effect;
      if (kept && this.state.work.has(work.id)) this.update(work, { unreported: { code, message } });
      return;
    }
    const skippable = line.find((above) => kindOf(this.features, above).skip);
    const stop =
      code === "stuck" ? ({ reason: "stuck", message } as const) : ({ reason: "error", code, message } as const);
    this.emit({ type: "session.stopped", stop: { ...stop, skippable: skippable && true }, skip: skippable?.id });
  }

  /** Has the work advanced later in this decision. */
  wake(work: Work): void {
    const kind = kindOf(this.features, work);
    if (!kind.advance) return;
    this.#agenda.push(() => {
      if (this.state.stop || isHeld(this.state, work) || (!kind.parallel && hasChildren(this.state, work))) return;
      this.#guarded(work, () => {
        if (this.events.length > MAX_EVENTS || this.#characters > MAX_CHARACTERS) throw runaway();
        kind.advance?.(this, work);
      });
    });
  }

  /** Runs what the input set off, until everything waits on something outside. */
  complete(): void {
    let reacted = 0;
    let advanced = 0;
    const pending = (): boolean => reacted < this.#reactions.length || advanced < this.#agenda.length;
    do {
      while (pending()) {
        if (reacted + advanced > MAX_TASKS) throw runaway();
        (reacted < this.#reactions.length ? this.#reactions[reacted++] : this.#agenda[advanced++])?.();
      }
      for (const feature of this.features) if (!pending()) feature.rest?.(this);
    } while (pending());
    if (this.#spoiled) throw this.#spoiled.error;
  }

  #end(work: Work, cancelled: true | undefined): void {
    if (!this.state.work.has(work.id)) return;
    for (const child of childrenOf(this.state, work)) this.cancel(child);
    kindOf(this.features, work).release?.(this, work);
    this.emit({ type: "work.ended", id: work.id, cancelled });
  }

  #guarded(work: Work, run: () => void): void {
    if (!this.state.work.has(work.id)) return;
    try {
      run();
    } catch (error) {
      this.fail(work, failureOf(error));
    }
  }
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeper(inner, levels - 1));
}

function runaway(): RoomError {
  return new RoomError("stuck", "The program runs on and on without waiting for anything. Check its loops.");
}

export function failureOf(error: unknown): Failure {
  return { code: error instanceof RoomError ? error.code : "unexpected", message: messageOf(error) };
}
