/** The steps that say, ask, think or act. */
import { type Audience, findAudience, meansMeeting, requireAudience, type Target } from "../conversation/audience.js";
import { mentionsIn } from "../conversation/mentions.js";
import { post } from "../conversation/messages.js";
import { asText } from "../json.js";
import { namesOf } from "../names.js";
import type { Action, AskAction, Prose, SpeakAction, Step } from "../program.js";
import { isHuman } from "../session.js";
import { beginTurn } from "../turns/turn.js";
import { keepPartner, moveOn, settingOf } from "./frame.js";
import { spoken } from "./operators.js";
import type { Run } from "./run.js";
import { bareName } from "./variables.js";

export function say(run: Run, action: Extract<Action, { op: "say" }>): void {
  const { decision, frame, value } = run;
  const to = action.to && [value(action.to)].flat().map(asText);
  const text = spoken(value(action.text));
  const privately = to && !to.some((name) => meansMeeting(decision.state, name));
  const everyone = to?.length === 1 && /^(?:everyone|everybody|all)$/i.test(to[0] ?? "");
  const audience = audienceOf(run, everyone ? { everyone } : { to, privately });
  if (text.trim() !== "") post(decision, frame.agent, audience, text);
  moveOn(decision, frame);
}

export function speak(run: Run, action: SpeakAction): void {
  const instruction = instructionOf(run, action);
  const audience = audienceOf(run, action);
  run.decision.begin("write", { agent: run.frame.agent, purpose: "speak", instruction, audience }, run.frame);
}

export function think(run: Run, action: Prose): void {
  const instruction = instructionOf(run, action);
  run.decision.begin("write", { agent: run.frame.agent, purpose: "think", instruction }, run.frame);
}

export function ask(run: Run, action: AskAction): void {
  const { options, silent, within, remindAfter, fallback } = action;
  const instruction = instructionOf(run, action);
  const words = action.question && spoken(run.value(action.question));
  const audience = audienceOf(run, action);
  const names = action.bind.map(bareName);
  const details = { options, silent, within, remindAfter, fallback };
  run.decision.begin("inquiry", { agent: run.frame.agent, audience, instruction, words, names, details }, run.frame);
}

/** Whatever the model says goes to the people whom the step names, or else where speech would go anyway. */
export function act(run: Run, action: Prose): void {
  const { decision, frame, step } = run;
  const instruction = instructionOf(run, action);
  const to = namesOf(mentionsIn(step.text, decision.state.agents).filter(isHuman));
  const privately = /\bprivately\b|\bin private\b/i.test(step.text);
  const audience = findAudience(decision.state, settingOf(decision.state, frame), { to, privately });
  beginTurn(decision, { agent: frame.agent, purpose: "step", instruction, audience }, frame);
}

function audienceOf({ decision, frame }: Run, target: Target): Audience {
  const audience = requireAudience(decision.state, settingOf(decision.state, frame), target);
  keepPartner(decision, frame, audience.to);
  return audience;
}

function instructionOf({ step, value }: Run, { template, details }: Prose): string {
  const text = template ? spoken(value(template)) : step.text;
  return details ? [text, ...outline(step.steps, "")].join("\n") : text;
}

function outline(steps: readonly Step[], indent: string): string[] {
  return steps.flatMap((step) => [`${indent}- ${step.text}`, ...outline(step.steps, `${indent}  `)]);
}
