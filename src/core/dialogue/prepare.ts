/** Tells a model what is coming while a person types, so that a slow one can get ready. */

import { isPerson } from "../conversation/session.js";
import { findWork } from "../engine/work.js";
import { modelFor } from "../model/model-for.js";
import type { Step } from "../program.js";
import { stepsOf } from "./scope.js";
import type { Context } from "./state.js";

/** Of the given work, only questions to people count. */
export function prepareModels(room: Pick<Context, "state" | "bindings">, ids: Iterable<string>): void {
  const { state } = room;
  for (const id of ids) {
    const question = findWork(state, "question", id);
    const model = question && isPerson(state, question.to) ? modelFor(room, question.from) : undefined;
    if (!question || !model?.prepare) continue;
    const playbooks = state.agents.find(({ name }) => name === question.from)?.playbooks ?? [];
    const text = state.messageById.get(question.messageId ?? "")?.text ?? "";
    // Literal steps may never need the model, and getting ready can mean a download.
    if (playbooks.flatMap(stepsOf).some(needsModel)) model.prepare(text);
  }
}

function needsModel({ kind, action }: Step): boolean {
  return kind !== "literal" && action.op !== "confirm" && !(action.op === "ask" && action.question);
}
