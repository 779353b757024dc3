/**
 * A question is a wait for one agent's answer, stored as data. Its result is the text of that answer. One that
 * nobody answers ends `lapsed`, and its result is then its default, or null.
 */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork, childrenOf, type Work, type WorkBase, type Works } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { displayName, nameKey, resolveAgent } from "../names.js";
import type { AskAction } from "../program.js";
import { agentNamed, isHuman } from "../session.js";
import { beginTurn, resultOfTurn } from "../turns/turn.js";
import type { Message, OpenQuestion, RoomState } from "../view.js";
import type { Audience } from "./audience.js";
import { membersOf } from "./meetings.js";
import { notify, post } from "./messages.js";

declare module "../engine/work.js" {
  interface Works {
    question: Pick<OpenQuestion, "from" | "to" | "messageId" | "context" | "approval" | "deadline"> &
      Pick<AskAction, "within" | "remindAfter" | "fallback"> & {
        options?: readonly string[];
        /** The meeting in which it was put, and in which it is answered. */
        meeting?: string;
        /** Nothing was asked: the room just waits for them to speak. */
        silent?: true;
        /** Several were asked together, so the room can do without one who leaves. */
        shared?: true;
        reminded?: true;
        lapsed?: true;
      };
  }
}

export type Question = Work<"question">;

export const questions: Feature = {
  work: {
    question: {
      // Its children are its timers as well as an AI's turn.
      parallel: true,
      advance(decision, question): void {
        const { state } = decision;
        const asked = agentNamed(state, question.to);
        if (asked.left) return doWithout(decision, question, asked.standIn);
        if (isHuman(asked) || childrenOf(state, question).some(({ kind }) => kind === "turn")) return;
        const audience = audienceOfAnswer(state, question);
        beginTurn(decision, { agent: question.to, purpose: "reply", instruction: "", audience }, question);
      },
      receive(decision, question, child, result): void {
        if (child.kind === "turn") decision.finish(question, resultOfTurn(result).text);
        else if (decision.now < (question.deadline ?? Infinity)) remind(decision, question);
        else fallBack(decision, question, "did not answer in time");
      },
    },
  },
  view: (state: State): Partial<RoomState> => ({
    requests: allWork(state, "question")
      .filter((question) => isHuman(agentNamed(state, question.to)))
      .map((question) => viewOf(state, question)),
  }),
};

export type QuestionDetails = Omit<
  Works["question"],
  "from" | "to" | "messageId" | "meeting" | "deadline" | "reminded" | "lapsed"
>;

/** Waits for `to` to answer `message`, which has no id when nothing was said. */
export function openQuestion(
  decision: Decision,
  parent: WorkBase | undefined,
  message: Pick<Message, "from"> & Partial<Message>,
  to: string,
  details: QuestionDetails = {},
): Question {
  const { from, id: messageId, meeting } = message;
  const after = (seconds: number | undefined): number | undefined => seconds && decision.now + seconds * 1000;
  const deadline = after(details.within);
  const question = decision.begin("question", { from, to, messageId, meeting, deadline, ...details }, parent);
  for (const due of [after(details.remindAfter), deadline]) if (due) decision.begin("deadline", { due }, question);
  return question;
}

function remind(decision: Decision, question: Question): void {
  decision.update(question, { reminded: true });
  notify(decision, [question.to], "A question is still waiting for your answer.");
}

function doWithout(decision: Decision, question: Question, standIn: string | undefined): void {
  const { to, from, messageId, shared, fallback, within } = question;
  const parent = decision.state.work.get(question.parent ?? "");
  const alike = (other: Work): boolean =>
    other !== question && other.kind === "question" && other.messageId === messageId;
  // Where any one answer will do, the others can still give it.
  if (!shared && parent && childrenOf(decision.state, parent).some(alike)) decision.cancel(question);
  else if (standIn && !shared) handOver(decision, question, standIn, { fallback, within });
  else if (shared || fallback || within) fallBack(decision, question, "has left the room");
  else {
    const fix = "Have them join again or hand their questions to someone else, then resume.";
    throw new RoomError("stuck", `${from} needs an answer from ${to}, who has left the room. ${fix}`);
  }
}

function fallBack(decision: Decision, question: Question, why: string): void {
  const { state } = decision;
  const { from, to, fallback } = question;
  const next = fallback && "to" in fallback ? resolveAgent(state.agents, fallback.to).name : undefined;
  const answer = fallback && "answer" in fallback ? fallback.answer : null;
  const sequel = next
    ? `, so ${displayName(agentNamed(state, next))} is asked`
    : answer === null
      ? ""
      : `, so "${answer}" is assumed`;
  const text = `${displayName(agentNamed(state, to))} ${why}${sequel}.`;
  notify(decision, [to], text);
  // Notices stay out of prompts, and the asker must not take the silence for an answer.
  decision.emit({ type: "note.written", from, text });
  if (next) {
    handOver(decision, question, next);
  } else {
    decision.update(question, { lapsed: true });
    decision.finish(question, answer);
  }
}

/** Puts the same question to someone else, who may not have heard it. */
function handOver(decision: Decision, question: Question, to: string, limits: QuestionDetails = {}): void {
  const { state } = decision;
  const { from, options, context, approval, remindAfter, shared } = question;
  const parent = state.work.get(question.parent ?? "");
  const meeting = state.meetings.get(question.meeting ?? "");
  const audience =
    meeting && membersOf(meeting).includes(to) ? { meeting: meeting.id, addressees: [to] } : { to: [to] };
  // What was said last before a silent wait is no question, and may have been for one person's ears.
  const words = question.silent ? undefined : state.messageById.get(question.messageId ?? "")?.text;
  const text = words ?? `Please reply in place of ${displayName(agentNamed(state, question.to))}.`;
  decision.cancel(question);
  // Several questions that fall to one person become one.
  if (shared && parent && childrenOf(state, parent).some((other) => other.kind === "question" && other.to === to))
    return;
  const details = { options, context, approval, remindAfter, shared, ...limits };
  openQuestion(decision, parent, post(decision, from, audience, text), to, details);
}

export function questionsFor(state: State, name: string): Question[] {
  return allWork(state, "question").filter((question) => question.to === name);
}

export function audienceOfAnswer(state: State, question: Question): Audience {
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

function viewOf(state: State, question: Question): OpenQuestion {
  const { id, from, to, messageId, options = [], context, approval, deadline } = question;
  const text = state.messageById.get(messageId ?? "")?.text ?? "";
  return {
    id,
    from,
    to,
    question: text,
    options,
    messageId,
    ...(context && { context }),
    ...(deadline && { deadline }),
    ...(approval && { approval }),
  };
}
