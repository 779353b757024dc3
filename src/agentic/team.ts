/**
 * A team at work is a meeting and a `lead`: the work of the manager, whose children are the team's turns, its
 * questions to people, and the leads of temporary managers.
 */
import { notify } from "../core/conversation/messages.js";
import { presentHumans } from "../core/conversation/people.js";
import type { Decision } from "../core/engine/decision.js";
import type { State } from "../core/engine/journal.js";
import { allWork, childrenOf, findWork, isKind, lineage, nearest, type Work } from "../core/engine/work.js";
import { RoomError } from "../core/errors.js";
import { namesOf } from "../core/names.js";
import { agentNamed, isHuman } from "../core/session.js";
import type { Stop } from "../core/view.js";
import type { GoalSettings, Mode } from "./api.js";

export type Trouble = "silent" | "circling" | "stalled";

declare module "../core/engine/work.js" {
  interface Works {
    lead: {
      agent: string;
      meeting: string;
      /** What a temporary manager leads. */
      subtask?: string;
      /** Those who were mentioned and have not begun. */
      queue?: string[];
      /** Something has happened that the leader must see before anyone else begins. */
      recalled?: true;
      /** The manager has declared the goal complete. */
      completing?: true;
      /** How many turns in a row brought nothing new. */
      stale?: number;
      /** What the leader is told in its next turn. */
      nudge?: Trouble;
      /** The turn after which it was last nudged for going in circles. */
      nudgedAt?: number;
    };
  }
}

declare module "../core/engine/journal.js" {
  interface State {
    mode: Mode;
    /** Replaced, never changed in place. */
    goal: (GoalSettings & { complete: boolean; approved: readonly string[] }) | undefined;
    /** The goal was completed, and nobody has reopened it or changed the mode since. */
    ending: boolean;
  }
}

export type Lead = Work<"lead">;
export type Turn = Work<"turn">;

export function goalOf(state: State): NonNullable<State["goal"]> {
  if (!state.goal) throw new RoomError("no-goal", "This room has no goal. Give it one with `pursue`.");
  return state.goal;
}

export function rootLead(state: State): Lead | undefined {
  return allWork(state, "lead")[0];
}

export function leadersOf(state: State): string[] {
  return allWork(state, "lead").map(({ agent }) => agent);
}

export function leadOf(state: State, work: Work | undefined): Lead | undefined {
  return findWork(state, "lead", work?.parent);
}

export function turnsUnderWay(state: State): Turn[] {
  return allWork(state, "turn").filter((turn) => leadOf(state, turn));
}

/** The team's turn that some work is part of, however deeply it is nested. */
export function teamTurnAbove(state: State, id: string): Turn | undefined {
  const work = state.work.get(id);
  return (work ? lineage(state, work) : [])
    .filter((above) => isKind(above, "turn"))
    .find((turn) => leadOf(state, turn));
}

export function waitsOnPerson(state: State): boolean {
  const waits = ({ kind }: Work): boolean => kind === "question" || kind === "checkpoint";
  return allWork(state, "lead").some((lead) => childrenOf(state, lead).some(waits));
}

/** The team's own questions, and those of work nested in its turns, such as a tool's approval. */
export function askedOfPeople(state: State): Work<"question">[] {
  return allWork(state, "question").filter((question) => needsPerson(state, question));
}

export function needsPerson(state: State, question: Work<"question">): boolean {
  return isHuman(agentNamed(state, question.to)) && nearest(state, question, "lead") !== undefined;
}

/** Playbooks, delegated tasks and replies, which ending the room would leave hanging. */
export function hasOtherWork(state: State): boolean {
  return ["frame", "delegation", "turn"].some((kind) => state.workByKind.get(kind)?.size);
}

export function recall(decision: Decision, lead: Lead): void {
  if (!lead.recalled) decision.update(lead, { recalled: true, completing: null });
  decision.wake(lead);
}

/** A system message: people see it, and agents do not. */
export function announce(decision: Decision, text: string): void {
  notify(decision, namesOf(presentHumans(decision.state)), text);
}

export function halt(decision: Decision, reason: Stop["reason"], message: string): void {
  if (!decision.state.stop) decision.emit({ type: "session.stopped", stop: { reason, message } });
}
