/** A goal's life: set, guided, set aside, resumed, completed and reopened. */
import type { ResumeOptions } from "../core/api.js";
import type { Audience } from "../core/conversation/audience.js";
import { mentionsIn } from "../core/conversation/mentions.js";
import { presentHumans } from "../core/conversation/people.js";
import { send } from "../core/conversation/send.js";
import type { Decision } from "../core/engine/decision.js";
import type { Context, Feature } from "../core/engine/feature.js";
import type { State } from "../core/engine/journal.js";
import { allWork } from "../core/engine/work.js";
import { invalidOption, RoomError } from "../core/errors.js";
import { namesOf } from "../core/names.js";
import { hasEnded, once, resume } from "../core/session.js";
import type { Message, RoomState } from "../core/view.js";
import type { Goal, GoalSettings, Mode, PursueOptions } from "./api.js";
import { brief } from "./briefing.js";
import { giveFloor, leading } from "./floor.js";
import { handoffsIn } from "./reading.js";
import { budgetOf, personNamed, settingsOf, wholeNumber } from "./settings.js";
import { announce, askedOfPeople, goalOf, hasOtherWork, type Lead, recall, rootLead } from "./team.js";
import { teamTools } from "./tools.js";

declare module "../core/engine/journal.js" {
  interface Events {
    "goal.set": { goal: GoalSettings; at: number };
    "goal.extended": Pick<GoalSettings, "maxTurns" | "budget">;
    "goal.completed": object;
    "goal.reopened": object;
    "mode.set": { mode: Mode };
  }
}

export const goals: Feature = {
  initial: (): Partial<State> => ({ mode: "manual", ending: false }),
  apply: {
    "session.created"(state, { program }): void {
      state.mode = program.metadata.mode === "agentic" ? "agentic" : "manual";
    },
    "goal.set"(state, { goal }): void {
      state.mode = "agentic";
      state.goal = { ...goal, complete: false, approved: [] };
      state.ending = false;
    },
    "goal.extended"(state, { maxTurns, budget }): void {
      state.goal = { ...goalOf(state), maxTurns, budget };
    },
    "goal.completed"(state): void {
      state.goal = { ...goalOf(state), complete: true };
      state.ending = true;
    },
    "goal.reopened"(state): void {
      state.goal = { ...goalOf(state), complete: false, approved: [] };
      state.ending = false;
    },
    "mode.set"(state, { mode }): void {
      state.mode = mode;
      state.ending = false;
    },
  },
  react: {
    "session.started"(decision): void {
      const { mode, goal, program } = decision.state;
      if (mode === "agentic" && !goal && program.metadata.goal) pursue(decision, {});
    },
    "person.joined"(decision, { name }): void {
      const meeting = decision.state.meetings.get(rootLead(decision.state)?.meeting ?? "");
      if (meeting && !meeting.attendees.includes(name)) decision.emit({ type: "meeting.joined", id: meeting.id, name });
    },
    "session.stopped"(decision, { stop }): void {
      if (rootLead(decision.state) || stop.reason === "goal-complete") announce(decision, stop.message);
    },
  },
  rest(decision: Decision): void {
    const { state } = decision;
    if (!state.ending || hasEnded(state) || hasOtherWork(state)) return;
    const message = "The goal is complete. Resume with a message to reopen it.";
    decision.emit({ type: "session.stopped", stop: { reason: "goal-complete", message } });
  },
  work: { lead: leading },
  tools: teamTools,
  scene: brief,
  route: ({ state }: Context, from: string, text: string): Audience | undefined =>
    setsGoal(state, text) ? { to: namesOf(state.agents).filter((name) => name !== from) } : undefined,
  hear,
  resume: resumeGoal,
  view: (state: State): Partial<RoomState> => ({ mode: state.mode, goal: viewOf(state) }),
};

export function pursue(decision: Decision, options: PursueOptions): void {
  const { state } = decision;
  if (typeof options !== "object" || options === null) throw invalidOption("Call it as `pursue({ goal })`.");
  once(decision, options.id === undefined ? undefined : `pursue:${options.id}`, () => {
    const goal = settingsOf(decision, options);
    const lead = rootLead(state);
    const running = lead && !state.stop && state.mode === "agentic";
    // Page code runs again at every reload, so only a new id starts the same goal afresh.
    if (goal.text === state.goal?.text && (running || options.id === undefined)) return "";
    if (running) throw new RoomError("busy", `The team is still pursuing "${state.goal?.text}". Stop it first.`);
    if (lead) decision.cancel(lead);
    decision.emit({ type: "goal.set", goal, at: decision.now });
    resume(decision);
    convene(decision);
    announce(decision, `Goal: ${goal.text}`);
    return "";
  });
}

