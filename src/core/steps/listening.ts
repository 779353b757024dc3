/** An agent's wait for a message. It costs nothing until one comes. */
import { membersOf, tookAside } from "../conversation/meetings.js";
import { hasLeft } from "../conversation/people.js";
import { openQuestion } from "../conversation/questions.js";
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork, childrenOf, findWork, hasChildren, isKind, nearest, type Work, type Works } from "../engine/work.js";
import type { Json } from "../json.js";
import { namesOf } from "../names.js";
import { agentNamed, isPerson } from "../session.js";
import type { Message } from "../view.js";
import { type Frame, isDismissed, isGuest, moveTo, playbookOf } from "./frame.js";
import { lettersFor, take } from "./mail.js";
import { enclosingLoop, past } from "./pointer.js";

declare module "../engine/work.js" {
  interface Works {
    /** Its result is the messages, each as `{ sender, content }`; or with `after`, which takes none, their ids. */
    listen: {
      agent: string;
      /** Anyone, when left out. */
      from?: readonly string[];
      meeting?: string;
      /** Only messages from this index on count. */
      after?: number;
      /** It ends with no message once nobody has more to say, and so is never part of a deadlock. */
      soft?: boolean;
      /** It lets the meeting finish speaking first. */
      lull?: boolean;
      /** Whoever was asked has been made to answer. */
      nudged?: true;
    };
  }
}

export type Listen = Work<"listen">;

/** In a lively meeting the host gets the floor after this many messages. */
const LONGEST_RUN = 8;

export const listening: Feature = {
  react: {
    "message.posted"(decision): void {
      for (const listen of allWork(decision.state, "listen")) decision.wake(listen);
    },
    /** A playbook's question to an AI agent is a message like any other, which its own playbook may be waiting for. */
    "work.began"(decision, { work }): void {
      const { state } = decision;
      const question = findWork(state, "question", work.id);
      const frame = question && nearest(state, question, "frame");
      if (!question || !frame || agentNamed(state, question.to).type !== "AI") return;
      const after = question.silent ? undefined : state.messages.length;
      const soft = isKind(state.work.get(question.parent ?? ""), "call");
      const { id } = listen(decision, frame, { agent: question.from, from: [question.to], after, soft }, question);
      // Or the question would have the agent answer at once, whatever its playbook is about to say.
      decision.update(question, { heldBy: id });
    },
  },
  work: {
    listen: {
      parallel: true,
      advance(decision, listen): void {
        const { state } = decision;
        const enough = newsFor(state, listen).length > (listen.lull ? LONGEST_RUN : 0);
        if (enough) endListening(decision, listen);
        else if (isDismissed(state, listen)) dismiss(decision, listen);
        else if (!hasChildren(state, listen) && !isGuest(state, listen)) waitForPeople(decision, listen);
      },
    },
  },
};

export function listen(
  decision: Decision,
  frame: Frame,
  fields: Partial<Works["listen"]>,
  parent: Work = frame,
): Listen {
  return decision.begin("listen", { agent: frame.agent, meeting: frame.meeting, ...fields }, parent);
}

export function newsFor(state: State, { agent, from, after }: Listen): Message[] {
  const heard =
    after === undefined
      ? lettersFor(state, agent).map(({ message }) => message)
      : state.messages.slice(after).filter(({ to, system }) => !system && to.includes(agent));
  return heard.filter((message) => !from || from.includes(message.from));
}

export function endListening(decision: Decision, listen: Listen): void {
  const { state } = decision;
  const news = newsFor(state, listen);
  const question = findWork(state, "question", listen.parent);
  if (question || listen.after === undefined) {
    // An answer stays for a `Wait` that follows the question.
    const unread = listen.after === undefined ? lettersFor(state, listen.agent) : state.inboxes.get(listen.agent)?.owed;
    take(decision, listen.agent, unread?.filter(({ message }) => listen.from?.includes(message.from) ?? true) ?? []);
  }
  if (question) decision.finish(question, news.map(({ text }) => text).join("\n") || "(No answer.)");
  else decision.finish(listen, news.map(listen.after === undefined ? asReceived : ({ id }): Json => id));
}

function asReceived({ from, text }: Message): Json {
  return { sender: from, content: text };
}

/** A guest's loop that waits in vain would go round for ever, so it is left. */
function dismiss(decision: Decision, listen: Listen): void {
  const { state } = decision;
  const frame = nearest(state, listen, "frame");
  const loop = frame && enclosingLoop(playbookOf(state, frame), frame.path);
  if (!frame || !loop) {
    endListening(decision, listen);
    return;
  }
  for (const child of childrenOf(state, frame)) decision.cancel(child);
  moveTo(decision, frame, past(playbookOf(state, frame), loop));
}

/** So that the people who could speak see that the room waits for them. */
function waitForPeople(decision: Decision, listen: Listen): void {
  const { state } = decision;
  const { agent: from, meeting } = listen;
  const around = state.meetings.get(meeting ?? "");
  if (newsFor(state, listen).length > 0) return;
  for (const to of listen.from ?? (around ? membersOf(around) : namesOf(state.agents))) {
    const aloud = around && membersOf(around).includes(to) && !(listen.from && tookAside(state, meeting, from, to));
    if (isPerson(state, to) && !hasLeft(state, to)) {
      openQuestion(decision, listen, { from, meeting: aloud ? meeting : undefined }, to, {
        silent: true,
        shared: true,
      });
    }
  }
}
