/** Who is pushed what. This governs interruptions only: a person's seat shows all that they may hear regardless. */
import { mentionsIn } from "../core/conversation/mentions.js";
import { messageWithId } from "../core/conversation/messages.js";
import type { Question } from "../core/conversation/questions.js";
import type { Decision } from "../core/engine/decision.js";
import type { Feature } from "../core/engine/feature.js";
import { allWork, findWork } from "../core/engine/work.js";
import { ownValue } from "../core/json.js";
import type { Agent } from "../core/program.js";
import { isHuman } from "../core/session.js";
import type { Message } from "../core/view.js";
import { type Entry, queueOf, wasPushed } from "./entries.js";
import { buffer, channelOf, enqueue, flushBuffer, reschedule, settle } from "./schedule.js";
import { missedBy } from "./wording.js";

export const pushes: Feature = {
  react: {
    "message.posted": (decision, { id }): void => pushMessage(decision, messageWithId(decision.state, id)),
    "work.began"(decision, { work }): void {
      const question = findWork(decision.state, "question", work.id);
      if (question) pushQuestion(decision, question, question.approval ? "approval" : "question");
    },
    "work.changed"(decision, { id, patch }): void {
      const question = patch.reminded ? findWork(decision.state, "question", id) : undefined;
      if (question) pushQuestion(decision, question, "reminder");
    },
    "work.ended"(decision, { id }): void {
      // Nobody wants to be asked in the morning what was settled in the night.
      for (const entry of heldQuestions(decision, id)) settle(decision, entry, "withdrawn");
    },
    "meeting.opened": (decision, { meeting }): void => invite(decision, meeting.id, meeting.attendees),
    "meeting.joined": (decision, { id, name }): void => invite(decision, id, [name]),
    "meeting.closed"(decision, { id }): void {
      for (const person of pushable(decision, decision.state.minutes.get(id)?.attendees ?? [])) {
        const invitation = queueOf(decision.state, person.name).find(({ meeting }) => meeting === id);
        if (invitation?.heldFor === "hours") settle(decision, invitation, "withdrawn");
        const wanted = person.metadata.meeting_digest !== false && missedBy(decision.state, person.name, id).length > 0;
        if (wanted) enqueue(decision, person, { kind: "digest", meeting: id });
      }
    },
    "person.described"(decision, { name }): void {
      for (const entry of queueOf(decision.state, name)) if (entry.heldFor === "hours") reschedule(decision, entry);
    },
  },
};

/** For someone on `streaming` the seat is the channel, unless the application has a handler for them too. */
function pushable({ state, bindings }: Decision, names: readonly string[]): Agent[] {
  const wanted = new Set(names);
  const handled = ownValue(bindings.channels ?? {}, "streaming") !== undefined;
  return state.agents.filter(
    (agent) => wanted.has(agent.name) && isHuman(agent) && !agent.left && (handled || channelOf(agent) !== "streaming"),
  );
}

function pushMessage(decision: Decision, message: Message): void {
  const { state } = decision;
  const { id, from, text, meeting, addressees } = message;
  // On a channel, words that a stop cut short would pass for whole, and resuming says them again.
  if (message.system || message.interrupted) return;
  const people = pushable(decision, message.to).filter(({ name }) => name !== from);
  if (people.length === 0) return;
  const mentioned = mentionsIn(text, state.agents);
  const asked = allWork(state, "question").flatMap(({ messageId, to }) => (messageId === id ? [to] : []));

  for (const person of people) {
    const { meeting_notifications: level, buffer_messages: buffered } = person.metadata;
    const targeted = mentioned.includes(person) || addressees?.includes(person.name);
    const overheard = meeting !== undefined || (addressees !== undefined && !targeted);
    const wanted = !overheard || level === "all" || (targeted && level !== "none");
    // Those who are asked get it once, as a question.
    if (!wanted || asked.includes(person.name)) continue;
    if (buffered && !targeted) buffer(decision, person, id);
    else enqueue(decision, person, { kind: "message", messageIds: [id] });
  }
}

function pushQuestion(decision: Decision, question: Question, kind: Entry["kind"]): void {
  const { id: requestId, to, messageId, options, context, silent, meeting } = question;
  const [person] = pushable(decision, [to]);
  if (!person || heldQuestions(decision, requestId).length > 0) return;
  // A silent wait has no words of its own. It pushes only what the person has not had, and so cannot know to answer.
  const last = decision.state.messageById.get(messageId ?? "");
  const news = meeting !== undefined && !(last && (last.meeting !== meeting || wasPushed(decision.state, to, last.id)));
  if (silent && !news && kind === "question") flushBuffer(decision, person);
  else enqueue(decision, person, { kind, requestId, messageIds: messageId ? [messageId] : [], options, context });
}

function heldQuestions({ state }: Decision, requestId: string): Entry[] {
  // Asked whenever any work ends, so all but questions are spared the search.
  if (!requestId.startsWith("question-")) return [];
  return [...state.queues.keys()]
    .flatMap((name) => queueOf(state, name))
    .filter((entry) => entry.requestId === requestId && entry.heldFor === "hours");
}

function invite(decision: Decision, meeting: string, names: readonly string[]): void {
  for (const person of pushable(decision, names)) enqueue(decision, person, { kind: "invitation", meeting });
}
