/**
 * A person's message that is more than a bare value. Their playbook is held while a model reads it, messages that come
 * meanwhile are read with it, and then what it calls for is done, one task at a time.
 */

import { messageWithId } from "../conversation/messages.js";
import { openQuestion, questionsFor } from "../conversation/questions.js";
import { readerOf, type Wording } from "../conversation/readers.js";
import { agentNamed } from "../conversation/session.js";
import { allWork, childrenOf, childrenOfKind, findWork, isHeld } from "../engine/work.js";
import { asText } from "../json.js";
import { callPlaybook, findPlaybook } from "../steps/calls.js";
import { runAbove } from "../steps/runs.js";
import { interruptWith, isRunning } from "../steps/trigger-runs.js";
import { checkValue } from "../values/check.js";
import { explain } from "../values/explain.js";
import type { Message } from "../view.js";
import { wordsFor } from "../words/index.js";
import { closeAnswered, takeBareReply } from "./answers.js";
import { askAgain, offerOf, tell, tryAgain, yesOrNo } from "./ask-again.js";
import { cancelRun, forgetLastAttempt } from "./cancel.js";
import { planFor } from "./commands.js";
import { handOff, handoffHearing } from "./handoff.js";
import { holdQuestions, holdRun, release } from "./holds.js";
import { lookUp, replyTo } from "./replies.js";
import { askFor, givenBy, handoffPerson, runOf, settableBy } from "./scope.js";
import { followTrigger, setValue } from "./set-value.js";
import { applySets } from "./sets.js";
import type { Exchange, Feature, Fields, Finished, State, Task, Transaction, Work } from "./state.js";
import { setParameters } from "./triggers.js";
import { askOf, isComplete } from "./wanted.js";

type Reading = Work<"reading">;

export const readings: Feature = {
  work: {
    reading: {
      apply: {
        "reading.joined"(reading, { messageId, question }): void {
          reading.question ??= question;
          reading.messageIds = [...reading.messageIds, messageId];
        },
        "reading.planned"(reading, { tasks }): void {
          reading.tasks = tasks;
        },
      },
      advance(tx, reading): void {
        const { agent, person, messageIds, tasks } = reading;
        if (!tasks)
          return void tx.begin("understand", { agent, from: person, audience: { to: [person] }, messageIds }, reading);
        const [task, ...rest] = tasks;
        if (!task) return tx.finish(reading, null);
        plan(tx, reading, rest);
        perform(tx, reading, task);
        tx.wake(reading);
      },
      receive(tx, reading, child): void {
        if (child.kind === "understand") plan(tx, reading, planFor(tx, reading, child.result));
        if (child.kind === "lookup") afterLookup(tx, reading, child.result);
        if (child.kind === "triggerRun") afterTrigger(tx, reading, child);
      },
      rescue(tx, reading, { code }): boolean {
        const [call] = childrenOfKind(tx.state, reading, "understand");
        if (code !== "bad-reply" || !call) return false;
        tx.cancel(call);
        notUnderstood(tx, reading);
        return true;
      },
      skip(tx, reading): void {
        for (const child of childrenOf(tx.state, reading)) tx.cancel(child);
        if (!reading.tasks) notUnderstood(tx, reading);
      },
      release,
    },
  },
};

export function beginReading(tx: Transaction, fields: Fields<"reading">): void {
  holdRun(tx, tx.begin("reading", fields));
}

/** The reading whose messages the model has not finished with. */
export function unread(state: State, person: string): Reading | undefined {
  return allWork(state, "reading").find((reading) => reading.person === person && !reading.tasks);
}

export function join(tx: Transaction, reading: Reading, message: Message, question?: string): void {
  for (const call of childrenOf(tx.state, reading)) tx.cancel(call);
  tx.emit({ type: "reading.joined", work: reading.id, messageId: message.id, question });
  tx.wake(reading);
}

export function plan(tx: Transaction, reading: Reading, tasks: Task[]): void {
  if (tx.state.work.has(reading.id)) tx.emit({ type: "reading.planned", work: reading.id, tasks });
}

