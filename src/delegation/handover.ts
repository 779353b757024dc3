/** A step that names another's declared ability, such as `Refund order $id`, is delegated to them. */
import type { Decision } from "../core/engine/decision.js";
import type { Context, Feature } from "../core/engine/feature.js";
import { findWork, type Work } from "../core/engine/work.js";
import { asText, type Json } from "../core/json.js";
import type { Scene } from "../core/ports/model.js";
import { readVariable } from "../core/steps/variables.js";
import { delegate } from "./tasks/delegation.js";
import { saysNoMore, touchingOn } from "./tasks/matching.js";
import { recordOf } from "./tasks/records.js";
import { type Entry, rosterFor } from "./tasks/roster.js";

declare module "../core/engine/work.js" {
  interface Works {
    /** Stands between a step's turn and its task, so that the model is needed only if the task fails. */
    handover: object;
  }
}

const VARIABLE = /\$[\p{L}_][\p{L}\p{N}_]*/gu;

export const handovers: Feature = {
  react: {
    "work.began"(decision, { work }): void {
      const turn = findWork(decision.state, "turn", work.id);
      if (turn) handOver(decision, turn);
    },
  },
  work: {
    handover: {
      receive(decision, handover, task, result): void {
        const turn = findWork(decision.state, "turn", handover.parent);
        if (!turn || task.kind !== "delegation") return;
        const { to, error } = recordOf(decision.state, task);
        const text = `${to} was given "${turn.instruction}". ${error ? "" : "Result: "}${asText(result)}`;
        decision.emit({ type: "note.written", from: turn.agent, text });
        if (error) decision.finish(handover);
        else decision.finish(turn, { text: "" });
      },
    },
  },
  scene(context: Context, work: Work, scene: Scene): void {
    const turn = findWork(context.state, "turn", work.parent);
    const [target, ability] = (turn && abilityIn(context, turn)) ?? [];
    if (target) scene.guidance.push(`${target.name} can "${ability}". Delegate that, with all they need to know.`);
  },
};

function abilityIn(context: Context, { purpose, agent, instruction }: Work<"turn">): [Entry, string] | undefined {
  if (purpose !== "step") return undefined;
  const able = rosterFor(context, agent).filter(({ abilities, listing }) => abilities.length > 0 && !listing);
  return touchingOn(instruction.replace(VARIABLE, " "), able);
}

/** Only a step that says nothing else, and whose variables say what it is about. Otherwise a model words the task. */
function handOver(decision: Decision, turn: Work<"turn">): void {
  const { agent: from, instruction: task } = turn;
  const frame = findWork(decision.state, "frame", turn.parent);
  const names = task.match(VARIABLE) ?? [];
  const [target, ability] = (names.length > 0 && abilityIn(decision, turn)) || [];
  if (!frame || !target || !saysNoMore(task.replace(VARIABLE, " "), `have let get ${target.name} ${ability}`)) return;
  const values = names.map((name) => [name.slice(1), readVariable(decision.state, frame, name)]);
  if (values.some(([, value]) => value === undefined)) return;
  const context: Json = Object.fromEntries(values);
  const handover = decision.begin("handover", {}, turn);
  try {
    delegate(decision, { task, to: target.name, from, context }, handover);
  } catch {
    // Nested too deep. The model is told so if it tries.
    decision.cancel(handover);
  }
}