/** Has the team at work on its goal again, whether that was complete or set aside. */
export function convene(decision: Decision): Lead {
  const { state } = decision;
  const { manager, team, complete } = goalOf(state);
  if (state.mode !== "agentic") decision.emit({ type: "mode.set", mode: "agentic" });
  if (complete) decision.emit({ type: "goal.reopened" });
  if (state.stop?.reason === "goal-complete") resume(decision);
  const lead = rootLead(state);
  if (lead) return lead;
  const id = decision.newId("team");
  const attendees = [...team, ...namesOf(presentHumans(state))];
  decision.emit({ type: "meeting.opened", meeting: { id, name: "Team", host: manager, attendees } });
  return decision.begin("lead", { agent: manager, meeting: id });
}

export function setMode(decision: Decision, mode: Mode): void {
  const { state } = decision;
  if (mode !== "manual" && mode !== "agentic") throw invalidOption('The mode must be "manual" or "agentic".');
  if (mode === state.mode) return;
  decision.emit({ type: "mode.set", mode });
  if (mode === "agentic") {
    if (state.goal && !state.goal.complete) decision.wake(convene(decision));
  } else if (state.goal) {
    // What stopped the team should not keep its members from answering people. Turns in flight may finish.
    const lead = rootLead(state);
    if (lead && state.stop) decision.cancel(lead);
    else if (lead) decision.wake(lead);
    resume(decision);
  }
}

/** `room.resume`, where there is a goal to go on with. False where there is none. */
function resumeGoal(decision: Decision, { message, maxTurns, budget, skip }: ResumeOptions): boolean {
  const { state } = decision;
  const { goal } = state;
  if (!goal) return false;
  if (maxTurns !== undefined || budget !== undefined) {
    decision.emit({
      type: "goal.extended",
      maxTurns: maxTurns === undefined ? goal.maxTurns : wholeNumber("maxTurns", maxTurns, state.turns.length + 1),
      budget: { ...goal.budget, ...budgetOf(decision, budget ?? {}, [goal.manager, ...goal.team]) },
    });
  }
  if (state.ending && message !== undefined) convene(decision);
  if (state.stop?.reason === "goal-complete") return true;
  if (!rootLead(state) || state.mode === "manual") return false;
  resume(decision, skip);
  const asked = askedOfPeople(state).find(({ approval }) => !approval);
  if (message !== undefined) send(decision, asked?.to ?? personNamed(state, undefined), message);
  return true;
}

function setsGoal(state: State, text: string): boolean {
  const free =
    state.mode === "agentic" && !state.ending && !rootLead(state) && state.agents.some(({ type }) => type === "AI");
  return free && mentionsIn(text, state.agents, "@").length === 0;
}

/** What a person tells the team goes to those whom it mentions, or else to the manager. */
function hear(decision: Decision, message: Message): boolean {
  const { state } = decision;
  const { from, text, to, meeting, addressees = [] } = message;
  if (setsGoal(state, text) && !meeting && to.length === state.agents.length - 1) {
    pursue(decision, { goal: text, by: from, id: message.id });
    return true;
  }
  const lead = rootLead(state);
  if (!lead || meeting !== lead.meeting || state.mode === "manual") return false;
  const { agents, people } = handoffsIn(state, from, text);
  const named = [...agents, ...addressees];
  const members = named.filter((name) => goalOf(state).team.includes(name));
  if (lead.completing && members.length > 0) decision.update(lead, { completing: null });
  if (named.includes(lead.agent) || named.length + people.length === 0) recall(decision, lead);
  if (state.stop?.reason === "stuck") resume(decision);
  giveFloor(decision, lead, members);
  return true;
}

function viewOf(state: State): Goal | undefined {
  if (!state.goal) return undefined;
  const { complete, ...goal } = state.goal;
  const active = state.stop?.reason ?? (askedOfPeople(state).length > 0 ? "person-needed" : "working");
  return {
    ...goal,
    status: complete ? "goal-complete" : state.mode === "manual" ? "set-aside" : active,
    turns: state.turns.length,
    leads: allWork(state, "lead").flatMap(({ agent, subtask }) => (subtask ? [{ agent, subtask }] : [])),
  };
}
