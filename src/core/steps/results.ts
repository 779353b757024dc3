import { resultOfInquiry } from "../conversation/inquiry.js";
import { messageIdOf, post } from "../conversation/messages.js";
import type { Decision } from "../engine/decision.js";
import type { Work } from "../engine/work.js";
import { asText, isObject, type Json, type JsonObject, ownValue } from "../json.js";
import { warnOnce } from "../session.js";
import { resultOfTurn, type TurnResult } from "../turns/turn.js";
import { branch, goBack, jump, leaveLoop } from "./control.js";
import { addResult, currentStep, type Frame, moveOn, returnFrom } from "./frame.js";
import { takeHandler } from "./handlers.js";
import { noteCallResults } from "./result-notes.js";
import { finishProgram } from "./start.js";
import { bareName, readVariable, setVariable } from "./variables.js";

/** Takes the result of whatever the current step was waiting for. */
export function receiveInFrame(decision: Decision, frame: Frame, child: Work, result: Json): void {
  switch (child.kind) {
    case "write":
      return takeWords(decision, frame, child, asText(result));
    case "inquiry":
      return takeAnswers(decision, frame, resultOfInquiry(result).values);
    case "verdict":
      return branch(decision, frame, result === true);
    case "turn":
      return takeTurn(decision, frame, child, resultOfTurn(result));
    case "deadline":
      return moveOn(decision, frame);
    case "choose":
      return takeHandler(decision, frame, result);
    case "extract":
      return takeSought(decision, frame, result);
    default:
      return addResult(decision, frame, result);
  }
}

function takeWords(decision: Decision, frame: Frame, write: Work<"write">, text: string): void {
  if (write.purpose === "raw") {
    returnFrom(decision, frame, text);
    return;
  }
  if (!currentStep(decision.state, frame)) {
    // The words of a placeholder.
    addResult(decision, frame, text);
    return;
  }
  if (write.audience) post(decision, frame.agent, write.audience, text, { id: messageIdOf(write) });
  else decision.emit({ type: "note.written", from: frame.agent, text });
  moveOn(decision, frame);
}

function takeAnswers(decision: Decision, frame: Frame, values: JsonObject): void {
  const action = currentStep(decision.state, frame)?.action;
  for (const name of action?.op === "ask" ? action.bind : []) {
    setVariable(decision, frame, name, ownValue(values, bareName(name)) ?? null);
  }
  moveOn(decision, frame);
}

function takeSought(decision: Decision, frame: Frame, values: Json): void {
  const [value] = Object.values(isObject(values) ? values : {});
  const variable = frame.sought?.at(-1);
  if (variable && value !== undefined) setVariable(decision, frame, variable, value);
}

function takeTurn(decision: Decision, frame: Frame, turn: Work<"turn">, { text, conclusion }: TurnResult): void {
  const action = currentStep(decision.state, frame)?.action;
  const returns = turn.purpose === "task" || action?.op === "return" || (action?.op === "act" && action.returns);
  if (turn.purpose === "step") noteCallResults(decision, turn);
  if (text !== "" && !turn.audience && (turn.purpose === "task" ? !frame.quiet : !returns)) {
    decision.emit({ type: "note.written", from: frame.agent, text });
    warnOnce(decision, `Nobody heard ${frame.agent} at "${turn.instruction.slice(0, 80)}". Name a person in it.`);
  }
  if (conclusion === "end") finishProgram(decision);
  else if (typeof conclusion === "number") goBack(decision, frame, [conclusion]);
  else if (conclusion === "break") jump(decision, frame, "break");
  else if (isObject(conclusion)) returnFrom(decision, frame, conclusion.returned ?? null);
  else if (returns) returnFrom(decision, frame, returnedBy(decision, frame, text));
  else if (action?.op === "for") leaveLoop(decision, frame, frame.path);
  else moveOn(decision, frame);
}

/** For a `Return $x` that the model took over, the value that it gave `$x`; otherwise what it wrote. */
function returnedBy({ state }: Decision, frame: Frame, text: string): Json {
  const action = currentStep(state, frame)?.action;
  const value = action?.op === "return" ? action.value : undefined;
  return (value?.type === "variable" ? readVariable(state, frame, value.name) : undefined) ?? text;
}
