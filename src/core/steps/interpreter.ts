/** Runs a frame one step at a time. The runtime owns the pointer, so a model can neither skip nor reorder steps. */
import { findAudience } from "../conversation/audience.js";
import type { Decision } from "../engine/decision.js";
import { RoomError } from "../errors.js";
import { type JsonObject, ownValue } from "../json.js";
import type { CallAction, Playbook } from "../program.js";
import { warnOnce } from "../session.js";
import { beginTurn } from "../turns/turn.js";
import { callPlaybook, findPlaybook, ownersFor, unknownPlaybook } from "./calls.js";
import { goBack, jump, nextItem, testCondition, testLoop } from "./control.js";
import { type Invocation, UnsetVariable } from "./evaluate.js";
import {
  addResult,
  currentStep,
  evaluatorFor,
  type Frame,
  moveOn,
  PendingCall,
  playbookOf,
  returnFrom,
  settingOf,
} from "./frame.js";
import { runWhen } from "./handlers.js";
import { filledIn, unavailable } from "./placeholders.js";
import { runAsTool } from "./python.js";
import { noteResult } from "./result-notes.js";
import type { Run } from "./run.js";
import { seek } from "./seek.js";
import { act, ask, namesFor, outline, say, speak, think } from "./speech.js";
import { finishProgram } from "./start.js";
import { readVariable, setVariable } from "./variables.js";

export function advanceFrame(decision: Decision, frame: Frame): void {
  const playbook = playbookOf(decision.state, frame);
  const step = currentStep(decision.state, frame);
  const value = evaluatorFor(decision.state, frame);
  try {
    try {
      if (frame.returned) returnFrom(decision, frame, frame.returned.value);
      else if (playbook.python) runPython(decision, frame);
      else if (playbook.template && frame.description === undefined) {
        decision.update(frame, { description: filledIn(playbook.template, value), results: null });
        decision.wake(frame);
      } else if (step) runStep({ decision, frame, step, value });
      else runProse(decision, frame, playbook);
    } catch (thrown) {
      if (thrown instanceof PendingCall) invoke(decision, frame, thrown.invocation);
      else if (thrown instanceof UnsetVariable && step && decision.bindings.model) {
        seek({ decision, frame, step, value }, thrown.variable);
      } else throw thrown;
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
      noteResult(decision, frame.agent, run.step.text, value(action.value));
      return moveOn(decision, frame);
    case "if":
    case "else":
      return testCondition(run, action.condition);
    case "while":
      return testLoop(run, action);
    case "when":
      return runWhen(run, action.condition);
    case "goto":
      return goBack(decision, frame, action.path);
    case "for":
      return nextItem(run, action.variable, () => value(action.items));
    case "break":
    case "continue":
      return jump(decision, frame, action.op);
    case "wait":
      return void decision.begin("deadline", { due: decision.now + action.seconds * 1000 }, frame);
    case "return":
      return returnFrom(decision, frame, action.value ? value(action.value) : null);
    case "end":
      return finishProgram(decision);
    default:
      throw new RoomError("newer-format", "This kind of step needs a newer playbook-rooms.");
  }
}

/** A playbook with no steps, or in react mode, is one open-ended turn. In raw mode it is a single prompt. */
function runProse(decision: Decision, frame: Frame, playbook: Playbook): void {
  const { agent } = frame;
  const purpose = (frame.description ?? playbook.description) || playbook.name;
  const instruction = [purpose, ...outline(playbook.steps, "")].join("\n");
  if (playbook.metadata.execution_mode === "raw") {
    decision.begin("write", { agent, purpose: "raw", instruction }, frame);
  } else {
    const audience = frame.quiet ? undefined : findAudience(decision.state, settingOf(decision.state, frame));
    beginTurn(decision, { agent, purpose: "task", instruction, audience }, frame);
  }
}

function runPython(decision: Decision, frame: Frame): void {
  if (!decision.bindings.python) runAsTool(decision, frame);
  else if (frame.awaits && !frame.results) invoke(decision, frame, frame.awaits);
  else decision.begin("python", { agent: frame.agent }, frame);
}

function invoke(decision: Decision, frame: Frame, invocation: Invocation): void {
  try {
    if (decision.features.some((feature) => feature.invoke?.(decision, frame, invocation))) return;
    throw unknownPlaybook(ownersFor(decision.state, frame.agent, invocation.agent), invocation.name);
  } catch (error) {
    if (!invocation.lenient || !(error instanceof RoomError)) throw error;
    warnOnce(decision, `A placeholder in ${frame.playbook} failed. ${error.message}`);
    addResult(decision, frame, unavailable(error));
  }
}

/** Arguments come from variables of the same name. If one has none, a model works the call out. */
function callInProse(run: Run, action: CallAction): void {
  const { decision, frame } = run;
  const [result] = frame.results ?? [];
  if (result !== undefined) {
    if (action.variable) setVariable(decision, frame, action.variable, result);
    else noteResult(decision, frame.agent, action.playbook, result);
    moveOn(decision, frame);
    return;
  }
  const callee = findPlaybook(ownersFor(decision.state, frame.agent, action.agent), action.playbook);
  const values: JsonObject =
    action.attendees?.length && callee?.playbook.meeting ? { attendees: namesFor(run, action.attendees) ?? [] } : {};
  for (const param of callee?.playbook.params ?? []) {
    const known = readVariable(decision.state, frame, param);
    if (known !== undefined) values[param] = known;
    else if (!ownValue(callee?.playbook.defaults ?? {}, param)) return void act(run, {});
  }
  if (callee) callPlaybook(decision, callee, { named: values }, frame, action.variable ? true : undefined);
  else invoke(decision, frame, { name: action.playbook, agent: action.agent, args: [], named: values });
}
