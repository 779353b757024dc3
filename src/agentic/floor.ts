/**
 * Who has the floor.
 *
 * 1. Those who are mentioned take their turns together, up to the goal's concurrency. Nobody has two at once.
 * 2. When nobody is left, the leader gets one turn, with all their answers.
 * 3. No turn begins while the room is stopped, a person is needed, or it would pass the limit.
 */
import { openQuestion } from "../core/conversation/questions.js";
import type { Decision } from "../core/engine/decision.js";
import type { WorkKind } from "../core/engine/feature.js";
import { allWork, childrenOf, hasChildren, type Work } from "../core/engine/work.js";
import { isObject, type Json } from "../core/json.js";
import { agentNamed } from "../core/session.js";
import { beginTurn, hasFailed, hasGivenUp, resultOfTurn } from "../core/turns/turn.js";
import { saveDeliverable } from "./deliverables.js";
import { enforceBudget } from "./ledger.js";
import { reportProgress, seekFinalApproval } from "./people.js";
import { checklistIn } from "./progress.js";
import { declaresCompletion, handoffsIn, pickedBy } from "./reading.js";
import { breakCircle, escalate, watchForCircles } from "./stuck.js";
import {
  announce,
  askedOfPeople,
  goalOf,
  halt,
  hasOtherWork,
  type Lead,
  leadersOf,
  leadOf,
  recall,
  type Turn,
  turnsUnderWay,
  waitsOnPerson,
} from "./team.js";

export const leading: WorkKind<Lead> = {
  parallel: true,
  advance: (decision, lead): void => giveFloor(decision, lead, []),
  receive(decision: Decision, lead: Lead, child: Work, result: Json): void {
    if (child.kind === "turn") {
      takeTurn(decision, lead, child, result);
    } else if (child.kind === "checkpoint" && result === true) {
      if (lead.completing) completeGoal(decision, lead, !child.subtask && child.checkpoints.length === 0);
    } else if (child.kind !== "lead") {
      // What was handed out on the strength of a checkpoint goes with it.
      if (child.kind === "checkpoint") decision.update(lead, { queue: null });
      recall(decision, lead);
    }
    wakeLeads(decision);
  },
  rescue(decision, lead, { code }): boolean {
    const { state } = decision;
    const looping = turnsUnderWay(state).find((turn) => turn.parent === lead.id && hasGivenUp(state, turn));
    if (code !== "stuck" || !looping) return false;
    decision.cancel(looping);
    const text = `${looping.agent} kept calling tools without finishing, so that turn was ended.`;
    decision.emit({ type: "note.written", from: lead.agent, text });
    breakCircle(decision, lead);
    wakeLeads(decision);
    return true;
  },
  skip(decision, lead): void {
    for (const child of childrenOf(decision.state, lead)) if (child.kind === "turn") decision.cancel(child);
  },
  release(decision, { parent, meeting }): void {
    if (!parent) decision.emit({ type: "meeting.closed", id: meeting });
  },
};

/** They share the limits, so any of them may have been waiting for a turn to end. */
function wakeLeads(decision: Decision): void {
  for (const lead of allWork(decision.state, "lead")) decision.wake(lead);
}

/** Begins what it can of the turns that are owed, and stores only the rest. */
export function giveFloor(decision: Decision, lead: Lead, mentioned: readonly string[]): void {
  const { state } = decision;
  if (state.mode === "manual") {
    if (turnsUnderWay(state).length === 0) decision.cancel(lead);
    return;
  }
  if (lead.completing) return completeGoal(decision, lead, false);
  enforceBudget(decision);
  const leaders = leadersOf(state);
  let queue = [...new Set([...(lead.queue ?? []), ...mentioned])].filter((agent) => !leaders.includes(agent));
  if (queue.length > 0 && !lead.recalled) {
    // A leader that was recalled may change what it had handed out, so those turns wait for its answer.
    const deciding = turnsUnderWay(state).some(({ agent }) => agent === lead.agent);
    queue = queue.filter((agent) => (deciding && !mentioned.includes(agent)) || !tryTurn(decision, lead, agent));
  } else if (!hasChildren(state, lead) && tryTurn(decision, lead, lead.agent) && lead.recalled) {
    decision.update(lead, { recalled: null });
  }
  if (queue.join("\n") !== (lead.queue ?? []).join("\n"))
    decision.update(lead, { queue: queue.length > 0 ? queue : null });
}

