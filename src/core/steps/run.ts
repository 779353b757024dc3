import type { Decision } from "../engine/decision.js";
import type { Json } from "../json.js";
import type { Expression, Step } from "../program.js";
import type { Frame } from "./frame.js";

/** One attempt at one step. */
export interface Run {
  decision: Decision;
  frame: Frame;
  step: Step;
  value(expression: Expression): Json;
}
