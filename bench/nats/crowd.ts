/** The people of many rooms, each on a WebSocket and with credentials of their own. */
import { setTimeout as sleep } from "node:timers/promises";
import type { NatsConnection } from "@nats-io/nats-core";
import type { Message, Seat } from "playbook-rooms";
import { joinRoom, type RemoteRoom } from "playbook-rooms/nats";
import { connect } from "../../scripts/nats/server.js";
import { PEOPLE, seatUser } from "./setting.js";

const JOINING_AT_ONCE = 20;

interface Meeting {
  id: string;
  seats: Seat[];
  /** All that its people have sent, in order. */
  sent: string[];
  /** A room says one thing at a time, so that there is one right order. */
  turn: Promise<unknown>;
}

async function until(holds: () => boolean): Promise<void> {
  while (!holds()) await sleep(20);
}

export class Crowd {
  readonly #meetings: Meeting[] = [];
  readonly #rooms: RemoteRoom[] = [];
  readonly #connections: NatsConnection[] = [];
  readonly #dueAt = new Map<string, number>();
  #latencies: number[] = [];
  #count = 0;

  async join(urls: string[], ids: readonly string[]): Promise<void> {
    const left = [...ids];
    const joinSome = async (): Promise<void> => {
      for (let id = left.pop(); id !== undefined; id = left.pop()) {
        const seats = await Promise.all(PEOPLE.map((as) => this.#seat(urls, id, as)));
        this.#meetings.push({ id, seats, sent: [], turn: Promise.resolve() });
      }
    };
    await Promise.all(Array.from({ length: JOINING_AT_ONCE }, joinSome));
    await until(() => this.#meetings.every(({ seats }) => seats.every(({ messages }) => messages.length > 0)));
  }

  /**
   * Sends at a fixed rate, room after room, and gives the time from when each message was due to be sent until each
   * of the two other people had it.
   */
  async talk(count: number, perSecond: number): Promise<number[]> {
    this.#latencies = [];
    const began = performance.now();
    for (let index = 0; index < count; index++) {
      const wait = began + (index * 1000) / perSecond - performance.now();
      if (wait > 0) await sleep(wait);
      const meeting = this.#meetings[this.#count % this.#meetings.length] as Meeting;
      const seat = meeting.seats[meeting.sent.length % PEOPLE.length] as Seat;
      const text = `Message ${this.#count++}: ${"and so on ".repeat(8)}to the end.`;
      meeting.sent.push(text);
      this.#dueAt.set(text, performance.now());
      meeting.turn = meeting.turn.then(() => seat.send(text));
    }
    await Promise.all(this.#meetings.map(({ turn }) => turn));
    // What has not come by then is counted as lost.
    const patience = performance.now() + 30_000;
    await until(() => this.#latencies.length >= count * (PEOPLE.length - 1) || performance.now() > patience);
    return this.#latencies;
  }

  /** Compares what each seat shows, and what each journal holds, with what was sent. */
  async audit(journalOf: (id: string) => Promise<readonly Message[]>): Promise<Record<string, number>> {
    const totals = { sent: this.#count, lost: 0, repeated: 0, misordered: 0 };
    for (const { id, seats, sent } of this.#meetings) {
      for (const messages of [await journalOf(id), ...seats.map((seat) => seat.messages)]) {
        const heard = messages.filter(({ from }) => PEOPLE.includes(from)).map(({ text }) => text);
        totals.lost += sent.filter((text) => !heard.includes(text)).length;
        totals.repeated += heard.length - new Set(heard).size;
        totals.misordered += heard.filter((text, index) => text !== sent[index]).length;
      }
    }
    return totals;
  }

  async leave(): Promise<void> {
    await Promise.all(this.#rooms.map((room) => room.close()));
    await Promise.all(this.#connections.map((connection) => connection.close()));
  }

  async #seat(urls: string[], id: string, as: string): Promise<Seat> {
    const connection = await connect(urls, seatUser(id, as));
    const room = await joinRoom(connection, { id, as });
    this.#connections.push(connection);
    this.#rooms.push(room);
    room.on("message", ({ from, text }) => {
      const dueAt = this.#dueAt.get(text);
      if (dueAt !== undefined && from !== as) this.#latencies.push(performance.now() - dueAt);
    });
    return room.seat();
  }
}
