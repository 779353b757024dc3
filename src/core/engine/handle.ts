import type { RoomEvents } from "../api.js";
import type { Store } from "../ports/store.js";
import type { Decision } from "./decision.js";
import type { Context, EffectContext } from "./feature.js";
import { LiveSession, type SessionOptions } from "./live-session.js";
import type { Part, PartCode } from "./parts.js";
import { closedError } from "./runner.js";

interface Shared {
  session: LiveSession;
  handles: number;
}

const openSessions = new WeakMap<Store, Map<string, Shared>>();

/** One `openRoom` call's hold on a session. The session closes when its last handle does. */
export class Handle {
  readonly session: LiveSession;
  readonly #closing = new AbortController();
  /** Aborts once this handle has closed, so that nothing waits on it for ever. */
  readonly closed: AbortSignal = this.#closing.signal;
  readonly #unsubscribes = new Set<() => void>();
  readonly #release: () => Promise<void>;
  #ending: Promise<void> | undefined;

  constructor(options: SessionOptions) {
    const { id, store } = options;
    const sessions = openSessions.get(store) ?? new Map<string, Shared>();
    openSessions.set(store, sessions);
    const open = sessions.get(id);
    const usable = open && open.session.runner.unsaved?.code !== "deleted";
    const shared = usable ? open : { session: new LiveSession(options), handles: 0 };
    sessions.set(id, shared);
    shared.handles++;
    this.session = shared.session;
    this.#release = async (): Promise<void> => {
      if (--shared.handles > 0) return;
      if (sessions.get(id) === shared) sessions.delete(id);
      await shared.session.close();
    };
  }

  /** For a call by the application that does what an effect might, outside the queue. */
  get context(): Context & Pick<EffectContext, "commit"> {
    const { state, features, bindings, now } = this.session.runner;
    return {
      state,
      features,
      bindings,
      now,
      commit: (decide: (decision: Decision) => void): Promise<void> => this.submit(decide),
    };
  }

  /** Resolves with what `decide` returned, once its events are stored. */
  async submit<Result>(decide: (decision: Decision) => Result): Promise<Result> {
    if (this.#ending) throw closedError();
    return this.session.runner.submit(decide);
  }

  async submitWith<Code extends PartCode, Result>(
    part: Part<Code>,
    decide: (decision: Decision, code: Code) => Result,
  ): Promise<Result> {
    if (this.#ending) throw closedError();
    return this.session.runner.submitWith(part, decide);
  }

  on<Type extends keyof RoomEvents>(type: Type, listener: (event: RoomEvents[Type]) => void): () => void {
    if (this.closed.aborted) return () => undefined;
    const off = this.session.emitter.on(type, listener);
    this.#unsubscribes.add(off);
    return () => {
      this.#unsubscribes.delete(off);
      off();
    };
  }

  onClose(listener: () => void): void {
    this.#unsubscribes.add(listener);
  }

  /** Every call resolves only once the waiting inputs are stored. */
  close(): Promise<void> {
    this.#ending ??= this.#release().finally(() => {
      for (const off of this.#unsubscribes) off();
      this.#unsubscribes.clear();
      this.#closing.abort();
    });
    return this.#ending;
  }
}
