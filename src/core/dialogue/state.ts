/** The events and the state of the dialogue: what agents ask, and what follows from a person's message. */

import type { Audience } from "../conversation/state.js";
import type { ContextOf, FeatureOf, TransactionOf } from "../engine/feature.js";
import type { FieldsOf, FinishedOf, Kind, KindsOf, StateOf, WorkOf } from "../engine/schema.js";
import type { Json, JsonObject } from "../json.js";
import type { Command } from "../ports/model.js";
import type { Schema as Base, Given, Work as StepWork, Visit } from "../steps/state.js";
import type { Field, Message } from "../view.js";

interface DialogueEvents {
  /** With no `messageId` nothing was said, and the room just waits. */
  "ask.put": { work: string; messageId?: string };
  "ask.replied": { work: string; by: string; reply: string };
  /** `assumed`: they did not give these, but let the question lapse. */
  "ask.filled": { work: string; by: string; values: JsonObject; assumed?: true };
  /** Someone else has answered in the first person's place, and it is they who are asked again. */
  "ask.redirected": { work: string; audience: Audience };
  /** The model that worded the question has left some people out. */
  "ask.narrowed": { work: string; audience: Audience };
  /** An agent has been asked as often as it may, and gets its tries back when the room resumes. */
  "ask.exhausted": { work: string };
  /** A correction is about to withdraw it. */
  "ask.set-aside": { work: string };

  /** What each of the question's options stands for, and how many tries in a row have brought nothing. */
  "question.offered": { question: string; choices: Task[]; tries: number };

  /** `ahead`: no step has asked for it yet. Null takes it back. */
  "value.given": { run: string; ahead?: true } & Given;

  /** One more message came before the others had been read. */
  "reading.joined": { work: string; messageId: string; question?: string };
  "reading.planned": { work: string; tasks: Task[] };

  "reply.owed": { work: string };
  "reply.begun": { work: string };
}

interface DialogueState {
  /** By question. */
  offers: Map<string, Offer>;
  /** By person: their questions with a time limit, until they answer or, after a lapse, next speak. */
  timed: Map<string, { id: string; fields: Field[] }[]>;
  /** By run, until it next asks something. */
  setAside: Map<string, SetAside>;
}

type Offer = { choices: Task[]; tries: number };

/** An ask as it stood when a correction withdrew it. `timers` are the times at which they were due. */
export interface SetAside {
  visit: Visit;
  ask: StepWork<"ask">;
  questions: { question: StepWork<"question">; timers: number[]; offer: Offer | undefined }[];
}

interface DialogueWork {
  /**
   * A person's messages, from their arrival until all that they call for is done. Their playbook is held meanwhile.
   * `question` was open when they came, and `closed` says that they have already answered it.
   */
  reading: Kind<Exchange & { messageIds: string[]; question?: string; closed?: true; tasks?: Task[] }>;
  /** One for each agent and audience, so that a burst of messages gets answers in order, not a chorus. */
  reply: Kind<{ agent: string; audience: Audience; owed?: true }>;
  /** With no model, answers the message `about` with a passage of a document. Gives whether it said anything. */
  lookup: Kind<{ agent: string; audience: Audience; about: string; isQuestion?: true }, boolean>;
  /** `person` speaks with `to`, and the agent is silent. */
  handoff: Kind<Exchange & { to: string }>;
}

/** An agent, the person whom it is dealing with, and who hears what it tells them. */
export interface Exchange {
  agent: string;
  person: string;
  audience: Audience;
}

export type SetCommand = Extract<Command, { do: "set" }>;

/** What is left to do about a message once its commands are checked, or what picking an option does. */
export type Task =
  | { do: "set"; name: string; value: Json }
  | { do: "start"; agent: string; playbook: string; sets: SetCommand[] }
  | { do: "cancel" | "handoff" | "reply" | "look up" }
  /** Puts their question again. `resumed`: another playbook came between. */
  | { do: "again"; resumed?: true }
  /** Asks which of these they mean. */
  | { do: "offer"; about: "reading" | "playbook" | "too-late" | "cancel" | "handoff"; choices: Task[] };

interface DialogueHooks {
  /** Takes up a person's message that answers no question. The first feature to return true has it. */
  hear?(tx: Transaction, message: Message): boolean;
  /** Whether a `lookup` for this agent could find anything. */
  hasDocuments?(context: Context, agent: string): boolean;
}

export interface Schema extends Base {
  events: Base["events"] & DialogueEvents;
  state: Base["state"] & DialogueState;
  work: Base["work"] & DialogueWork;
  hooks: Base["hooks"] & DialogueHooks;
}

export type State = StateOf<Schema>;
export type Work<K extends KindsOf<Schema> = KindsOf<Schema>> = WorkOf<Schema, K>;
export type Fields<K extends KindsOf<Schema>> = FieldsOf<Schema, K>;
export type Finished<K extends KindsOf<Schema> = KindsOf<Schema>> = FinishedOf<Schema, K>;
export type Feature = FeatureOf<Schema>;
export type Context = ContextOf<Schema>;
export type Transaction = TransactionOf<Schema>;
