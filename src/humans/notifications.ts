/** Who is notified of what. This governs interruptions only: a person's seat shows all that they may hear regardless. */
import { mentionsIn } from "../core/conversation/mentions.js";
import { messageWithId } from "../core/conversation/messages.js";
import { type Question, startClock, stopClock } from "../core/conversation/questions.js";
import { isHuman, warnOnce } from "../core/conversation/session.js";
import { allWork, findWork } from "../core/engine/work.js";
import { ownValue } from "../core/json.js";
import type { Agent } from "../core/program.js";
import type { Message } from "../core/view.js";
import { entryWithId, queueOf, wasNotified } from "./entries.js";
import { buffer, channelOf, enqueue, flushBuffer, reschedule, settle } from "./schedule.js";
import type { Entry, Feature, Transaction } from "./state.js";
import { missedBy } from "./wording.js";

export const notifications: Feature = {
  react: {
    "message.posted": (tx, { id }): void => notifyOfMessage(tx, messageWithId(tx.state, id)),
    "work.began"(tx, { work }): void {
      const question = findWork(tx.state, "question", work.id);
      if (!question) return;
      // A question that goes on after a correction may have reached them already, or be on its way.
      const { status } = entriesAbout(tx, question.id).findLast(({ kind }) => kind !== "reminder") ?? {};
      if (status === "sent") startClock(tx, question);
      else if (!status || status === "withdrawn" || status === "failed")
        notifyOfQuestion(tx, question, question.approval ? "approval" : "question");
    },
    "question.repeated"(tx, { work }): void {
      const question = findWork(tx.state, "question", work);
      if (question) notifyOfQuestion(tx, question, "question");
    },
    "question.reminded"(tx, { work }): void {
      const question = findWork(tx.state, "question", work);
      if (question) notifyOfQuestion(tx, question, "reminder");
    },
    "work.ended"(tx, { id }): void {
      // Nobody wants to be asked in the morning what was settled in the night.
      for (const entry of heldQuestions(tx, id)) settle(tx, entry, "withdrawn");
    },
    "delivery.queued"(tx, { entry }): void {
      const question = entry.kind === "reminder" ? undefined : findWork(tx.state, "question", entry.requestId);
      // Turning to someone else assumes nothing, and matters most when the first person cannot be reached.
      if (question?.within && !(question.fallback && "to" in question.fallback)) stopClock(tx, question);
    },
    "delivery.moved"(tx, { id, status }): void {
      const question = findWork(tx.state, "question", entryWithId(tx.state, id).requestId);
      if (!question?.within || question.deadline) return;
      if (status === "sent" || (status === "failed" && !question.fallback)) startClock(tx, question);
      else if (status === "failed")
        warnOnce(tx, `${question.to} could not be reached, so no answer is assumed for them.`);
    },
    "meeting.opened": (tx, { meeting }): void => invite(tx, meeting.id, meeting.attendees),
    "meeting.joined": (tx, { id, name }): void => invite(tx, id, [name]),
    "meeting.closed"(tx, { id }): void {
      for (const person of notifiable(tx, tx.state.minutes.get(id)?.attendees ?? [])) {
        const invitation = queueOf(tx.state, person.name).find(({ meeting }) => meeting === id);
        if (invitation?.heldFor === "hours") settle(tx, invitation, "withdrawn");
        const wanted = person.metadata.meeting_digest !== false && !missedBy(tx.state, person.name, id).next().done;
        if (wanted) enqueue(tx, person, { kind: "digest", meeting: id });
      }
    },
    "person.described"(tx, { name }): void {
      for (const entry of queueOf(tx.state, name)) if (entry.heldFor === "hours") reschedule(tx, entry);
    },
  },
};

/** For someone on `streaming` the seat is the channel, unless the application has a handler for them too. */
function notifiable({ state, bindings }: Transaction, names: readonly string[]): Agent[] {
  const wanted = new Set(names);
  const handled = ownValue(bindings.channels ?? {}, "streaming") !== undefined;
  return state.agents.filter(
    (agent) => wanted.has(agent.name) && isHuman(agent) && !agent.left && (handled || channelOf(agent) !== "streaming"),
  );
}

function notifyOfMessage(tx: Transaction, message: Message): void {
  const { state } = tx;
  const { id, from, text, meeting, addressees } = message;
  // On a channel, words that a stop cut short would pass for whole, and resuming says them again.
  if (message.system || message.interrupted) return;
  const people = notifiable(tx, message.to).filter(({ name }) => name !== from);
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
    if (buffered && !targeted) buffer(tx, person, id);
    else enqueue(tx, person, { kind: "message", messageIds: [id] });
  }
}

function notifyOfQuestion(tx: Transaction, question: Question, kind: Entry["kind"]): void {
  const { id: requestId, to, messageId, options, context, silent, meeting } = question;
  const [person] = notifiable(tx, [to]);
  if (!person || heldQuestions(tx, requestId).some(({ heldFor }) => heldFor === "hours")) return;
  // A silent wait has no words of its own. It notifies only of what the person has not had, and so cannot know to answer.
  const last = tx.state.messageById.get(messageId ?? "");
  const news = meeting !== undefined && !(last && (last.meeting !== meeting || wasNotified(tx.state, to, last.id)));
  if (silent && !news && kind === "question") flushBuffer(tx, person);
  else enqueue(tx, person, { kind, requestId, messageIds: messageId ? [messageId] : [], options, context });
}

function entriesAbout({ state }: Transaction, requestId: string): Entry[] {
  return [...(state.entriesAbout.get(requestId) ?? [])].map((id) => entryWithId(state, id));
}

function heldQuestions(tx: Transaction, requestId: string): Entry[] {
  return entriesAbout(tx, requestId).filter(({ status }) => status === "held");
}

function invite(tx: Transaction, meeting: string, names: readonly string[]): void {
  for (const person of notifiable(tx, names)) enqueue(tx, person, { kind: "invitation", meeting });
}
