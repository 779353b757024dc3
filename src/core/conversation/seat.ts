import type { Seat, SendOptions } from "../api.js";
import { Emitter } from "../engine/emitter.js";
import type { Handle } from "../engine/handle.js";
import { stable } from "../engine/snapshot.js";
import { agentNamed } from "../session.js";
import type { Delta, Draft, Meeting, Message, OpenQuestion, RoomState } from "../view.js";
import { currentMeeting } from "./meetings.js";
import { messageWithId, reaches } from "./messages.js";
import { send } from "./send.js";
import { Chunker, watchesLive } from "./streaming.js";

/** A seat before features add to it. */
export type BareSeat = Pick<Seat, "name" | "messages" | "drafts" | "requests" | "meeting" | "send" | "on">;

/** One person's projection of the session. Each array is made again only when its source has changed. */
export function createSeat(handle: Handle, name: string): BareSeat {
  const { session } = handle;
  const { state } = session.runner;
  let read = 0;
  let messages: readonly Message[] = [];
  let emitter: Emitter | undefined;
  const requests = projection((view: RoomState) => view.requests.filter((request) => request.to === name));
  const visible = projection((all: readonly Draft[]) =>
    watchesLive(agentNamed(state, name)) ? all.filter((draft) => reaches(draft, name)) : [],
  );
  const drafts = (): readonly Draft[] => visible(session.drafts.all);

  return {
    name,
    get messages(): readonly Message[] {
      const fresh = state.messages.slice(read).filter((message) => reaches(message, name));
      read = state.messages.length;
      if (fresh.length > 0) messages = messages.concat(fresh);
      return messages;
    },
    get drafts(): readonly Draft[] {
      return drafts();
    },
    get requests(): readonly OpenQuestion[] {
      return requests(session.view);
    },
    get meeting(): Meeting | undefined {
      return currentMeeting(state, name);
    },
    async send(text: string, options?: SendOptions): Promise<Message> {
      return messageWithId(state, await handle.submit((decision) => send(decision, name, text, options)));
    },
    on(type, listener): () => void {
      emitter ??= eventsFor(handle, name, drafts);
      return emitter.on(type, listener);
    },
  };
}

/** The room's events, less those that are not this person's to see. */
function eventsFor(handle: Handle, name: string, drafts: () => readonly Draft[]): Emitter {
  const emitter = new Emitter();
  const chunkers = new Map<string, Chunker>();
  const stream = (deltas: Delta[] = []): void => {
    for (const delta of deltas) emitter.emit("delta", delta);
  };
  handle.on("delta", ({ id }) => {
    const draft = drafts().find((candidate) => candidate.id === id);
    if (!draft) return;
    const chunker = chunkers.get(id) ?? new Chunker(agentNamed(handle.session.runner.state, name));
    chunkers.set(id, chunker);
    stream(chunker.push(draft));
  });
  handle.on("message", (message) => {
    if (!reaches(message, name)) return;
    stream(chunkers.get(message.id)?.flush());
    emitter.emit("message", message);
  });
  handle.on("change", () => {
    // A draft that is written again after a failure has the same id, and starts from nothing.
    for (const id of chunkers.keys()) if (!drafts().some((draft) => draft.id === id)) chunkers.delete(id);
    emitter.emit("change", undefined);
  });
  return emitter;
}

export function projection<Source, Item>(project: (source: Source) => Item[]): (source: Source) => readonly Item[] {
  let seen: Source | undefined;
  let items: Item[] = [];
  return (source) => {
    if (source !== seen) items = stable(items, project(source));
    seen = source;
    return items;
  };
}
