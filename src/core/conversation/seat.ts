import type { RoomEvents, Seat, SendOptions } from "../api.js";
import type { Handle } from "../engine/handle.js";
import { stable } from "../engine/snapshot.js";
import type { Delta, Draft, Meeting, Message, OpenQuestion, RoomState } from "../view.js";
import { currentMeeting } from "./meetings.js";
import { messageWithId, reaches } from "./messages.js";
import { send } from "./send.js";

/** A seat before features add to it. */
export type BareSeat = Pick<Seat, "name" | "messages" | "drafts" | "requests" | "meeting" | "send" | "on">;

/** One person's projection of the session. Each array is made again only when its source has changed. */
export function createSeat(handle: Handle, name: string): BareSeat {
  const { session } = handle;
  const { state } = session.runner;
  let read = 0;
  let messages: readonly Message[] = [];
  const drafts = projection((all: readonly Draft[]) => all.filter((draft) => reaches(draft, name)));
  const requests = projection((view: RoomState) => view.requests.filter((request) => request.to === name));

  const concerns = (event: Message | Delta | undefined): boolean => {
    if (event === undefined) return true;
    const heard = "to" in event ? event : session.drafts.all.find(({ id }) => id === event.id);
    return heard !== undefined && reaches(heard, name);
  };

  return {
    name,
    get messages(): readonly Message[] {
      const fresh = state.messages.slice(read).filter((message) => reaches(message, name));
      read = state.messages.length;
      if (fresh.length > 0) messages = messages.concat(fresh);
      return messages;
    },
    get drafts(): readonly Draft[] {
      return drafts(session.drafts.all);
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
    on: <Type extends keyof RoomEvents>(type: Type, listener: (event: RoomEvents[Type]) => void): (() => void) =>
      handle.on(type, (event) => {
        if (concerns(event)) listener(event);
      }),
  };
}

function projection<Source, Item>(project: (source: Source) => Item[]): (source: Source) => readonly Item[] {
  let seen: Source | undefined;
  let items: Item[] = [];
  return (source) => {
    if (source !== seen) items = stable(items, project(source));
    seen = source;
    return items;
  };
}
