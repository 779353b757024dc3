/** Runs a frame one step at a time. The runtime owns the pointer, so a model can neither skip nor reorder steps. */
import { findAudience } from "../conversation/audience.js";
import { resultOfInquiry } from "../conversation/inquiry.js";
import { messageIdOf, post } from "../conversation/messages.js";
import type { Decision } from "../engine/decision.js";
import type { Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { asText, isObject, type Json, type JsonObject, ownValue } from "../json.js";
import type { CallAction, Playbook } from "../program.js";
import { endProgram, warnOnce } from "../session.js";
import { beginTurn, resultOfTurn, type TurnResult } from "../turns/turn.js";
import { callPlaybook, findPlaybook, ownersFor, unknownPlaybook } from "./calls.js";
import { branch, jump, nextItem, test } from "./control.js";
import type { Invocation } from "./evaluate.js";
import { currentStep, evaluatorFor, type Frame, moveOn, PendingCall, playbookOf, settingOf } from "./frame.js";
import { spoken } from "./operators.js";
import type { Run } from "./run.js";
import { act, ask, say, speak, think } from "./speech.js";
import { bareName, readVariable, setVariable } from "./variables.js";

export function advanceFrame(decision: Decision, frame: Frame): void {
  const playbook = playbookOf(decision.state, frame);
  const step = currentStep(decision.state, frame);
  const value = evaluatorFor(decision.state, frame);
  try {
    try {
      if (playbook.template && frame.description === undefined) {
        decision.update(frame, { description: spoken(value(playbook.template)), results: null });
        decision.wake(frame);
      } else if (step) runStep({ decision, frame, step, value });
      else runProse(decision, frame, playbook);
    } catch (thrown) {
      if (!(thrown instanceof PendingCall)) throw thrown;
      invoke(decision, frame, thrown.invocation);
    }
  } catch (error) {
    if (!(error instanceof RoomError)) throw error;
    const place = step ? `${step.file ? `${step.file}, line` : "Line"} ${step.line}, "${step.text}"` : playbook.name;
    throw new RoomError(error.code, error.code === "stuck" ? error.message : `${place}: ${error.message}`);
  }
}

function runStep(run: Run): void {
  const { decision, frame, value } = run;
  const { action } = run.step;
  switch (action.op) {
    case "say":
      return say(run, action);
    case "speak":
      return speak(run, action);
    case "ask":
      return ask(run, action);
    case "think":
      return think(run, action);
    case "act":
      return act(run, action);
    case "call":
      return callInProse(run, action);
    case "set":
      setVariable(decision, frame, action.variable, value(action.value));
      return moveOn(decision, frame);
    case "evaluate":
      value(action.value);
      return moveOn(decision, frame);
    case "if":
    case "else":
    case "while":
      return test(run, action.condition);
    case "for":
      return nextItem(run, action.variable, () => value(action.items));
    case "break":
    case "continue":
      return jump(decision, frame, action.op);
    case "wait":
      return void decision.begin("deadline", { due: decision.now + action.seconds * 1000 }, frame);
    case "return":
      return decision.finish(frame, action.value ? value(action.value) : null);
    case "end":
      return endProgram(decision);
    default:
      throw new RoomError("newer-format", "This kind of step needs a newer playbook-rooms.");
  }
}

/** A playbook with no steps is one open-ended turn, or in raw mode a single prompt. */
function runProse(decision: Decision, frame: Frame, playbook: Playbook): void {
  const { agent } = frame;
  const instruction = (frame.description ?? playbook.description) || playbook.name;
  if (playbook.metadata.execution_mode === "raw") {
    decision.begin("write", { agent, purpose: "raw", instruction }, frame);
  } else {
    const audience = frame.quiet ? undefined : findAudience(decision.state, settingOf(decision.state, frame));
    beginTurn(decision, { agent, purpose: "task", instruction, audience }, frame);
  }
}

function invoke(decision: Decision, frame: Frame, invocation: Invocation): void {
  if (decision.features.some((feature) => feature.invoke?.(decision, frame, invocation))) return;
  throw unknownPlaybook(ownersFor(decision.state, frame.agent, invocation.agent), invocation.name);
}

/** Arguments come from variables of the same name. If one has none, a model works the call out. */
function callInProse(run: Run, action: CallAction): void {
  const { decision, frame } = run;
  const [result] = frame.results ?? [];
  if (result !== undefined) {
    if (action.variable) setVariable(decision, frame, action.variable, result);
    moveOn(decision, frame);
    return;
  }
  const callee = findPlaybook(ownersFor(decision.state, frame.agent, action.agent), action.playbook);
  const named: JsonObject = action.attendees?.length && callee?.playbook.meeting ? { attendees: action.attendees } : {};
  for (const param of callee?.playbook.params ?? []) {
    const known = readVariable(decision.state, frame, param);
    if (known !== undefined) named[param] = known;
    else if (!ownValue(callee?.playbook.defaults ?? {}, param)) return void act(run, {});
  }
  if (callee) callPlaybook(decision, callee, { named }, frame, action.variable ? true : undefined);
  else invoke(decision, frame, { name: action.playbook, agent: action.agent, args: [], named });
}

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
    default:
      return decision.update(frame, { results: [...(frame.results ?? []), result] });
  }
}

function takeWords(decision: Decision, frame: Frame, write: Work<"write">, text: string): void {
  if (write.purpose === "raw") {
    decision.finish(frame, text);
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

function takeTurn(decision: Decision, frame: Frame, turn: Work<"turn">, { text, conclusion }: TurnResult): void {
  if (text !== "" && !turn.audience && !frame.quiet) {
    decision.emit({ type: "note.written", from: frame.agent, text });
    warnOnce(decision, `Nobody heard ${frame.agent} at "${turn.instruction.slice(0, 80)}". Name a person in it.`);
  }
  if (conclusion === "end") endProgram(decision);
  else if (conclusion === "break") jump(decision, frame, "break");
  else if (isObject(conclusion)) decision.finish(frame, conclusion.returned);
  else if (turn.purpose === "task") decision.finish(frame, text);
  else moveOn(decision, frame);
}
