import type { Action, Agent, Step, StepKind } from "../../core/program.js";
import type { DeclaredPlaybook } from "../declare/playbooks.js";
import { LIMITS } from "../limits.js";
import { readSettings, splitSettings } from "./ask-settings.js";
import { readProseCall } from "./calls.js";
import { type Control, readControl, splitControl } from "./control.js";
import { flatten, type Item } from "./items.js";
import { readJump, readLiteral } from "./literal.js";
import { type Context, countMentions, Scope } from "./scope.js";
import { readSpeech } from "./speech.js";
import { mask, matchOutside, splitOutside, tidy, variablesIn, withoutRemark, withoutStop } from "./text.js";
import { isCode, startsWithVerb } from "./verbs.js";

/** A step with more prose than this is an act, whatever it says. */
const MAX_PROSE = 1000;

/** Fills in the steps of an agent's playbooks. */
export function readPlaybooks(agent: Agent, declared: DeclaredPlaybook[], context: Context): void {
  const texts = declared.map(({ items }) => flatten(items).map(({ text }) => text));
  const mentions = countMentions(texts.flat());
  declared.forEach(({ playbook, items, at }, index) => {
    const scope = new Scope(context, agent, playbook, at, texts[index] ?? [], mentions);
    Object.assign(playbook, scope.template(playbook.description));
    playbook.steps = readSteps(items, 0, scope);
  });
}

function readSteps(items: Item[], depth: number, scope: Scope): Step[] {
  const steps: Step[] = [];
  for (const item of items.flatMap(splitBranches)) {
    scope.at = item.at;
    if (item.text.length > LIMITS.step) {
      const message = `A step may have ${LIMITS.step} characters. This one is longer.`;
      scope.context.report.error({ code: "too-long", at: item.at, message, fix: "Split it into several steps." });
      continue;
    }
    const control =
      depth < LIMITS.nesting ? splitControl(tidy(withoutRemark(item.text)), item.children.length > 0) : undefined;
    steps.push(control ? controlStep(item, control, steps.at(-1), depth, scope) : plainStep(item, depth, scope));
  }
  return steps;
}

/** `If x, y, otherwise z` on one line is two steps. */
function splitBranches(item: Item): Item[] {
  if (!/^(?:if|else if|otherwise,? if) /i.test(item.text) || item.children.length > 0) return [item];
  return splitOutside(item.text, /[,;.] (?=(?:otherwise|else)\b.)| (?<!\w,? )(?=otherwise )/gi).map((text) => ({
    ...item,
    text,
  }));
}

function controlStep(item: Item, control: Control, previous: Step | undefined, depth: number, scope: Scope): Step {
  const { keyword, body } = control;
  if (keyword.startsWith("else") && !takesElse(previous)) {
    // After a sentence with a condition in it, a model can still tell what is meant.
    if (!/\b(?:if|when|unless|whether)\b/i.test(previous?.action.op === "act" ? previous.text : "")) {
      const fix = 'Put it straight after an "If" step, indented alike.';
      scope.context.report.doubt({
        code: "stray-otherwise",
        at: item.at,
        message: 'No "If" comes before this step.',
        fix,
      });
    }
    return actStep(item, scope);
  }
  const children = body ? [{ ...item, text: body }] : item.children;
  // On one line, `When …` may mean waiting for it, and a second sentence may or may not be under the condition.
  const unclear = body && (keyword.startsWith("when") || (/while|until|long/.test(keyword) && /\. /.test(mask(body))));
  const action = (children.length > 0 || keyword === "else") && !unclear ? readControl(control, scope) : undefined;
  if (!action) return actStep(item, scope);
  const loop = action.op === "while" || action.op === "for" ? 1 : 0;
  const judged = "condition" in action && typeof action.condition === "string";
  scope.loops += loop;
  const steps = readSteps(children, depth + 1, scope);
  scope.loops -= loop;
  return stepOf(
    item,
    judged ? item.text : withoutRemark(item.text),
    judged ? "judge" : "literal",
    action,
    steps,
    scope,
  );
}

function takesElse(step: Step | undefined): boolean {
  return step?.action.op === "if" || (step?.action.op === "else" && step.action.condition !== undefined);
}

