/** Long sessions: made once, with a scripted model, and then opened in a browser that has just started. */
import {
  type ChatReply,
  indexedDbStore,
  type Model,
  memoryStore,
  openRoom,
  type Room,
  type Store,
} from "playbook-rooms";
import "playbook-rooms/elements";
import { replyTo } from "../replies.js";
import program from "./team.pb";

const WRITES_AT_ONCE = 100;

/** Runs the team until the session has so many events or messages. Gives its number of events. */
export async function fill(id: string, unit: "events" | "messages", count: number): Promise<number> {
  const memory = memoryStore();
  const writes: Promise<void>[] = [];
  let turn = 0;
  let events = 0;
  // The same batches reach IndexedDB, but the room does not wait for each.
  const append: Store["append"] = async (...batch) => {
    await memory.append(...batch);
    events += batch[2].length;
    if (writes.push(indexedDbStore().append(...batch)) === WRITES_AT_ONCE) await Promise.all(writes.splice(0));
  };
  const reply = async (): Promise<ChatReply> => {
    if ((unit === "events" ? events : turn + 2) >= count) void room.pause();
    return { text: replyTo(turn++), usage: { inputTokens: 1000, outputTokens: 80 } };
  };
  const model: Model = { chat: reply, act: reply };
  const room = await openRoom({ id, program, model, store: { ...memory, append } });
  await room.pursue({ maxTurns: count });
  await room.settled();
  await room.close();
  await Promise.all(writes);
  return events;
}

export function resume(id: string): Promise<Room> {
  return openRoom({ id, store: indexedDbStore() });
}

export async function show(id: string): Promise<HTMLElement> {
  const element = document.createElement("pb-room");
  element.room = await resume(id);
  return document.body.appendChild(element);
}
