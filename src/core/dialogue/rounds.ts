/** In a loop one name stands for a new value each round. */

import { findWork } from "../engine/work.js";
import { RoomError } from "../errors.js";
import type { Json, JsonObject } from "../json.js";
import type { Condition, Expression, Step } from "../program.js";
import { UnsetVariable } from "../steps/evaluate.js";
import type { Frame } from "../steps/frame.js";
import { evaluatorFor, PendingCall, playbookOf } from "../steps/frame.js";
import { enclosingLoop, into, otherwise, past, stepAt } from "../steps/pointer.js";
import type { Path } from "../steps/state.js";
import { variablesUsedBy } from "../steps/uses.js";
import { bareName, readVariable } from "../steps/variables.js";
import { asYesOrNo } from "../values/compare.js";
import { testedVariable } from "../values/tested-variable.js";
import { readYesNo } from "../values/yes-no.js";
import { stepsOf } from "./scope.js";
import type { State } from "./state.js";
import { type Ask, valuesFrom } from "./wanted.js";

/** Whether they have just agreed to another round of a loop that asks for this value, as in "Yes, the fish too". */
export function isForNextRound(state: State, ask: Ask, person: string, name: string): boolean {
  const frame = findWork(state, "frame", ask.parent);
  if (!frame) return false;
  const playbook = playbookOf(state, frame);
  const answers = valuesFrom(ask, person);
  const agreed = Object.entries(answers).filter(
    ([, value]) => value === true || (typeof value === "string" && readYesNo(value) === true),
  );
  const dependsOnIt = (step: Step): boolean =>
    agreed.some(([flag]) => variablesUsedBy(state, frame.agent, step).has(flag));
  const head = enclosingLoop(playbook, frame.path);
  const loop = head && stepAt(playbook, head);
  if (!loop) return false;
  const exits = stepsOf(loop).filter(({ steps }) => steps.some(({ action }) => action.op === "break"));
  return [loop, ...exits].some(dependsOnIt) && mayAskFor(state, frame, head, name, answers);
}

/** By name. Undefined stands for a value that cannot be told in advance. */
type Foreseen = Record<string, Json | undefined>;

/** Looks ahead from the present step until the loop is left, both ways at a branch that cannot be told in advance. */
function mayAskFor(state: State, frame: Frame, loop: Path, name: string, answers: JsonObject): boolean {
  const playbook = playbookOf(state, frame);
  const seen = new Set<Step>();
  const from = (path: Path | null | undefined, values: Foreseen): boolean => {
    const step = path && loop.every((index, depth) => path[depth] === index) && stepAt(playbook, path);
    if (!step || seen.has(step)) return false;
    seen.add(step);
    const { action } = step;
    const onward = (changed?: Foreseen): boolean => from(into(playbook, path), { ...values, ...changed });
    const branch = (holds: boolean | undefined): boolean =>
      (holds !== false && onward()) || (holds !== true && from(otherwise(playbook, path), values));
    switch (action.op) {
      case "ask": {
        const asked = action.bind.map(bareName);
        return asked.includes(name) || onward(Object.fromEntries(asked.map((one) => [one, undefined])));
      }
      case "set":
        return onward({ [bareName(action.variable)]: foresee(state, frame, action.value, values) });
      case "if":
      case "else":
      case "while":
        return branch(willHold(state, frame, action.condition, values));
      case "for": {
        const list = frame.lists?.[path.join(".")];
        return branch(list && (frame.loops?.[path.join(".")]?.round ?? 0) < list.length);
      }
      case "continue":
        return from(enclosingLoop(playbook, path), values);
      case "break":
        return from(past(playbook, enclosingLoop(playbook, path) ?? loop), values);
      case "return":
      case "end":
        return false;
      default:
        return onward();
    }
  };
  return from(into(playbook, frame.path), answers);
}

function willHold(state: State, frame: Frame, condition: Condition | undefined, values: Foreseen): boolean | undefined {
  if (condition === undefined) return true;
  if (typeof condition !== "string") {
    const fails = foresee(state, frame, { type: "unary", operator: "not", operand: condition }, values);
    return fails === undefined ? undefined : !fails;
  }
  const tested = testedVariable(condition);
  const said = tested && asYesOrNo(foresee(state, frame, { type: "variable", name: tested.name }, values) ?? "");
  return typeof said === "boolean" ? said !== tested?.negated : undefined;
}

function foresee(state: State, frame: Frame, expression: Expression, values: Foreseen): Json | undefined {
  const read = (name: string): Json | undefined => {
    if (!Object.hasOwn(values, bareName(name))) return readVariable(state, frame, name);
    const value = values[bareName(name)];
    if (value === undefined) throw new UnsetVariable(name);
    return value;
  };
  try {
    return evaluatorFor(state, { ...frame, results: undefined }, read)(expression);
  } catch (error) {
    if (error instanceof RoomError || error instanceof PendingCall) return undefined;
    throw error;
  }
}