function plainStep(item: Item, depth: number, scope: Scope): Step {
  const finish = (from: Item, text: string, kind: StepKind, action: Action, details = false): Step => {
    noteMentions(details ? [from] : [{ ...from, children: [] }], scope);
    const steps = details ? detailSteps(from.children, scope) : readSteps(from.children, depth + 1, scope);
    return stepOf(item, text, kind, action, steps, scope);
  };
  const code = withoutRemark(item.text);
  const literal = readLiteral(tidy(code), scope);
  if (literal) return finish(item, code, "literal", literal);
  if (mask(item.text).replaceAll("░", "").length > MAX_PROSE) return actStep(item, scope);
  const call = readProseCall(tidy(code), scope);
  if (call && !hasDetails(item)) return finish(item, code, "literal", call);

  const ending = depth < LIMITS.nesting ? splitEnding(item, depth, scope) : undefined;
  if (ending) return ending;

  const { bare, settings } = splitSettings(item);
  const question = settings.length > 0 ? speechOf(bare, scope) : undefined;
  const [from, speech] =
    question?.op === "ask" ? [bare, { ...question, ...readSettings(settings, scope) }] : [item, speechOf(item, scope)];
  const details = hasDetails(from);
  const prose = { ...scope.template(from.text), ...(details && { details }) };
  const kind = speech?.op === "ask" ? "ask" : speech ? "speak" : "act";
  return finish(from, from.text, kind, { ...(speech ?? { op: "act" }), ...prose }, details);
}

function speechOf(item: Item, scope: Scope): Action | undefined {
  const details = hasDetails(item) ? flatten(item.children).map(({ text }) => text) : [];
  return readSpeech(tidy(item.text), details.join(", ").slice(0, MAX_PROSE), scope);
}

/** `Thank her and end program` is a step that speaks, and one that ends. */
function splitEnding(item: Item, depth: number, scope: Scope): Step | undefined {
  const pattern =
    /^(.+?)(?:[,.;]? (?:and then|and|then)|[,.;]) ((?:end|exit) (?:the )?program\.?|return (?:\$\S+|"░*"))$/dis;
  const [, head, tail] = item.children.length === 0 ? matchOutside(tidy(item.text), pattern) : [];
  if (
    !head ||
    !tail ||
    / to \w/i.test(mask(head).replace(/ to (?:the |user|\p{Lu})/gu, "")) ||
    !readJump(withoutStop(tail), scope)
  )
    return undefined;
  const step = plainStep({ ...item, text: head, children: [{ ...item, text: tail }] }, depth, scope);
  return step.kind === "act" ? undefined : step;
}

/** Bullets are part of their step, not steps themselves, when it introduces them or none of them gives an order. */
function hasDetails({ text, children }: Item): boolean {
  if (
    children.length === 0 ||
    children.some((child) => isCode(child.text) || /^(?:ask |(?:say|tell) .*")/i.test(child.text))
  )
    return false;
  return (
    (text.endsWith(":") && !/\b(?:steps|do the following):$/i.test(text)) ||
    !children.some((child) => startsWithVerb(child.text))
  );
}

/** The whole step, with its bullets, as one job for a model. */
function actStep(item: Item, scope: Scope): Step {
  noteMentions([item], scope);
  const action: Action = {
    op: "act",
    ...scope.template(item.text),
    ...(item.children.length > 0 && { details: true }),
  };
  return stepOf(item, item.text, "act", action, detailSteps(item.children, scope), scope);
}

function detailSteps(items: Item[], scope: Scope): Step[] {
  return items.map((item) => stepOf(item, item.text, "act", { op: "act" }, detailSteps(item.children, scope), scope));
}

function noteMentions(items: Item[], scope: Scope): void {
  for (const name of flatten(items).flatMap(({ text }) => variablesIn(text))) scope.known.add(name);
}

function stepOf({ at }: Item, text: string, kind: StepKind, action: Action, steps: Step[], scope: Scope): Step {
  return { text, kind, line: at.number, ...(at.file !== scope.context.mainFile && { file: at.file }), steps, action };
}
