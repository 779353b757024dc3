/** A question is a wait for one agent's answer, stored as data. Its result is the text of that answer. */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork, type Work, type WorkBase, type Works } from "../engine/work.js";
import { nameKey } from "../names.js";
import { agentNamed, isHuman } from "../session.js";
import { beginTurn, resultOfTurn } from "../turns/turn.js";
import type { Message, OpenQuestion, RoomState } from "../view.js";
import type { Audience } from "./audience.js";

declare module "../engine/work.js" {
  interface Works {
    question: Pick<OpenQuestion, "from" | "to" | "messageId" | "context" | "approval"> & {
      options?: readonly string[];
      /** The meeting in which it was put, and in which it is answered. */
      meeting?: string;
      /** Nothing was asked: the room just waits for them to speak. */
      silent?: true;
    };
  }
}

export const questions: Feature = {
  work: {
    question: {
      advance(decision, question): void {
        if (isHuman(agentNamed(decision.state, question.to))) return;
        const audience = audienceOfAnswer(decision.state, question);
        beginTurn(decision, { agent: question.to, purpose: "reply", instruction: "", audience }, question);
      },
      receive(decision, question, child, result): void {
        if (child.kind === "turn") decision.finish(question, resultOfTurn(result).text);
      },
    },
  },
  view: (state: State): Partial<RoomState> => ({
    requests: allWork(state, "question")
      .filter((question) => isHuman(agentNamed(state, question.to)))
      .map((question) => viewOf(state, question)),
  }),
};

export type QuestionDetails = Omit<Works["question"], "from" | "to" | "messageId" | "meeting">;

/** Waits for `to` to answer `message`. */
export function openQuestion(
  decision: Decision,
  parent: WorkBase,
  message: Message,
  to: string,
  details: QuestionDetails = {},
): Work<"question"> {
  const { from, id: messageId, meeting } = message;
  return decision.begin("question", { from, to, messageId, meeting, ...details }, parent);
}

export function questionsFor(state: State, name: string): Work<"question">[] {
  return allWork(state, "question").filter((question) => question.to === name);
}

export function audienceOfAnswer(state: State, question: Work<"question">): Audience {
  const { meeting, from } = question;
  return meeting && state.meetings.has(meeting) ? { meeting, addressees: [from] } : { to: [from] };
}

/** The option that a reply picks, by its words in any case or by its number in the list. */
export function pickedOption(options: readonly string[], reply: string): string | undefined {
  const key = nameKey(reply);
  const byWords =
    options.find((option) => option === reply.trim()) ??
    options.find((option) => key !== "" && nameKey(option) === key);
  const numbered = /^\s*\d+[.)]?\s*$/.test(reply) && !options.some((option) => /^\d/.test(option));
  return byWords ?? (numbered ? options[Number(key) - 1] : undefined);
}

function viewOf(state: State, question: Work<"question">): OpenQuestion {
  const { id, from, to, messageId, options = [], context, approval } = question;
  const text = state.messageById.get(messageId ?? "")?.text ?? "";
  return {
    id,
    from,
    to,
    question: text,
    options,
    messageId,
    ...(context && { context }),
    ...(approval && { approval }),
  };
}
