/** Asking: find the words, wait for each of those asked, and give the values once all that is needed is there. */

import { addresseesOf } from "../conversation/audience.js";
import { tookAside } from "../conversation/meetings.js";
import { messageIdOf, post, reaches } from "../conversation/messages.js";
import type { Question } from "../conversation/questions.js";
import { openQuestion } from "../conversation/questions.js";
import type { Wording } from "../conversation/readers.js";
import { readerOf } from "../conversation/readers.js";
import { isPerson } from "../conversation/session.js";
import type { QuestionDetails } from "../conversation/state.js";
import { findWork, hasChildren } from "../engine/work.js";
import { RoomError } from "../errors.js";
import type { Json } from "../json.js";
import { asText, ownValue } from "../json.js";
import { modelFor } from "../model/model-for.js";
import { asNarrowed } from "../model/narrowing.js";
import { wordingOf } from "../steps/fields.js";
import { answersKept } from "../steps/going-back.js";
import { runAbove } from "../steps/runs.js";
import type { Wanted } from "../steps/state.js";
import { checkValue } from "../values/check.js";
import { readYesNo } from "../values/yes-no.js";
import { repeat } from "./ask-again.js";
import { filesSentAhead } from "./attachments.js";
import { cancelRun } from "./cancel.js";
import { readReply, readSet } from "./read-reply.js";
import { takeUpAgain } from "./set-aside.js";
import type { Feature, Finished, State, Transaction } from "./state.js";
import type { Ask } from "./wanted.js";
import {
  fill,
  forModel,
  isComplete,
  missingFrom,
  optionsFor,
  questionFor,
  questionOf,
  summaryOf,
  valuesFrom,
} from "./wanted.js";

/** How often an agent is asked for a value. A person is offered a way out instead. */
const MAX_ASKS = 5;

export const asks: Feature = {
  work: {
    ask: {
      apply: {
        "ask.put"(ask, { messageId }): void {
          Object.assign(ask, { asks: (ask.asks ?? 0) + 1, messageId });
        },
        "ask.replied"(ask, { by, reply }): void {
          Object.assign(ask, { by, replies: [...((ask.several && ask.replies) || []), reply] });
        },
        "ask.filled"(ask, { by, values }): void {
          if (!ask.several) ask.values = { ...ask.values, ...values };
          else ask.valuesByPerson = { ...ask.valuesByPerson, [by]: { ...valuesFrom(ask, by), ...values } };
        },
        "ask.redirected"(ask, { audience }): void {
          Object.assign(ask, { audience, details: { ...ask.details, within: undefined, fallback: undefined } });
        },
        "ask.narrowed"(ask, { audience }): void {
          ask.audience = audience;
        },
        "ask.exhausted"(ask): void {
          ask.asks = 1;
        },
      },
      advance,
      receive(tx, ask, child): void {
        if (child.kind === "write") return takeWords(tx, ask, child);
        if (child.kind === "question") takeAnswer(tx, ask, child);
        if (child.kind === "understand") takeCommands(tx, ask, child);
        if (tx.state.work.has(ask.id) && !hasChildren(tx.state, ask) && owing(tx.state, ask).length === 0)
          conclude(tx, ask);
      },
    },
  },
};

function advance(tx: Transaction, ask: Ask): void {
  const { agent, audience, instruction, words, fields, asks = 0 } = ask;
  const everyone = addresseesOf(tx.state, agent, audience);
  if (everyone.length === 0)
    throw new RoomError("stuck", `${agent} has nobody to ask. Have someone join, then resume.`);
  if (asks === 0) for (const person of everyone) takeKnownValues(tx, ask, person);
  const unanswered = toBeAsked(tx.state, ask);
  const [first] = unanswered;
  if (first === undefined) return conclude(tx, ask);
  if (asks === 0 && takeUpAgain(tx, ask, unanswered)) return;
  const missing = missingFrom(ask, first);
  if (asks >= MAX_ASKS) {
    tx.emit({ type: "ask.exhausted", work: ask.id });
    const wanted = missing.map(({ name }) => name).join(", ");
    throw new RoomError("stuck", `${agent} asked ${MAX_ASKS} times and still has no ${wanted}. Resume to ask again.`);
  }
  const inPart = missing.length < fields.length;
  const hasModel = modelFor(tx, agent) !== undefined;
  if (ask.confirm) put(tx, ask, summaryOf(ask.confirm));
  else if (ask.details.silent && asks === 0) awaitSilently(tx, ask);
  else if (words !== undefined) put(tx, ask, inPart && !ask.several ? questionFor(missing) : wordingOf(words));
  else if (ask.declared && !hasModel) put(tx, ask, questionFor(missing));
  else {
    const lacking = asks > 0 || (inPart && !ask.several) ? missing.map(forModel) : undefined;
    tx.begin("write", { agent, purpose: "ask", instruction, audience, missing: lacking }, ask);
  }
}

/** What they gave ahead, and what they answered at this step before a correction, while it still fits. */
function takeKnownValues(tx: Transaction, ask: Ask, person: string): void {
  const frame = findWork(tx.state, "frame", ask.parent);
  if (!frame) return;
  const known = [...answersKept(tx.state, frame), ...(runAbove(tx.state, frame)?.ahead ?? [])];
  const entries = missingFrom(ask, person).flatMap((field) => {
    const { value } = known.findLast((given) => given.by === person && given.field.name === field.name) ?? {};
    if (value === undefined) return [];
    const asItIs = value === null ? field.optional : field.untyped;
    const checked = asItIs ? { value } : checkValue(field, value, readerOf(tx, person));
    return "value" in checked ? [[field.name, checked.value]] : [];
  });
  const values = Object.fromEntries([...filesSentAhead(tx.state, ask, person), ...entries]);
  if (Object.keys(values).length > 0) fill(tx, ask, person, values);
}