function tryTurn(decision: Decision, lead: Lead, agent: string): boolean {
  const { state } = decision;
  const { maxTurns, concurrency } = goalOf(state);
  const busy = turnsUnderWay(state).map((turn) => turn.agent);
  // A temporary manager starts once it has heard the whole of its brief.
  const awaited = [agent, leadOf(state, lead)?.agent];
  if (state.stop || waitsOnPerson(state) || busy.length >= concurrency) return false;
  if (busy.some((name) => awaited.includes(name))) return false;
  if (state.turns.length >= maxTurns) {
    const message = `The team has reached turn ${maxTurns}, its last. Resume with a higher limit to go on.`;
    if (busy.length === 0) halt(decision, "turn-limit", message);
    return false;
  }
  beginTurn(decision, { agent, purpose: "task", instruction: "", audience: { meeting: lead.meeting } }, lead);
  return true;
}

function takeTurn(decision: Decision, lead: Lead, turn: Turn, result: Json): void {
  const { state } = decision;
  const { text: last, conclusion } = resultOfTurn(result);
  const rounds = turn.rounds ?? [];
  const texts = [...rounds.map((round) => round.text), conclusion === undefined ? last : ""].filter(Boolean);
  const text = texts.join("\n\n");
  const calls = rounds.flatMap((round) => round.calls.map(({ name }) => name));
  const leads = turn.agent === lead.agent;
  const manages = leads && !lead.parent;
  const { nudge } = lead;
  if (leads && nudge) decision.update(lead, { nudge: null });

  if (manages && !calls.includes("update_progress")) {
    for (const change of checklistIn(state, text)) reportProgress(decision, lead, change);
  }
  if (!calls.includes("create_deliverable")) keepDocument(decision, turn, last);
  const declared =
    leads &&
    ((isObject(conclusion) && conclusion.complete === true) || declaresCompletion(state, lastWords(turn, last)));
  // A manager that was recalled meanwhile has not heard the person yet.
  if (declared && manages && !lead.recalled) {
    decision.update(lead, { completing: true, queue: null });
    return completeGoal(decision, lead, false);
  }

  const { agents, people } = handoffsIn(state, turn.agent, text);
  const next = agents.length === 0 && leads ? pickedBy(state, text) : agents;
  // Words that go with a call which has put a question are not a second question.
  const asked = calls.length > 0 ? askedOfPeople(state).filter(({ from }) => from === turn.agent) : [];
  askMentioned(
    decision,
    lead,
    turn,
    people.filter((person) => !asked.some(({ to }) => to === person)),
  );
  const leaders = leadersOf(state);
  const idle = leads && !lead.queue && !lead.recalled && !hasChildren(state, lead);
  const handsOn = next.some((agent) => !leaders.includes(agent));
  if (lead.parent && idle && (declared || !handsOn)) return decision.finish(lead);

  if (idle && !handsOn && calls.length === 0) {
    escalate(decision, lead, "silent", nudge === "silent");
  } else if (!waitsOnPerson(state)) {
    watchForCircles(decision, lead, turn, texts.length);
  }
  const circling = lead.recalled && (lead.nudge === "circling" || state.stop?.reason === "stuck");
  giveFloor(decision, lead, circling ? [] : next);
}

/** What was said before a call's result was known stands only if the call succeeded and nothing was said after it. */
function lastWords({ rounds = [] }: Turn, last: string): string {
  return last || (rounds.some((round) => round.calls.some(hasFailed)) ? "" : (rounds.at(-1)?.text ?? ""));
}

function askMentioned(decision: Decision, lead: Lead, { agent }: Turn, people: readonly string[]): void {
  const { state } = decision;
  for (const person of people) {
    const message = state.messages.findLast(
      ({ from, text, meeting }) =>
        from === agent && meeting === lead.meeting && handoffsIn(state, agent, text).people.includes(person),
    );
    if (message) openQuestion(decision, lead, message, person);
  }
}

/** A synthesizer that answers with a titled document has made a deliverable, tool or no tool. */
function keepDocument(decision: Decision, turn: Turn, text: string): void {
  const { state } = decision;
  if (agentNamed(state, turn.agent).metadata.role !== "synthesizer") return;
  const title = /^# +([\p{L}\p{N}].{0,150})\n+\s*\S/mu.exec(text);
  if (!title?.[1] || text.slice(0, title.index).includes("```")) return;
  const content = text.slice(title.index);
  const number = state.openTurns.get(turn.id)?.number ?? 0;
  saveDeliverable(decision, { name: title[1], type: "document", content, author: turn.agent, turn: number });
}

function completeGoal(decision: Decision, lead: Lead, approved: boolean): void {
  if (hasChildren(decision.state, lead) || seekFinalApproval(decision, lead, approved)) return;
  decision.finish(lead);
  decision.emit({ type: "goal.completed" });
  if (hasOtherWork(decision.state)) announce(decision, "The goal is complete. The room ends when its other work does.");
}
