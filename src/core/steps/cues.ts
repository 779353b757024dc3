/**
 * A trigger interrupts its agent as a call would: the agent's other work is held until the playbook returns.
 * Triggers in words cost one choice among all of them for each message, and nothing for a step.
 */
import { currentMeeting } from "../conversation/meetings.js";
import { post } from "../conversation/messages.js";
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork, childrenOf, isHeld, type Work, type Works } from "../engine/work.js";
import { asText, isObject, type Json } from "../json.js";
import { agentNamed, isPerson, warnOnce } from "../session.js";
import type { Message } from "../view.js";
import { MAX_HOPS } from "./answers.js";
import { type Callee, callPlaybook, findPlaybook } from "./calls.js";
import { letterOf, take } from "./mail.js";
import { noteResult } from "./result-notes.js";
import { triggersOf } from "./start.js";
import { setIn } from "./variables.js";

declare module "../engine/work.js" {
  interface Works {
    /** Until `playbook` is chosen, `agent` is who heard the message; after that, whose playbook it is. */
    cue: { agent: string; hops: number; playbook?: string; messageId?: string; bound?: true };
  }
}

type Cue = Work<"cue">;

export const NONE = { name: "none", description: "None of these." };

export const cues: Feature = {
  hear: (decision: Decision, message: Message): boolean => consider(decision, message),
  react: {
    "message.posted"(decision, { id, from, replyTo, system }): void {
      const message = decision.state.messageById.get(id);
      // A person's remark comes by way of `hear`.
      const remark = !replyTo && isPerson(decision.state, from);
      if (message && !system && !remark) consider(decision, message);
    },
  },
  work: {
    cue: {
      advance: advanceCue,
      receive(decision, cue, child, result): void {
        if (child.kind === "choose") takeChoice(decision, cue, result);
        else if (child.kind === "frame") conclude(decision, cue, result);
        else if (isObject(result)) {
          const { id } = agentNamed(decision.state, cue.agent);
          for (const [name, value] of Object.entries(result)) setIn(decision, id, name, value);
        }
      },
      rescue(decision, cue, failure): boolean {
        const [child] = childrenOf(decision.state, cue);
        if (failure.code !== "bad-reply" || child?.kind !== "choose") return false;
        warnOnce(decision, `The model could not tell whether a trigger of ${cue.agent} applies, so none ran.`);
        decision.finish(child);
        return true;
      },
      skip: (decision, cue): void => decision.cancel(cue),
      release(decision, cue): void {
        for (const work of decision.state.work.values()) if (work.heldBy === cue.id) decision.wake(work);
      },
    },
  },
};

export function interruptWith(decision: Decision, fields: Works["cue"]): void {
  hold(decision, decision.begin("cue", fields));
}

export function isRunning(state: State, { agent, playbook }: Callee): boolean {
  const underWay = [...allWork(state, "frame"), ...allWork(state, "cue")];
  return underWay.some((work) => work.agent === agent.name && work.playbook === playbook.name);
}

function hold(decision: Decision, cue: Cue): void {
  const { state } = decision;
  for (const kind of ["frame", "turn", "inquiry", "listen"] as const) {
    for (const work of allWork(state, kind)) {
      if (work.agent === cue.agent && !isHeld(state, work)) decision.update(work, { heldBy: cue.id });
    }
  }
}

/** The triggers of those who heard the message, the public ones of others, and all those of agents on standby. */
function candidates(state: State, message: Message): (Callee & { text: string })[] {
  const all = triggersOf(state.agents, "judged");
  const source = all.length > 0 && state.agents.find(({ name }) => name === message.from)?.type;
  return all
    .filter(({ agent, playbook, trigger }) => {
      if (agent.name === message.from || (trigger.source ?? source) !== source) return false;
      if (playbook.meeting && message.meeting) return false;
      const open = playbook.metadata.public === true || agent.metadata.startup_mode === "standby";
      return (
        (message.to.includes(agent.name) || (open && source === "Human")) && !isRunning(state, { agent, playbook })
      );
    })
    .map(({ agent, playbook, trigger }) => ({ agent, playbook, text: trigger.text }));
}

