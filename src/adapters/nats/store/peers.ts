/**
 * Tells which hosts have gone silent.
 *
 * 1. A host is asked once a beat, however many rooms it runs.
 * 2. It answers rather than beats, since a hidden tab's timers are slowed and its messages are not.
 * 3. Silence is counted in questions, and only while the asker is connected, so a server's restart deposes nobody.
 */
import { randomKey } from "../../../core/random-key.js";
import type { Line } from "../line.js";
import type { Subjects } from "../subjects.js";

const UNANSWERED_LIMIT = 4;

interface Peer {
  unanswered: number;
  listeners: Set<() => void>;
  stop(): void;
}

export class Peers {
  /** Names this host in leases. */
  readonly self = randomKey();
  readonly #peers = new Map<string, Peer>();

  constructor(
    private readonly line: Line,
    private readonly subjects: Subjects,
    readonly beatMs: number,
  ) {}

  /** From now until the connection closes. */
  answer(): void {
    this.line.subscribe(this.subjects.topic("host", this.self), (question) => {
      if (question.reply) this.line.publish(question.reply);
    });
  }

  isSilent(token: string): boolean {
    return (this.#peers.get(token)?.unanswered ?? 0) > UNANSWERED_LIMIT;
  }

  /** Calls back at each beat for which the host is silent. */
  watch(token: string, listener: () => void): () => void {
    const peer = this.#peers.get(token) ?? this.#beginAsking(token);
    peer.listeners.add(listener);
    return () => {
      if (!peer.listeners.delete(listener) || peer.listeners.size > 0) return;
      peer.stop();
      this.#peers.delete(token);
    };
  }

  #beginAsking(token: string): Peer {
    const { line } = this;
    const ask = (): void => {
      if (line.state !== "up") {
        peer.unanswered = 0;
        return;
      }
      peer.unanswered++;
      const timeout = this.beatMs * UNANSWERED_LIMIT;
      line.connection.request(this.subjects.topic("host", token), undefined, { timeout }).then(
        () => {
          peer.unanswered = 0;
        },
        // The question has been counted already.
        () => undefined,
      );
      if (this.isSilent(token)) for (const listener of [...peer.listeners]) listener();
    };
    const peer: Peer = { unanswered: 0, listeners: new Set(), stop: line.every(this.beatMs, ask) };
    this.#peers.set(token, peer);
    return peer;
  }
}
