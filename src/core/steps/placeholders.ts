import { RoomError } from "../errors.js";
import type { Json } from "../json.js";
import type { Expression } from "../program.js";
import { UnsetVariable } from "./evaluate.js";
import { PendingCall } from "./frame.js";
import { spoken } from "./operators.js";

/** Prose for a model, with its placeholders filled in. One that fails is left for the model to make sense of. */
export function filledIn(template: Expression, value: (expression: Expression) => Json): string {
  const fill = (part: Expression): string => {
    try {
      return spoken(value(part));
    } catch (thrown) {
      if (thrown instanceof PendingCall) throw new PendingCall({ ...thrown.invocation, lenient: true });
      if (!(thrown instanceof RoomError)) throw thrown;
      return thrown instanceof UnsetVariable ? `{${thrown.variable}}` : unavailable(thrown);
    }
  };
  const parts = template.type === "template" ? template.parts : [template];
  return parts.map((part) => (typeof part === "string" ? part : fill(part))).join("");
}

export function unavailable(error: RoomError): string {
  return `[Not available: ${error.message}]`;
}
