/**
 * Takes what the people of one room have sent, in the order that the server kept it.
 *
 * 1. An input is removed only after it has been handled, so a host that dies leaves it for the next.
 * 2. A person who sends too fast is made to wait, in order, and holds up nobody else.
 */
import type { StoredMsg } from "@nats-io/jetstream";
import type { Streams } from "../store/streams.js";
import { seatTokenIn } from "../subjects.js";
import { Allowance } from "./allowance.js";

const RETRY_MS = 1000;
/** The news of an input can be lost while a cluster elects, and its sender may have gone. */
const LOOK_AGAIN_MS = 60_000;

export interface InboxOptions {
  id: string;
  streams: Streams;
  perSecond: number;
  burst: number;
  /** Rejects when the input should be tried again. */
  handle(input: StoredMsg): Promise<void>;
}

export class Inbox {
  readonly #options: InboxOptions;
  readonly #lanes = new Map<string, { allowance: Allowance; held: StoredMsg[] }>();
  readonly #stops: (() => void)[];
  /** The last sequence that has been read, and the one to read up to. */
  #cursor = 0;
  #wanted = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #working = false;
  #closed = false;

  constructor(options: InboxOptions) {
    this.#options = options;
    const { line, subjects } = options.streams;
    this.#stops = [
      line.subscribe(`${subjects.room("kept", options.id)}.*`, ({ headers }) => {
        this.#read(Number(headers?.get("Nats-Sequence")) || Infinity);
      }),
      line.every(LOOK_AGAIN_MS, () => this.#read(Infinity)),
      line.onChange(() => line.state === "up" && this.#read(Infinity)),
    ];
    this.#read(Infinity);
  }

  get idle(): boolean {
    return !this.#working && this.#timer === undefined;
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  #read(upTo: number): void {
    this.#wanted = Math.max(this.#wanted, upTo);
    if (!this.#working) void this.#work();
  }

  async #work(): Promise<void> {
    clearTimeout(this.#timer);
    this.#working = true;
    let wait: number | undefined;
    try {
      do {
        for (const { held, allowance } of this.#lanes.values()) {
          for (; held[0] && allowance.take(); held.shift()) await this.#handle(held[0]);
        }
        await this.#readNew();
      } while (this.#wanted > this.#cursor && !this.#closed);
      if ([...this.#lanes.values()].some(({ held }) => held.length > 0)) wait = 1000 / this.#options.perSecond;
    } catch {
      // The room itself shows that JetStream fails.
      this.#wanted = Infinity;
      wait = RETRY_MS;
    }
    this.#working = false;
    const over = this.#closed || this.#options.streams.line.state === "closed";
    this.#timer = wait === undefined || over ? undefined : setTimeout(() => this.#read(0), wait);
  }

  async #readNew(): Promise<void> {
    const { id, streams, perSecond, burst } = this.#options;
    const upTo = this.#wanted;
    this.#wanted = 0;
    while (this.#cursor < upTo && !this.#closed) {
      const input = await streams.next("input", `${streams.subjects.room("input", id)}.*`, this.#cursor);
      if (!input) return;
      const sender = seatTokenIn(input.subject);
      const lane = this.#lanes.get(sender) ?? { allowance: new Allowance(perSecond, burst), held: [] };
      this.#lanes.set(sender, lane);
      if (lane.held.length === 0 && lane.allowance.take()) await this.#handle(input);
      else lane.held.push(input);
      this.#cursor = input.seq;
    }
  }

  async #handle(input: StoredMsg): Promise<void> {
    if (this.#closed) return;
    await this.#options.handle(input);
    // One that stays is handled again by a later host, to no effect.
    this.#options.streams.remove("input", input.seq).catch(() => undefined);
  }
}