function toBeAsked(state: State, ask: Ask): readonly string[] {
  if (ask.asks) return owing(state, ask);
  const open = ask.fields.length === 0;
  return addresseesOf(state, ask.agent, ask.audience).filter((name) => open || missingFrom(ask, name).length > 0);
}

/** A person's question stays open until it has its values, so of several it is only agents who can still owe some. */
function owing(state: State, ask: Ask): readonly string[] {
  const asked = addresseesOf(state, ask.agent, ask.audience).filter((name) => !ask.several || !isPerson(state, name));
  return asked.filter((name) => !isComplete(ask, name));
}

function takeWords(tx: Transaction, ask: Ask, write: Finished<"write">): void {
  const [person = ""] = write.audience ? addresseesOf(tx.state, ask.agent, write.audience) : [];
  const open = questionOf(tx.state, ask, person);
  const [audience, words] = asNarrowed(tx.state, ask.agent, ask.audience, write.result);
  if (open) return repeat(tx, open, words, { id: messageIdOf(write) });
  if (audience !== ask.audience && audience.to?.length) tx.emit({ type: "ask.narrowed", work: ask.id, audience });
  put(tx, ask, words, messageIdOf(write));
}

function put(tx: Transaction, ask: Ask, wording: Wording, id?: string): void {
  const asked = toBeAsked(tx.state, ask);
  const message = post(tx, ask.agent, ask.audience, wording, { id });
  tx.emit({ type: "ask.put", work: ask.id, messageId: message.id });
  for (const name of asked)
    openQuestion(tx, ask, message, name, { ...detailsFor(tx, ask, name, asked), silent: undefined });
}

/** Waits without a new word: what the agent said last stands as the question. */
function awaitSilently(tx: Transaction, ask: Ask): void {
  const { agent: from, audience } = ask;
  const asked = toBeAsked(tx.state, ask);
  tx.emit({ type: "ask.put", work: ask.id });
  for (const to of asked) {
    const last = tx.state.messages.findLast((message) => message.from === from && reaches(message, to));
    const meeting = tookAside(tx.state, audience.meeting, from, to) ? undefined : audience.meeting;
    openQuestion(tx, ask, { from, id: last?.id, meeting }, to, detailsFor(tx, ask, to, asked));
  }
}

function detailsFor(tx: Transaction, ask: Ask, person: string, asked: readonly string[]): QuestionDetails {
  return { ...ask.details, options: optionsFor(tx, ask, person), shared: asked.length > 1 || undefined };
}

function takeAnswer(tx: Transaction, ask: Ask, question: Finished<"question">): void {
  const { to: by, result } = question;
  if (question.lapsed) return assume(tx, ask, by, ask.assumed ?? result);
  const reply = asText(result);
  tx.emit({ type: "ask.replied", work: ask.id, by, reply });
  if (!question.shared) follow(tx, ask, question);
  if (isComplete(ask, by)) return;
  const hasModel = modelFor(tx, ask.agent) !== undefined;
  const read = readReply(missingFrom(ask, by), reply, readerOf(tx, by), hasModel);
  if (read?.reading.is === "value") fill(tx, ask, by, { [read.field.name]: read.reading.value });
  else if (hasModel) tx.begin("understand", { agent: ask.agent, from: by, audience: { to: [by] }, reply }, ask);
}

function assume(tx: Transaction, ask: Ask, person: string, answer: Json): void {
  const reader = readerOf(tx, person);
  // Silence confirms nothing.
  if (ask.confirm && readYesNo(asText(answer), reader.locale) !== true) {
    return cancelRun(tx, { agent: ask.agent, person, audience: { to: [person] } }, runAbove(tx.state, ask));
  }
  const typed = (field: Wanted): Json => {
    const checked = answer === null || field.untyped ? undefined : checkValue(field, answer, reader);
    return checked && "value" in checked ? checked.value : answer;
  };
  const values = Object.fromEntries(missingFrom(ask, person).map((field) => [field.name, typed(field)]));
  tx.emit({ type: "ask.filled", work: ask.id, by: person, values, assumed: true });
}

function takeCommands(tx: Transaction, ask: Ask, { from, reply = "", result }: Finished<"understand">): void {
  for (const command of result) {
    const field = command.do === "set" && missingFrom(ask, from).find(({ name }) => name === command.name);
    const reading = field && readSet(field, command, { said: [reply], known: [] }, readerOf(tx, from));
    if (field && reading && reading.is === "value") fill(tx, ask, from, { [field.name]: reading.value });
  }
}

function follow(tx: Transaction, ask: Ask, { from, to, meeting }: Question): void {
  if (addresseesOf(tx.state, from, ask.audience).includes(to)) return;
  tx.emit({ type: "ask.redirected", work: ask.id, audience: meeting ? { meeting, addressees: [to] } : { to: [to] } });
}

export function conclude(tx: Transaction, ask: Ask): void {
  const resultFor = (name: string): Json =>
    ask.several
      ? Object.fromEntries(
          Object.entries(ask.valuesByPerson ?? {}).map(([person, own]) => [person, ownValue(own, name) ?? null]),
        )
      : (ownValue(ask.values ?? {}, name) ?? null);
  const values = Object.fromEntries(ask.fields.map(({ name }) => [name, resultFor(name)]));
  tx.finish(ask, { reply: ask.replies?.join("\n") ?? "", values, by: ask.by ?? null });
}
