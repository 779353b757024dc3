/**
 * Going back after a correction withdraws the open questions. If the playbook comes straight round to the same ask, they
 * go on as they were, under the same ids and deadlines, and those whom the correction does not concern notice nothing.
 */

import { informedOf } from "../conversation/privacy.js";
import type { Question } from "../conversation/questions.js";
import { isPerson } from "../conversation/session.js";
import { allWork, childrenOfKind, findWork } from "../engine/work.js";
import { asText } from "../json.js";
import type { Frame } from "../steps/frame.js";
import type { WayBack } from "../steps/going-back.js";
import { goBackTo, sameAsBefore, wasToldAnew } from "../steps/going-back.js";
import { runAbove, visitAbove } from "../steps/runs.js";
import type { PlaybookRun } from "../steps/state.js";
import { readVariable } from "../steps/variables.js";
import { askAgain } from "./ask-again.js";
import type { Feature, SetAside, State, Transaction } from "./state.js";
import type { Ask } from "./wanted.js";
import { isComplete } from "./wanted.js";

export const asksSetAside: Feature = {
  initial: (): Partial<State> => ({ setAside: new Map() }),
  apply: {
    "ask.set-aside"(state, { work }): void {
      const ask = findWork(state, "ask", work);
      const visit = visitAbove(state, ask);
      if (!ask || !visit) throw new Error("No such ask");
      const questions = childrenOfKind(state, ask, "question").map((question) => ({
        question,
        timers: childrenOfKind(state, question, "deadline").flatMap(({ due }) => due ?? []),
        offer: state.offers.get(question.id),
      }));
      state.setAside.set(visit.run, { visit, ask, questions });
    },
    "work.began"(state, { work }): void {
      if (work.kind === "question") state.setAside.delete(runAbove(state, state.work.get(work.id))?.id ?? "");
    },
    "work.ended"(state): void {
      for (const id of state.setAside.keys()) if (!state.runs.get(id)?.frame) state.setAside.delete(id);
    },
  },
};

export function setAsideAndGoBack(
  tx: Transaction,
  run: PlaybookRun,
  way: Exclude<WayBack, string>,
  change: (frame: Frame) => void,
): void {
  const { state } = tx;
  const ask = allWork(state, "ask").findLast((one) => one.asks && runAbove(state, one) === run);
  if (ask) tx.emit({ type: "ask.set-aside", work: ask.id });
  goBackTo(tx, run, way, change);
}

/** False if the ask must be put anew. `unanswered` are those who have yet to give it what it needs. */
export function takeUpAgain(tx: Transaction, ask: Ask, unanswered: readonly string[]): boolean {
  const { state } = tx;
  const before = state.setAside.get(runAbove(state, ask)?.id ?? "");
  if (!before || !isUnchanged(state, ask, before)) return false;
  const open = before.questions.filter(
    ({ question }) => !ask.several || ask.fields.length === 0 || unanswered.includes(question.to),
  );
  const questions = open.map(({ question }) => question);
  const canGoOn = questions.every(({ to, deadline = Infinity }) => isPerson(state, to) && deadline > tx.now);
  const isLeftOut = (name: string): boolean => !isComplete(ask, name) && !questions.some(({ to }) => to === name);
  const overtaken = questions.filter((question) => isOvertaken(state, question));
  if (!canGoOn || overtaken.length === open.length || (ask.several && unanswered.some(isLeftOut))) return false;

  const { messageId, by = "", replies = [] } = before.ask;
  tx.emit({ type: "work.informed", work: ask.id, knownTo: informedOf(before.ask) });
  tx.emit({ type: "ask.put", work: ask.id, messageId });
  for (const reply of replies) tx.emit({ type: "ask.replied", work: ask.id, by, reply });
  for (const { question: old, timers, offer } of open) {
    tx.emit({ type: "work.began", work: { ...old, parent: ask.id, heldBy: undefined } });
    const question = findWork(state, "question", old.id);
    if (!question) continue;
    tx.wake(question);
    for (const due of timers) tx.begin("deadline", { due }, question);
    if (offer) tx.emit({ type: "question.offered", question: old.id, ...offer });
    if (overtaken.includes(old)) askAgain(tx, question);
  }
  return true;
}

function isUnchanged(state: State, ask: Ask, { visit, ask: old, questions }: SetAside): boolean {
  const frame = findWork(state, "frame", ask.parent);
  const termsOf = ({ audience, instruction, words, fields, confirm, details }: Ask): string =>
    JSON.stringify([audience, instruction, words, fields, confirm, details]);
  if (!frame || sameAsBefore(state, frame) !== visit || termsOf(ask) !== termsOf(old)) return false;
  // A reply that is on its way must not count for words that they had not seen.
  if (questions.some(({ question }) => wasToldAnew(state, frame, question.to, visit.heard))) return false;
  // A model may have put a value into its words that the step does not name.
  const worded = ask.words === undefined ? state.messageById.get(old.messageId ?? "")?.text : undefined;
  return !Object.entries(visit.variables).some(
    ([name, value]) =>
      worded?.includes(asText(value)) &&
      JSON.stringify(value) !== JSON.stringify(readVariable(state, frame, `$${name}`)),
  );
}

/** Whether the agent and the person have spoken since it was put, so that it is no longer the last word. */
function isOvertaken({ messages }: State, { from: agent, to: person, messageId }: Question): boolean {
  const last = messages.findLast(
    ({ id, from, to, addressees = to, system }) =>
      id === messageId ||
      (!system && ((from === agent && addressees.includes(person)) || (from === person && addressees.includes(agent)))),
  );
  return last?.id !== messageId;
}