function consider(decision: Decision, message: Message): boolean {
  const { state, bindings } = decision;
  const owners = bindings.model && !message.interrupted ? candidates(state, message).map(({ agent }) => agent) : [];
  if (owners.length === 0) return false;
  const agent = [...owners, ...state.agents].find(({ name, type }) => type === "AI" && message.to.includes(name))?.name;
  const letter = agent && letterOf(state, agent, message);
  if (!agent || !letter || letter.hops >= MAX_HOPS) return false;
  // Agents in a meeting can talk faster than a model can choose, and the choice under way will do for them.
  const choosing = allWork(state, "cue").some((cue) => cue.agent === agent && cue.playbook === undefined);
  if (choosing && message.meeting && !isPerson(state, message.from)) return false;
  interruptWith(decision, { agent, hops: letter.hops, messageId: message.id });
  return true;
}

function advanceCue(decision: Decision, cue: Cue): void {
  const { state } = decision;
  const { agent } = cue;
  const message = state.messageById.get(cue.messageId ?? "");
  const callee = findPlaybook([agentNamed(state, agent)], cue.playbook ?? "");
  if (cue.playbook === undefined || !callee) {
    const texts = new Map<string, string[]>();
    for (const { playbook, text } of message ? candidates(state, message) : []) {
      texts.set(playbook.name, [...(texts.get(playbook.name) ?? []), text]);
    }
    const options = [...texts].map(([name, causes]) => ({ name, description: causes.join("; ") }));
    const question = `Which of these does the last message from ${message?.from} call for?`;
    decision.begin("choose", { agent, question, options: [...options, NONE] }, cue);
  } else if (message && callee.playbook.params.length > 0 && !cue.bound) {
    decision.update(cue, { bound: true });
    const question = callee.playbook.triggers.map(({ text }) => text).join("; ");
    decision.begin("extract", { agent, question, reply: message.text, names: callee.playbook.params }, cue);
  } else {
    // Parameters are the agent's own variables here, so that a value which the playbook corrects stays corrected.
    const meeting = message ? message.meeting : currentMeeting(state, agent)?.id;
    callPlaybook(decision, callee, { partial: true, meeting }, cue);
  }
}

function takeChoice(decision: Decision, cue: Cue, choice: Json): void {
  const message = decision.state.messageById.get(cue.messageId ?? "");
  const chosen = message && candidates(decision.state, message).find(({ playbook }) => playbook.name === choice);
  if (!chosen) {
    conclude(decision, cue, null);
    return;
  }
  decision.update(cue, { agent: chosen.agent.name, playbook: chosen.playbook.name });
  hold(decision, cue);
}

/** What the playbook returns goes to the agent that asked, or else into a note. What no playbook dealt with is passed on. */
function conclude(decision: Decision, cue: Cue, result: Json): void {
  const { state, features } = decision;
  const { agent, playbook } = cue;
  const message = state.messageById.get(cue.messageId ?? "");
  const owed = state.inboxes.get(agent)?.owed.filter((letter) => letter.message === message) ?? [];
  const awaited = allWork(state, "listen").some((listen) => listen.agent === agent);
  if (playbook && !awaited) take(decision, agent, owed);
  if (message && owed.length > 0 && result !== null) {
    const { from, meeting } = message;
    post(decision, agent, meeting ? { meeting, addressees: [from] } : { to: [from] }, asText(result));
  } else if (playbook) {
    for (const hearer of new Set([agent, ...(message?.to ?? [])])) {
      if (!isPerson(state, hearer) && (hearer === agent || !message?.meeting))
        noteResult(decision, hearer, playbook, result);
    }
  }
  decision.finish(cue);
  if (message && !message.replyTo && isPerson(state, message.from) && (!playbook || result !== null)) {
    features.slice(features.indexOf(cues) + 1).some((feature) => feature.hear?.(decision, message));
  }
}
