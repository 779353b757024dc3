import type { Decision } from "../../core/engine/decision.js";
import type { Handle } from "../../core/engine/handle.js";
import type { State } from "../../core/engine/journal.js";
import { findWork, type Work } from "../../core/engine/work.js";
import { RoomError } from "../../core/errors.js";
import { isObject, type Json, type JsonObject } from "../../core/json.js";
import { once } from "../../core/session.js";
import type { ApprovalControls } from "../api.js";
import { toJson } from "../contracts.js";
import type { DelegationPart } from "../part.js";
import type { Ruling } from "./execution.js";

/** The only way to answer an approval. */
export function approvalControls(handle: Handle, part: DelegationPart, name: string): ApprovalControls {
  const { runner } = handle.session;

  const rule = (id: string, ruling: Ruling): Promise<void> =>
    handle.submit((decision: Decision) => {
      const verdict = ruling.approved
        ? `approved${ruling.input ? ` as ${JSON.stringify(ruling.input)}` : ""}`
        : "refused";
      const first = once(decision, `approval:${name}:${id}`, () => {
        const question = approvalFor(decision.state, name, id);
        if (!question) throw new RoomError("unknown-question", `${name} has no open approval "${id}".`);
        decision.finish(question, ruling);
        return verdict;
      });
      if (first !== verdict) throw new RoomError("already-decided", `${name} has already decided "${id}": ${first}.`);
    });

  const checkedEdit = async (id: string, edit: Json): Promise<JsonObject> => {
    const input = toJson(edit, "input", "an approval");
    if (!isObject(input)) throw new RoomError("invalid-input", "An edited input must be an object.");
    const { state } = runner;
    const execution = findWork(state, "execution", approvalFor(state, name, id)?.parent);
    if (execution) await (await runner.join(part)).checkEdit(handle.context, execution, input);
    return input;
  };

  return {
    approve: async (id, { input } = {}): Promise<void> =>
      rule(id, { approved: true, input: input === undefined ? undefined : await checkedEdit(id, input) }),
    refuse: (id, reason): Promise<void> => rule(id, { approved: false, reason: reason && String(reason) }),
  };
}

function approvalFor(state: State, name: string, id: string): Work<"question"> | undefined {
  const question = findWork(state, "question", id);
  return question?.approval && question.to === name ? question : undefined;
}
