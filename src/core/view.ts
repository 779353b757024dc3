import type { Spending } from "./jobs/spending.js";
import type { Json } from "./json.js";

export interface Message {
  readonly id: string;
  /** An agent's name, set by the runtime. The room's own notices come from `System`. */
  readonly from: string;
  /** The audience: the names of all who hear it, besides its author. */
  readonly to: readonly string[];
  readonly text: string;
  readonly at: number;
  /** The id of the meeting in which it was said. */
  readonly meeting?: string;
  /** Those of the audience to whom it is addressed, when that is not all of them. */
  readonly addressees?: readonly string[];
  /** The id of the question that it answers. */
  readonly replyTo?: string;
  /** A notice from the room itself. */
  readonly system?: true;
  /** Cut short by `stop()`. */
  readonly interrupted?: true;
}

/** A message that is still being written. It becomes the message with the same id. */
export type Draft = Pick<Message, "id" | "from" | "to" | "text" | "meeting">;

/** The next piece of a draft. */
export type Delta = Pick<Message, "id" | "from" | "text">;

/** A question that the room waits on. */
export interface OpenQuestion {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly question: string;
  /** Empty when the answer is free text. */
  readonly options: readonly string[];
  /** The id of the message that put the question. */
  readonly messageId?: string;
  /** What the person needs to know to decide. */
  readonly context?: string;
  /** When the room stops waiting. */
  readonly deadline?: number;
  /** Set when a tool waits for leave to run with exactly this input. Text never answers it. */
  readonly approval?: { readonly tool: string; readonly input: Json };
}

export interface Meeting {
  readonly id: string;
  /** The playbook's name. */
  readonly name: string;
  readonly host: string;
  readonly attendees: readonly string[];
}

export type Status = "idle" | "running" | "waiting" | "paused" | "failed" | "ended";

export type StopReason =
  "paused" | "interrupted" | "stuck" | "turn-limit" | "budget" | "error" | "ended" | "goal-complete";

export interface Stop {
  readonly reason: StopReason;
  /** The cause and the way to go on, for people to read. */
  readonly message: string;
  /** For an error, its `RoomError` code, such as `no-model`. */
  readonly code?: string;
  /** Whether `resume({ skip: true })` can pass over the step that caused it. */
  readonly skippable?: true;
}

/** Where a running playbook is. */
export interface Position {
  readonly agent: string;
  readonly playbook: string;
  readonly line: number;
}

/** The application's view of a session, unfiltered. It and its arrays keep their identity until they change. */
export interface RoomState {
  readonly status: Status;
  /** Set exactly when the status is `paused`, `failed` or `ended`. */
  readonly stop: Stop | undefined;
  readonly messages: readonly Message[];
  readonly requests: readonly OpenQuestion[];
  /** The meetings that are open. */
  readonly meetings: readonly Meeting[];
  /** Each agent's `$` variables, by the agent's name and then the variable's, without the `$`. */
  readonly variables: Readonly<Record<string, Readonly<Record<string, Json>>>>;
  readonly positions: readonly Position[];
  /** The agents for whom a model is at work. */
  readonly working: readonly string[];
  /** Model calls that failed and will be tried again. */
  readonly retries: readonly { readonly attempt: number; readonly at: number; readonly error: string }[];
  /** Things that the application should fix, each said once. */
  readonly warnings: readonly string[];
  readonly usage: Spending;
}
