import type { Price } from "./jobs/spending.js";
import type { Json, JsonObject } from "./json.js";
import type { Link } from "./link.js";
import type { Clock } from "./ports/clock.js";
import type { Model } from "./ports/model.js";
import type { Store } from "./ports/store.js";
import type { Agent, Program } from "./program.js";
import type { Delta, Draft, Meeting, Message, OpenQuestion, RoomState } from "./view.js";

/** What the application lends a room. None of it is stored: it is bound again at every open. */
export interface Bindings {
  model?: Model;
  /** The size of the model's context, to which older history is summarised. Default: the model's, else as refusals show. */
  contextTokens?: number;
  /** By model name, or as `default` for any other. */
  prices?: Record<string, Price>;
}

export interface RoomOptions extends Bindings {
  /** An id that is already in the store resumes. Default: a new random one. */
  id?: string;
  /** Needed only for a new session. */
  program?: Program;
  /** Default: a new `memoryStore()`. */
  store?: Store;
  /** Replaces what the file says of a human, key by key. */
  people?: Record<string, JsonObject>;
  clock?: Clock;
}

export type RoomEvents = {
  change: undefined;
  message: Message;
  delta: Delta;
};

export interface Subscribable {
  /** Gives a function that unsubscribes. A listener that throws or calls back in cannot disturb the room. */
  on<Type extends keyof RoomEvents>(type: Type, listener: (event: RoomEvents[Type]) => void): () => void;
}

export interface SendOptions {
  /** Makes it a direct message to these agents; `meeting` is the current meeting. */
  to?: string | readonly string[];
  /** The id of the open question that it answers. */
  replyTo?: string;
  /** A repeat with the same id gives the first outcome and sends nothing. */
  id?: string;
}

/** One person's view and voice. */
export interface Seat extends Subscribable {
  readonly name: string;
  readonly messages: readonly Message[];
  readonly drafts: readonly Draft[];
  readonly requests: readonly OpenQuestion[];
  readonly meeting: Meeting | undefined;
  /** With neither `to` nor `replyTo` it answers the oldest open question. Resolves once the message is stored. */
  send(text: string, options?: SendOptions): Promise<Message>;
}

export interface ResumeOptions {
  /** Said to the agents, as the person who was last spoken with, before they go on. */
  message?: string;
  /** Passes over the step that failed or got stuck. */
  skip?: boolean;
}

export interface Room extends Subscribable {
  readonly id: string;
  /** The program that the session was started with. */
  readonly program: Program;
  /** Whether the program given to `openRoom` differs from the stored one. */
  readonly programChanged: boolean;
  /** Everyone in the room, the default `User` included. */
  readonly agents: readonly Agent[];
  readonly state: RoomState;
  readonly drafts: readonly Draft[];
  /** Set when the room runs on another device. It then holds one person's view, and only their seat can act. */
  readonly link?: Link;
  /** Runs the start triggers, or the named playbook. Harmless once started. */
  start(playbook?: string, args?: Record<string, Json> | Json[]): Promise<void>;
  /** Throws a `RoomError` that lists the people when there is no such person. Default: the only human. */
  seat(name?: string): Seat;
  /** Resolves when no model call, tool call, retry or first delivery is pending. Never rejects. */
  settled(): Promise<void>;
  /** What is in flight finishes, and nothing new starts. */
  pause(): Promise<void>;
  /** Also cancels what is in flight. */
  stop(): Promise<void>;
  resume(options?: ResumeOptions): Promise<void>;
  close(): Promise<void>;
}