/** Where no value is wanted their words can be taken as they stand. Otherwise they are asked for others. */
function notUnderstood(tx: Transaction, reading: Reading): void {
  const question = findWork(tx.state, "question", reading.question);
  const ask = askOf(tx.state, question);
  const sayOtherwise: Wording = ({ asking }) => asking.sayOtherwise;
  const wantsValues = question && ask && (ask.confirm || ask.fields.length > 0);
  const mayCorrect =
    !question && !reading.closed && givenBy(runOf(tx.state, reading.person), reading.person).length > 0;
  if (wantsValues) tryAgain(tx, ask, question, sayOtherwise);
  else if (mayCorrect) tell(tx, reading, sayOtherwise);
  plan(tx, reading, wantsValues || mayCorrect ? [] : planFor(tx, reading, []));
  tx.wake(reading);
}

function perform(tx: Transaction, reading: Reading, task: Task): void {
  const { state } = tx;
  const { agent, person, audience } = reading;
  const exchange = { agent, person, audience };
  switch (task.do) {
    case "set":
      return setPicked(tx, reading, task);
    case "start":
      return start(tx, reading, task);
    case "cancel":
      return cancelRun(tx, exchange, runOf(state, person));
    case "handoff":
      return void handOff(tx, exchange);
    case "offer":
      return offer(tx, reading, task);
    case "reply": {
      const message = state.messageById.get(reading.messageIds.at(-1) ?? "");
      return message && replyTo(tx, message, reading.question === undefined ? undefined : agent, reading);
    }
    case "look up":
      return lookUp(tx, agent, audience, messageWithId(state, reading.messageIds.at(-1) ?? ""), reading);
    case "again": {
      const asked = questionsFor(state, person).find(({ id }) => id === reading.question);
      const isTheirTurn =
        asked && (!isHeld(state, asked) || asked.heldBy === reading.id) && !handoffHearing(state, person);
      // A reading that is still at work puts the question when it is done.
      const isLast = !allWork(state, "reading").some(
        (other) => other.person === person && (!other.tasks || childrenOfKind(state, other, "reply").length > 0),
      );
      if (isTheirTurn && isLast) askAgain(tx, asked, task.resumed);
    }
  }
}

/** Words that no passage answers are taken as any reply is. */
function afterLookup(tx: Transaction, reading: Reading, answered: boolean): void {
  const question = findWork(tx.state, "question", reading.question);
  const ask = askOf(tx.state, question);
  if (answered) plan(tx, reading, [{ do: "again" }]);
  else if (ask && question)
    takeBareReply(tx, ask, question, messageWithId(tx.state, reading.messageIds.at(-1) ?? "").text);
}

function setPicked(tx: Transaction, reading: Reading, { name, value }: Extract<Task, { do: "set" }>): void {
  const { person } = reading;
  const run = runOf(tx.state, person);
  const settable = settableBy(tx, run, person).get(name);
  if (!run || !settable) return;
  // Both readings of an ambiguous value are offered, whatever the limits.
  const checked = checkValue(settable.field, value, readerOf(tx, person));
  if ("problem" in checked) return void tell(tx, reading, (words, reader) => explain(checked.problem, words, reader));
  const outcome = setValue(tx, reading, run, settable, value);
  if (outcome === "too-late") offer(tx, reading, { do: "offer", about: "too-late", choices: [] });
  const ask = askFor(tx.state, run, person);
  // They are not asked for the rest just before some of it is offered.
  const offersMore = ask?.asks && !isComplete(ask, person) && reading.tasks?.some((task) => task.do === "offer");
  if (outcome === "answered" && !offersMore) closeAnswered(tx, run, person, asText(value));
}

