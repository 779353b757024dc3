import type { ActAction, Action, Agent, Step, StepKind } from "../../core/program.js";
import type { DeclaredPlaybook } from "../declare/playbooks.js";
import { LIMITS } from "../limits.js";
import { relativePath } from "../source/paths.js";
import { readValues } from "../values/section.js";
import { addressOfAct } from "./address.js";
import { readCreation } from "./agents.js";
import { readApprovalSettings, splitSettings } from "./ask-settings.js";
import { readProseCall } from "./calls.js";
import { readConfirm } from "./confirm.js";
import { noteAsked, readConsent } from "./consent.js";
import { type Control, readControl, splitBranches, splitControl } from "./control.js";
import { isSpoken, splitHearers, withHearers } from "./hearers.js";
import { flatten, hasDetails, type Item } from "./items.js";
import { settleJumps } from "./jumps.js";
import { checkRespelled, inflectedIn } from "./left-out.js";
import { readLiteral } from "./literal.js";
import { makesCall, readOutcome } from "./outcomes.js";
import { keepValuesPrivate } from "./private-values.js";
import { noteStep } from "./pronouns.js";
import { pythonNames } from "./python-names.js";
import { noteAnswers, readQuestion } from "./question.js";
import { type Context, countMentions, Scope } from "./scope.js";
import { readSpeech } from "./speech.js";
import { MAX_PROSE, mask, matchOutside, ownWords, tidy, variablesIn, withoutAside, withoutRemark } from "./text.js";
import { withDeadlineAsSetting, withWaitFirst } from "./timing.js";
import { checkStep } from "./unkept.js";
import { withoutOrdinal } from "./verbs.js";

