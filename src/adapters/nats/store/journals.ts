/**
 * Journals in one stream, with a subject for each.
 *
 * 1. A batch is one message, so it is stored whole or not at all. Its headers say how long the journal then is.
 * 2. It is stored only if the subject's last message is still the one that the writer knows.
 * 3. A batch too large for one message is first stored in parts, which count for nothing until a message names them.
 */
import type { StoredMsg } from "@nats-io/jetstream";
import { RoomError } from "../../../core/errors.js";
import type { SessionInfo, StoredEvent } from "../../../core/ports/store.js";
import { randomKey } from "../../../core/random-key.js";
import { conflict, decodeBatches, encodeBatch } from "../../../storage/batch.js";
import { bytesOf, split, textOf } from "../bytes.js";
import { roomIn } from "../subjects.js";
import type { Streams } from "./streams.js";

const LENGTH = "Room-Length";
const CREATED = "Room-Created";
const UPDATED = "Room-Updated";
/** How many parts the batch has. The message's body is then their key. */
const PARTS = "Room-Parts";

const LISTED_AT_ONCE = 64;

/** The end of a journal, and the stream's sequence there. */
interface Head {
  seq: number;
  length: number;
  createdAt: number;
}

const EMPTY: Head = { seq: 0, length: 0, createdAt: 0 };

export class Journals {
  /** For the sessions that are watched, which are those that are open: it saves a look-up before each append. */
  readonly #open = new Map<string, { watchers: number; head?: Head }>();

  constructor(private readonly streams: Streams) {}

  async read(id: string, from = 0): Promise<StoredEvent[]> {
    const subject = this.streams.subjects.room("journal", id);
    const known = this.#open.get(id)?.head ?? EMPTY;
    const last = await this.streams.last("journal", subject);
    const head = headOf(last);
    let events: StoredEvent[] = [];
    if (last && head.length > from) {
      const after = known.length <= from && known.createdAt === head.createdAt ? known.seq : 0;
      const earlier = await this.streams.scan("journal", subject, after, last.seq - 1);
      const batches = [...earlier, last].filter((batch) => headOf(batch).length > from);
      events = await this.#decode(id, batches, head.length - from);
    }
    this.#remember(id, head);
    return events;
  }

  async append(id: string, expectedSeq: number, events: readonly StoredEvent[]): Promise<void> {
    const bytes = bytesOf(encodeBatch(events));
    const count = events.length;
    const known = this.#open.get(id)?.head;
    if (count > 0 && known?.length === expectedSeq && (await this.#write(id, known, count, bytes))) return;
    const head = await this.#head(id);
    if (head.length !== expectedSeq) throw conflict(id, expectedSeq);
    if (count > 0 && !(await this.#write(id, head, count, bytes))) throw conflict(id, expectedSeq);
  }

  watch(id: string, listener: (length: number) => void): () => void {
    const { line, subjects } = this.streams;
    const subject = subjects.room("appended", id);
    const open = this.#open.get(id) ?? { watchers: 0 };
    this.#open.set(id, open);
    open.watchers++;
    let news = 0;
    let watching = true;
    const unsubscribe = line.subscribe(subject, ({ headers }) => {
      news++;
      listener(Number(headers?.get(LENGTH) ?? 0));
    });
    // News is not kept for a client that is away.
    const unfollow = line.onChange(async () => {
      if (line.state !== "up") return;
      const [heard, known] = [news, open.head];
      const head = await this.#head(id).catch(() => undefined);
      const changed = head && (head.length > 0 || (known?.length ?? 0) > 0);
      if (changed && watching && news === heard) listener(head.length);
    });
    return () => {
      if (watching && --open.watchers === 0) this.#open.delete(id);
      watching = false;
      unsubscribe();
      unfollow();
    };
  }

  async list(): Promise<SessionInfo[]> {
    const { streams } = this;
    const subjects = await streams.subjectsOf("journal", streams.subjects.topic("journal", "*"));
    const sessions: SessionInfo[] = [];
    while (subjects.length > 0) {
      const some = subjects.splice(-LISTED_AT_ONCE);
      for (const last of await Promise.all(some.map((subject) => streams.last("journal", subject)))) {
        if (!last) continue;
        const { length: events, createdAt } = headOf(last);
        sessions.push({ id: roomIn(last.subject), events, createdAt, updatedAt: Number(last.header.get(UPDATED)) });
      }
    }
    return sessions.sort((a, b) => b.updatedAt - a.updatedAt);
  }

  async delete(id: string): Promise<void> {
    const { line, subjects } = this.streams;
    await this.streams.purge("journal", subjects.room("journal", id));
    await this.streams.purge("journal", `${subjects.room("journal", id)}.>`);
    this.#remember(id, EMPTY);
    line.publish(subjects.room("appended", id));
  }

  async #head(id: string): Promise<Head> {
    return headOf(await this.streams.last("journal", this.streams.subjects.room("journal", id)));
  }

  /** False means that the journal no longer ends at `head`. */
  async #write(id: string, head: Head, count: number, bytes: Uint8Array): Promise<boolean> {
    const { streams } = this;
    const subject = streams.subjects.room("journal", id);
    const now = Date.now();
    const length = head.length + count;
    const createdAt = head.length === 0 ? now : head.createdAt;
    const fields: Record<string, string> = { [LENGTH]: `${length}`, [CREATED]: `${createdAt}`, [UPDATED]: `${now}` };

    const key = bytes.length > streams.line.capacity ? randomKey() : undefined;
    if (key) fields[PARTS] = `${await this.#writeParts(`${subject}.${key}`, bytes)}`;
    const seq = await streams.append("journal", subject, head.seq, key ?? bytes, fields);
    if (seq !== undefined) this.#remember(id, { seq, length, createdAt });
    else if (key) await streams.purge("journal", `${subject}.${key}.*`);
    return seq !== undefined;
  }

  async #writeParts(subject: string, bytes: Uint8Array): Promise<number> {
    const { streams } = this;
    const parts = split(bytes, streams.line.capacity);
    try {
      for (const [index, part] of parts.entries()) {
        const seq = await streams.append("journal", `${subject}.${index}`, 0, part);
        if (seq === undefined) throw new RoomError("storage", "JetStream did not keep a part of a large batch.");
      }
    } catch (error) {
      // If this fails too, the parts go when the session is deleted.
      void streams.purge("journal", `${subject}.*`).catch(() => undefined);
      throw error;
    }
    return parts.length;
  }

  async #decode(id: string, batches: readonly StoredMsg[], count: number): Promise<StoredEvent[]> {
    const texts: string[] = [];
    for (const batch of batches) texts.push(batch.header.has(PARTS) ? await this.#readParts(batch) : batch.string());
    try {
      return await decodeBatches(texts, count);
    } catch (cause) {
      const message = `Part of the session "${id}" is gone from JetStream. Does its stream have a limit on age?`;
      throw new RoomError("damaged", message, { cause });
    }
  }

  async #readParts(batch: StoredMsg): Promise<string> {
    const parts: Uint8Array[] = [];
    for (let index = 0; index < Number(batch.header.get(PARTS)); index++) {
      const part = await this.streams.last("journal", `${batch.subject}.${batch.string()}.${index}`);
      if (!part) return "";
      parts.push(part.data);
    }
    return textOf(parts);
  }

  #remember(id: string, head: Head): void {
    const open = this.#open.get(id);
    if (open) open.head = head;
  }
}

function headOf(batch: StoredMsg | null): Head {
  if (!batch) return EMPTY;
  return { seq: batch.seq, length: Number(batch.header.get(LENGTH)), createdAt: Number(batch.header.get(CREATED)) };
}