function start(tx: Transaction, reading: Reading, { agent, playbook, sets }: Extract<Task, { do: "start" }>): void {
  const { state } = tx;
  const { person } = reading;
  const callee = findPlaybook([agentNamed(state, agent)], playbook);
  const messages = reading.messageIds.map((id) => messageWithId(state, id));
  if (!callee || isRunning(state, callee)) return;
  holdQuestions(tx, reading);
  plan(
    tx,
    reading,
    (reading.tasks ?? []).map((task) => (task.do === "again" ? { ...task, resumed: true } : task)),
  );
  forgetLastAttempt(tx, callee, person);
  const parameters = setParameters(tx, callee, person, sets, messages);
  const { id: messageId, meeting } = messages.at(-1) ?? {};
  const trigger = interruptWith(tx, { agent, playbook, hops: 0, messageId }, reading);
  callPlaybook(tx, callee, { partial: true, meeting, partner: meeting ? undefined : person }, trigger);
  const [frame] = childrenOf(state, trigger);
  const run = runAbove(state, frame);
  if (!run) return;
  // They gave these, so they can put them right.
  for (const given of parameters) tx.emit({ type: "value.given", run: run.id, ...given });
  const settable = settableBy(tx, run, person);
  const ahead = sets.filter(({ name }) => !callee.playbook.params.includes(name) && !settable.get(name)?.interrupted);
  applySets(tx, { ...reading, agent }, run, ahead, messages);
}

/** What the playbook returns is a note, and the agent then replies by it. */
function afterTrigger(
  tx: Transaction,
  reading: Reading,
  { agent, playbook = "", result }: Finished<"triggerRun">,
): void {
  const { state } = tx;
  const callee = findPlaybook([agentNamed(state, agent)], playbook);
  const run = runOf(state, reading.person);
  const outcome = callee && run?.frame && followTrigger(tx, reading, run, callee);
  const tasks = reading.tasks ?? [];
  if (outcome === "too-late") plan(tx, reading, [{ do: "offer", about: "too-late", choices: [] }, ...tasks]);
  else if (result !== null && !reading.closed && !reading.question) plan(tx, reading, [{ do: "reply" }, ...tasks]);
}

/** Asks a question of the room's own, whose options stand for tasks. */
function offer(tx: Transaction, reading: Reading, { about, choices }: Extract<Task, { do: "offer" }>): void {
  const [text, labelled] = wordsOfOffer(tx, reading, about, choices);
  const message = tell(tx, reading, text);
  if (labelled.length === 0) return;
  holdQuestions(tx, reading);
  const { id } = openQuestion(tx, reading, message, reading.person, { options: labelled.map(([label]) => label) });
  tx.emit({ type: "question.offered", question: id, choices: labelled.map(([, task]) => task), tries: 0 });
}

function wordsOfOffer(
  tx: Transaction,
  { agent, person }: Exchange,
  about: string,
  choices: Task[],
): [string, [string, Task][]] {
  const { asking, following } = wordsFor(readerOf(tx, person).locale);
  if (about === "cancel" || about === "handoff") {
    const question = about === "cancel" ? following.wantCancel : following.wantPerson;
    return [question, yesOrNo(tx, person, { do: about }, { do: "again" })];
  }
  if (about === "too-late") {
    if (handoffPerson(tx.state, agent, person) === undefined) return [following.alreadyDone, []];
    return [
      `${following.alreadyDone} ${following.wantPerson}`,
      yesOrNo(tx, person, { do: "handoff" }, { do: "again" }),
    ];
  }
  const sets = choices.filter((task) => task.do === "set");
  const field = settableBy(tx, runOf(tx.state, person), person).get(sets[0]?.name ?? "")?.field;
  if (field)
    return offerOf(
      tx,
      person,
      field,
      sets.map(({ value }) => value),
    );
  const labelled = choices.flatMap((task): [string, Task][] => (task.do === "start" ? [[task.playbook, task]] : []));
  const [only, ...others] = labelled;
  if (only && others.length === 0) return [asking.which([only[0]]), yesOrNo(tx, person, only[1], { do: "again" })];
  return [asking.which(labelled.map(([label]) => label)), labelled];
}
