/** What each AI agent has heard and not yet dealt with, so that a message sent before a wait begins is not missed. */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork, findWork, type Work } from "../engine/work.js";
import { isPerson } from "../session.js";
import type { Message } from "../view.js";

interface Letter {
  message: Message;
  /** Its place among all messages. */
  index: number;
  /** How many answers to answers led to it. */
  hops: number;
}

/**
 * `owed`: another agent addressed it, and it answers once idle. `overheard`: said in a meeting.
 * `passing`: an answer, or a person's remark, which a wait takes only until the agent next speaks.
 */
type Inbox = Record<"owed" | "overheard" | "passing", Letter[]>;

declare module "../engine/journal.js" {
  interface Events {
    "mail.taken": { agent: string; ids: string[] };
  }
  interface State {
    inboxes: Map<string, Inbox>;
  }
}

export const mail: Feature = {
  initial: (): Partial<State> => ({ inboxes: new Map() }),
  apply: {
    "message.posted"(state, { id }): void {
      const message = state.messageById.get(id);
      if (message && !message.system) deliver(state, message);
    },
    "mail.taken"(state, { agent, ids }): void {
      const taken = new Set(ids);
      discard(state.inboxes.get(agent), ({ id }) => taken.has(id));
    },
    "meeting.closed"(state, { id }): void {
      for (const inbox of state.inboxes.values()) discard(inbox, ({ meeting }) => meeting === id);
    },
  },
};

function deliver(state: State, message: Message): void {
  const { from, to, meeting, replyTo, addressees = meeting ? [] : to } = message;
  state.inboxes.get(from)?.passing.splice(0);
  const human = isPerson(state, from);
  const [errand] = errandsOf(state, from);
  // Agents that a manager leads take their turns from the manager.
  if (!human && !errand) return;
  const letter = { message, index: state.messages.length - 1, hops: errand && "hops" in errand ? errand.hops + 1 : 0 };
  const askers = human
    ? [findWork(state, "question", replyTo)?.from]
    : allWork(state, "listen").map(({ parent }) => askerOf(findWork(state, "question", parent), from));

  for (const { name, type } of state.agents) {
    if (type !== "AI" || !to.includes(name)) continue;
    const inbox = state.inboxes.get(name) ?? { owed: [], overheard: [], passing: [] };
    state.inboxes.set(name, inbox);
    if (askers.includes(name) || (human && !meeting)) inbox.passing.push(letter);
    else (!human && addressees.includes(name) ? inbox.owed : inbox.overheard).push(letter);
  }
}

function askerOf(question: Work<"question"> | undefined, speaker: string): string | undefined {
  return question?.to === speaker ? question.from : undefined;
}

function discard(inbox: Inbox | undefined, isGone: (message: Message) => boolean): void {
  if (!inbox) return;
  for (const tray of ["owed", "overheard", "passing"] as const) {
    inbox[tray] = inbox[tray].filter(({ message }) => !isGone(message));
  }
}

/** The playbooks that an agent runs and the messages that it is dealing with, the latter first. */
export function errandsOf(state: State, name: string): Work<"answer" | "cue" | "frame">[] {
  const all = [...allWork(state, "answer"), ...allWork(state, "cue"), ...allWork(state, "frame")];
  return all.filter(({ agent }) => agent === name);
}

export function lettersFor(state: State, agent: string): Letter[] {
  return Object.values<Letter[]>(state.inboxes.get(agent) ?? {})
    .flat()
    .sort((a, b) => a.index - b.index);
}

/** Looks from the newest, so that a long meeting does not slow it. */
export function letterOf(state: State, agent: string, message: Message): Letter | undefined {
  const trays = Object.values<Letter[]>(state.inboxes.get(agent) ?? {});
  const index = state.messages.lastIndexOf(message);
  return trays
    .map((tray) => tray.findLast((letter) => letter.index <= index))
    .find((letter) => letter?.index === index);
}

export function take(decision: Decision, agent: string, letters: readonly Letter[]): void {
  if (letters.length > 0) decision.emit({ type: "mail.taken", agent, ids: letters.map(({ message }) => message.id) });
}
