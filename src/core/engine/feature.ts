import type { Bindings, ResumeOptions } from "../api.js";
import type { Audience } from "../conversation/audience.js";
import type { Json } from "../json.js";
import type { Clock } from "../ports/clock.js";
import type { Scene } from "../ports/model.js";
import type { Arguments, Callee } from "../steps/calls.js";
import type { Invocation } from "../steps/evaluate.js";
import type { AgentTool } from "../turns/tool.js";
import type { Draft, Message, RoomState } from "../view.js";
import type { Decision } from "./decision.js";
import type { EventOf, Events, JournalEvent, State } from "./journal.js";
import type { Failure, Work, Works } from "./work.js";

/**
 * A feature owns its events, its slice of state and its decisions. It declares their types by adding to the
 * `Events`, `State` and `Works` interfaces, and is listed in `room-lineup.ts`: there is no central switch.
 */
export interface Feature {
  initial?(): Partial<State>;
  /**
   * Folds an event into the state, in place. It records and never interprets: no clock, randomness or I/O.
   * Events are shared, so it copies any part of one that it will change later.
   */
  apply?: { [Type in keyof Events]?: (state: State, event: EventOf<Type>) => void };
  /** Decides what follows from a new event. It does not run when a journal is read back. */
  react?: { [Type in keyof Events]?: (decision: Decision, event: EventOf<Type>) => void };
  /** Called when all that an input set off has run, and again after whatever this call sets off. */
  rest?(decision: Decision): void;
  work?: { [Kind in keyof Works]?: WorkKind<Work<Kind>> };
  /** Its part of `room.state`. It must give out nothing that `apply` later changes in place. */
  view?(state: State): Partial<RoomState>;
  /** The events that a fork made at this state begins with. */
  forked?(state: State): JournalEvent[];

  /** The tools that it offers an agent in this turn. */
  tools?(context: Context, turn: Work<"turn">): AgentTool[];
  /** Adds to, or trims, what an agent knows when `work` calls its model. */
  scene?(context: Context, work: Work, scene: Scene): void;
  /** Who hears a person who names no recipient and answers no question. The first feature to say decides. */
  route?(context: Context, from: string, text: string): Audience | undefined;
  /** Takes up a person's message that answers no question. The first feature to return true has it. */
  hear?(decision: Decision, message: Message): boolean;
  /** Resumes the room its own way. The first feature to return true has it. */
  resume?(decision: Decision, options: ResumeOptions): boolean;
  /** Begins a call that a step makes by name, as a child of `frame`. The first feature to return true has it. */
  invoke?(decision: Decision, frame: Work<"frame">, call: Invocation): boolean;
  /** Makes a call of a playbook its own way, as a child of `parent`. The first feature to return true has it. */
  divert?(decision: Decision, parent: Work, callee: Callee, given: Arguments, quiet: boolean): boolean;
}

export interface Context {
  readonly state: State;
  readonly features: readonly Feature[];
  readonly bindings: Bindings;
  readonly now: number;
}

/** How one kind of work behaves. A hook that throws fails the work, as `Decision.fail` does. */
export interface WorkKind<W = Work> {
  /**
   * Does what can be done now. Called when the work begins, when a child ends and when the room resumes, but never
   * while the room is stopped or, unless `parallel`, while a child is under way.
   */
  advance?(decision: Decision, work: W): void;
  parallel?: true;
  /** Records a child's result. Called even while the room is stopped. */
  receive?(decision: Decision, work: W, child: Work, result: Json): void;
  /** Takes over the failure of work below it, by returning true. It must then cancel the branch that failed. */
  rescue?(decision: Decision, work: W, failure: Failure): boolean;
  /** Lets a person pass over this work when it, or work below it, has failed. */
  skip?(decision: Decision, work: W): void;
  /** Called just before the work ends, whether it finished or was cancelled. */
  release?(decision: Decision, work: W): void;
  /** It waits to be told something from outside, so it makes the room `waiting`. */
  waits?: true;
  effect?: Effect<W>;
}

/** Work that reaches outside. It starts once it is stored and `due`, and again after a reload until it has settled. */
export interface Effect<W = Work> {
  /** Gives the decision that records the outcome. That is dropped if the work has ended meanwhile. */
  perform(work: W, context: EffectContext): Promise<Settlement<W>>;
  /** Replaces the default for a rejection, which is a bounded retry of a passing error, and then a failure. */
  rejected?(decision: Decision, work: W, error: unknown): void;
  /** It goes on while the room is stopped, does not make the room `running`, and its retries are not waited for. */
  background?: true;
  /** All it does is wait, so it makes the room `waiting` rather than `running`. */
  passive?: true;
  /** It may finish although aborted, as a tool may. Its outcome is then still recorded, and it never runs twice at once. */
  outlasts?: true;
}

export type Settlement<W = Work> = (decision: Decision, work: W) => void;

export interface EffectContext extends Context {
  readonly roomId: string;
  readonly signal: AbortSignal;
  readonly clock: Clock;
  /** Shows the text so far to its audience. It is not stored. */
  showDraft(draft: Draft): void;
  /** Stores something before going on, such as that a tool is about to run. */
  commit(decide: (decision: Decision) => void): Promise<void>;
}

export function kindOf(features: readonly Feature[], work: Work): WorkKind {
  // The table pairs each kind with its own type of work, which the checker cannot follow through a look-up.
  for (const feature of features) if (feature.work?.[work.kind]) return feature.work[work.kind] as WorkKind;
  return {};
}
