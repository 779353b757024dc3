import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { WorkBase } from "../engine/work.js";
import type { Message, RoomState } from "../view.js";
import { type Audience, listenersOf } from "./audience.js";

/** The author of the room's own notices, and of the application's questions. */
export const SYSTEM = "System";

/** Something that an agent wrote down for itself alone. */
export interface Note {
  from: string;
  text: string;
  note: true;
}

declare module "../engine/journal.js" {
  interface Events {
    /** In a meeting `to` is left out: it is whoever attends at that point of the journal. */
    "message.posted": Omit<Message, "to"> & { to?: readonly string[] };
    "note.written": { from: string; text: string };
  }
  interface State {
    messages: Message[];
    messageById: Map<string, Message>;
    /** Messages and notes together, in order. */
    transcript: (Message | Note)[];
    /** Whom each agent last exchanged a one-to-one message with. */
    partners: Map<string, string>;
  }
}

export const messages: Feature = {
  initial: (): Partial<State> => ({ messages: [], messageById: new Map(), transcript: [], partners: new Map() }),
  apply: {
    "message.posted"(state, { type: _, ...fields }): void {
      if (typeof fields.text !== "string") throw new TypeError("A message has no text");
      const message: Message = { ...fields, to: listenersOf(state, fields.from, fields) };
      state.messages.push(message);
      state.messageById.set(message.id, message);
      state.transcript.push(message);
      const [partner, ...others] = message.to;
      if (partner && others.length === 0 && !message.meeting && !message.system && partner !== SYSTEM) {
        state.partners.set(message.from, partner).set(partner, message.from);
      }
    },
    "note.written"(state, { from, text }): void {
      state.transcript.push({ from, text, note: true });
    },
  },
  view: (state: State): Partial<RoomState> => ({ messages: [...state.messages] }),
};

type Marks = Partial<Pick<Message, "id" | "replyTo" | "system" | "interrupted">>;

export function post(decision: Decision, from: string, audience: Audience, text: string, marks: Marks = {}): Message {
  const id = marks.id ?? decision.newId("message");
  const system = from === SYSTEM || undefined;
  decision.emit({ type: "message.posted", system, ...marks, id, from, ...audience, text, at: decision.now });
  return messageWithId(decision.state, id);
}

/** A notice from the room itself, which no model reads. */
export function notify(decision: Decision, to: readonly string[], text: string): Message {
  return post(decision, SYSTEM, { to }, text);
}

export function messageWithId(state: State, id: string): Message {
  const message = state.messageById.get(id);
  if (!message) throw new Error(`No message has the id ${id}`);
  return message;
}

/** The id of the message that a model call is writing, known before its first word. */
export function messageIdOf(call: WorkBase): string {
  return call.id.replace(/^\w+/, "message");
}

/** The one rule of privacy: seats, prompts and pushes all go through it. */
export function reaches(message: Pick<Message, "from" | "to">, name: string): boolean {
  return message.from === name || message.to.includes(name);
}