const ENDING =
  /^(.+?)(?:[,.;]? (?:and then|and|then)|[,.;]) ((?:end|exit) (?:the )?program|return "░*"|(?<=(?:[")],? and|then) )return(?: \$\S+?)?)\.?$/dis;

/** Fills in the steps of an agent's playbooks. */
export function readPlaybooks(agent: Agent, declared: DeclaredPlaybook[], context: Context): void {
  const texts = declared.map(({ items }) => flatten(items).map(({ text }) => text));
  const mentions = countMentions(texts.flat());
  const python = agent.python && pythonNames(agent);
  declared.forEach(({ playbook, items, values, at }, index) => {
    const scope = new Scope(context, agent, playbook, at, texts[index] ?? [], mentions, python);
    Object.assign(playbook, scope.template(playbook.description));
    if (values.length > 0) playbook.values = readValues(values, scope);
    for (const value of playbook.values ?? []) scope.declared.set(`$${value.name}`, value);
    playbook.steps = readSteps(items, 0, scope);
    settleJumps(playbook);
  });
  keepValuesPrivate(agent, declared, context.report);
}

function readSteps(items: Item[], depth: number, scope: Scope): Step[] {
  const steps: Step[] = [];
  for (const written of items.flatMap(splitBranches)) {
    scope.at = written.at;
    scope.isSettled = false;
    noteStep(written.text, scope);
    // Steps on one line nest too, and without end.
    steps.push(depth > LIMITS.nesting ? actStep(written, scope) : readStep(written, steps, depth, scope));
  }
  return steps;
}

function readStep(written: Item, before: Step[], depth: number, scope: Scope): Step {
  const consent = readConsent(written, (items) => readSteps(items, depth + 1, scope), scope);
  if (consent) return consent;
  const item = withDeadlineAsSetting(withWaitFirst(written, scope), scope);
  const control = splitControl(withoutOrdinal(tidy(withoutAside(item.text))), item.children.length > 0);
  noteAsked(item, scope);
  const step = control ? controlStep(item, control, before, depth, scope) : addressedStep(item, depth, scope);
  checkStep(item, step, scope);
  return step;
}

function controlStep(item: Item, control: Control, before: Step[], depth: number, scope: Scope): Step {
  const { keyword, body } = control;
  const previous = before.at(-1);
  if (keyword.startsWith("else") && !takesElse(previous)) {
    reportStrayElse(previous, scope);
    return actStep(item, scope);
  }
  const children = body ? [{ ...item, text: body }] : item.children;
  const hasBody = children.length > 0 || keyword === "else";
  const action = hasBody ? (readOutcome(control, before, scope) ?? readControl(control, scope)) : undefined;
  if (children.length === 0 && (item.text.endsWith(":") || scope.expression(control.head))) {
    const fix = "Indent the steps that belong to it.";
    scope.context.report.warn({ code: "missing-body", at: item.at, message: "No step is nested under this one.", fix });
  }
  if (!action) return actStep(item, scope);
  // The handlers of a loop are alternatives, of which one choice picks the one that fits.
  if (action.op === "when" && scope.loops > 0 && isHandler(previous)) Object.assign(action, { op: "else" });
  const loop = action.op === "while" || action.op === "for" ? 1 : 0;
  scope.loops += loop;
  scope.underCall = false;
  const steps = readSteps(children, depth + 1, scope);
  scope.loops -= loop;
  if ("condition" in action && typeof action.condition === "string") return stepOf(item, "judge", action, steps, scope);
  return stepOf(body ? item : { ...item, text: withoutRemark(item.text) }, "literal", action, steps, scope);
}

function takesElse(step: Step | undefined): boolean {
  return (
    step?.action.op === "if" ||
    step?.action.op === "when" ||
    (step?.action.op === "else" && step.action.condition !== undefined)
  );
}

function isHandler(step: Step | undefined): boolean {
  return step?.kind === "judge" && takesElse(step) && /^\W*when/i.test(step.text);
}

function reportStrayElse(previous: Step | undefined, { context, at }: Scope): void {
  // After a sentence with a condition in it, a model can still tell what is meant.
  if (previous?.kind === "act" && /\b(?:if|when|unless|whether)\b/i.test(previous.text)) return;
  const fix = 'Put it straight after an "If" step, indented alike.';
  context.report.doubt({ code: "stray-otherwise", at, message: 'No "If" comes before this step.', fix });
}

/** `refund($amount) (within 1 day; otherwise ask Cy)`: a call takes a question's settings, for its approval. */
function callWithSettings(item: Item, depth: number, scope: Scope): Step | undefined {
  const { bare, settings } = splitSettings(item);
  const isCall = settings.length > 0 && /\w\(░*\)(?: (?:as|into) \S+)?$/.test(mask(withoutRemark(bare.text)));
  const step = isCall ? plainStep(bare, depth, scope) : undefined;
  return step && { ...step, approval: readApprovalSettings(settings, scope) };
}

function addressedStep(item: Item, depth: number, scope: Scope): Step {
  const { bare, hearers } = splitHearers(item, scope);
  if (!hearers) return plainStep(item, depth, scope);
  scope.isSettled = Boolean(hearers.to ?? hearers.everyone);
  const plain = plainStep(bare, depth, scope);
  // A call has no audience of its own, so a model makes it.
  const step = isSpoken(plain) || plain.action.op === "think" ? plain : actStep(bare, scope);
  const text = step.text === bare.text ? item.text : step.text;
  return { ...step, text, action: withHearers(step.action, hearers, scope) };
}

function plainStep(item: Item, depth: number, scope: Scope): Step {
  const call = callWithSettings(item, depth, scope);
  if (call) return call;
  const text = withoutRemark(item.text);
  const isShort = mask(item.text).replaceAll("░", "").length <= MAX_PROSE;
  const literal =
    readLiteral(withoutOrdinal(tidy(text)), scope) ??
    (isShort && !hasDetails(item) ? readProseCall(tidy(text), scope) : undefined);
  if (literal) return withChildren({ ...item, text }, "literal", literal, depth, scope);
  const creation = isShort && item.children.length === 0 ? readCreation(tidy(text), scope) : undefined;
  if (creation) {
    const children = creation.then ? [{ ...item, text: creation.then }] : [];
    return withChildren({ ...item, text, children }, "literal", creation.action, depth, scope);
  }
  if (/^say ?\(/i.test(text)) {
    const message = "This Say cannot be read as a call, so a model will interpret it.";
    const fix = 'Check its quotes, brackets and variables. Write it like Say("Ana", "Hi $name").';
    scope.context.report.warn({ code: "unreadable-call", at: item.at, message, fix });
    return proseStep(item, undefined, depth, scope);
  }
  if (!isShort) return proseStep(item, undefined, depth, scope);

  const ending = item.children.length === 0 ? endingStep(item, depth, scope) : undefined;
  if (ending) return ending;
  const question = readQuestion(item, (bare) => speechOf(bare, scope), scope);
  if (question) return proseStep(question.bare, question.action, depth, scope);
  return proseStep(item, speechOf(item, scope), depth, scope);
}

function speechOf(item: Item, scope: Scope): Action | undefined {
  const details = hasDetails(item) ? flatten(item.children).map(({ text }) => text) : [];
  const text = withoutOrdinal(tidy(withoutAside(item.text)));
  return readConfirm(text, scope) ?? readSpeech(text, details.join(", ").slice(0, MAX_PROSE), scope);
}

/** `Thank her and end program` is a step that speaks, and then one that ends. */
function endingStep(item: Item, depth: number, scope: Scope): Step | undefined {
  const [, text, ending] = matchOutside(tidy(item.text), ENDING);
  // In `Ask her to save and exit the program`, the ending is hers.
  if (!text || !ending || ENDING.test(mask(text)) || / to (?!the |user)\p{Ll}/u.test(mask(text))) return undefined;
  const step = plainStep({ ...item, text, children: [{ ...item, text: ending }] }, depth, scope);
  return step.kind === "act" ? undefined : step;
}

function proseStep(item: Item, speech: Action | undefined, depth: number, scope: Scope): Step {
  if (speech?.op === "ask") noteAnswers(speech, scope);
  const spoken = speech && "keptFrom" in speech ? "literal" : "speak";
  const kind = speech?.op === "ask" || speech?.op === "confirm" ? "ask" : speech ? spoken : "act";
  const action: Action = { ...(speech ?? actOf(item, scope)), ...scope.template(item.text) };
  if (action.op !== "think" && !("to" in action)) checkRespelled(ownWords(item.text.slice(0, MAX_PROSE)), scope);
  return hasDetails(item) ? withDetails(item, kind, action, scope) : withChildren(item, kind, action, depth, scope);
}

function actOf({ text }: Item, scope: Scope): Action {
  for (const name of variablesIn(text)) if (!scope.known.has(name)) scope.mentioned.add(name);
  return {
    op: "act",
    ...addressOfAct(tidy(text), scope),
    ...namedIn(text, scope),
    ...(isReturn(text, scope) && { returns: true }),
  };
}

function namedIn(text: string, scope: Scope): Pick<ActAction, "named"> {
  const named = inflectedIn(ownWords(text.slice(0, MAX_PROSE)), scope);
  return named.length > 0 ? { named } : {};
}

/** `Return a summary` gives a value. `Return to the menu` and `Return her deposit` may well not. */
function isReturn(text: string, scope: Scope): boolean {
  const words = mask(tidy(text));
  const hasRecipient = / to (?:the )?(\p{L}+)\.?$/u.exec(words)?.[1];
  return (
    /^return (?!to |her |his |their |it to )/i.test(words) &&
    !/\b(?:if|unless)\b/i.test(words) &&
    !scope.context.directory.has(hasRecipient ?? "")
  );
}

/** The whole step, with its bullets, as one job for a model. */
function actStep(item: Item, scope: Scope): Step {
  const action: Action = {
    op: "act",
    ...addressOfAct(tidy(item.text), scope),
    ...namedIn(item.text, scope),
    ...scope.template(item.text),
  };
  return withDetails(item, "act", action, scope);
}

function withChildren(item: Item, kind: StepKind, action: Action, depth: number, scope: Scope): Step {
  for (const name of variablesIn(item.text)) scope.known.add(name);
  scope.underCall = item.children.length > 0 && makesCall(action);
  return stepOf(item, kind, action, readSteps(item.children, depth + 1, scope), scope);
}

function withDetails(item: Item, kind: StepKind, action: Action, scope: Scope): Step {
  for (const name of variablesIn(item.text)) scope.known.add(name);
  const steps = item.children.map((child) => withDetails(child, "act", { op: "act" }, scope));
  return stepOf(item, kind, { ...action, ...(steps.length > 0 && { details: true }) }, steps, scope);
}

function stepOf({ text, at }: Item, kind: StepKind, action: Action, steps: Step[], scope: Scope): Step {
  const { mainFile } = scope.context;
  // A program is stored and shipped, so it must not hold the folders of its author's machine.
  const file = at.file === mainFile ? {} : { file: relativePath(mainFile, at.file) };
  return { text, kind, line: at.number, ...file, steps, action };
}
