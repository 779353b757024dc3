/**
 * Steps that speak of a wait, a deadline or a person's say, and were not read as one. Left alone they would go on at
 * once, so each is reported with the form that works. The rules go by the shape of the sentence, not by its verb.
 */
import type { Step } from "../../core/program.js";
import type { Finding } from "../diagnostics.js";
import { personAt } from "./consent.js";
import { looksForeign, namesMoment, namesTime } from "./foreign.js";
import type { Item } from "./items.js";
import type { Scope } from "./scope.js";
import { CLOCK, DAY, isContent, LENGTH, lastOrder, proseOf, TIME } from "./time-words.js";
import { unaskedCondition, unaskedSay } from "./unasked.js";
import { leadingVerb } from "./verbs.js";

const WAITS =
  'Give the wait a step of its own: "Wait 15 minutes", "Wait $n days" or "Wait until Monday at 9am". If the time is part of the message, put "that" before it.';
const WAIT: Finding = {
  code: "unreadable-wait",
  message: "This step names a time, and would not wait for it.",
  fix: WAITS,
};
const DEADLINE: Finding = {
  code: "unreadable-deadline",
  message: "This question would have no deadline.",
  fix: 'End a plain question with "(within 10 minutes)" or "(by 5pm)". If the time is part of the question, put that in quotes.',
};
const CONDITION: Finding = {
  code: "unreadable-wait",
  message: "Nothing would tell this step that its wait is over.",
  fix: 'Write "Wait for Ana to reply" or "Wait 15 minutes", or move what follows to a playbook with a trigger such as "On event paid".',
};
const FREE_FORM: Finding = {
  code: "free-form-step",
  message: "This step is not in the English forms, so any branch, loop, wait or setting in it is left to a model.",
  fix: 'Write those parts as "If …", "Otherwise", "While …", "Wait 2 days" or "(within 1 hour)". The rest may be in any language.',
  unsure: true,
};
const WAITING =
  /(?:^|[,;.(] ?|\b(?:and|then|but|first|please|just) )(?:wait|await|pause|sleep|delay|hold (?:on|off))\b(.*)/i;

const OWN_DAY = /^(?:tomorrow|tonight|next)/i;
const HAS_LINK = /\b(?:for|of|from|to|until|till|by|before|than|about|the) $/i;
const ENDS_WITH_TIME = /* @__PURE__ */ new RegExp(
  `^(?: (?:at |on )?(?:${CLOCK}|${DAY}|\\d\\d?|morning|afternoon|evening|sharp))*(?: [A-Z]{3,4})?(?:$|[,;.]| \\(| and | as )`,
  "u",
);

export function checkStep(item: Item, step: Step, scope: Scope): void {
  if (step.kind === "literal") return;
  const words = proseOf(step.text);
  const finding =
    step.kind === "judge"
      ? unaskedCondition(words, scope)
      : (inOtherLanguage(item, step, words) ??
        unaskedSay(step, words, scope) ??
        unkeptTime(step, words, scope) ??
        unkeptSetting(step) ??
        unreadMoment(step, words));
  if (!finding) return;
  const { unsure, ...problem } = finding;
  scope.context.report[unsure ? "warn" : "error"]({ ...problem, at: item.at });
}

function inOtherLanguage({ children }: Item, step: Step, words: string): Finding | undefined {
  if (step.kind !== "act" || !looksForeign(words)) return undefined;
  const hasSettings = /[(（].*[:;：].*[)）]$/.test(words);
  return children.length > 0 || hasSettings || namesTime(words) ? FREE_FORM : undefined;
}

/** It is tried last, since `At 17:30 ping Ana` looks foreign too, and is an error. */
function unreadMoment({ kind }: Step, words: string): Finding | undefined {
  return kind === "act" && looksForeign(words) && namesMoment(words) ? FREE_FORM : undefined;
}

/** A question's settings under any other step are only words for the model. */
function unkeptSetting({ action, kind, steps }: Step): Finding | undefined {
  const isSetting = ({ text }: Step): boolean =>
    /^(?:within|deadline|remind (?:\w+ )?after)\b.*(?:\d|\$)/i.test(proseOf(text));
  return kind !== "ask" && "details" in action && steps.some(isSetting) ? DEADLINE : undefined;
}

function unkeptTime(step: Step, words: string, scope: Scope): Finding | undefined {
  const { action } = step;
  const isQuestion = step.kind === "ask";
  const times = [...words.matchAll(new RegExp(TIME, "giu"))];
  if (/^(?:later|after a (?:while|bit|time))\b/i.test(words)) return WAIT;
  const waiting = WAITING.exec(words);
  if (waiting && !isQuestion && !isContent(words.slice(0, waiting.index + 1))) {
    const found = unkeptWait(waiting[1]?.trim() ?? "", waiting.index === 0, scope);
    if (found) return found;
  }
  for (const { 0: time, index } of times) {
    const [before, after] = [words.slice(0, index), words.slice(index + time.length)];
    const { family, rest } = leadingVerb(lastOrder(before));
    const isLength = new RegExp(`^${LENGTH}`, "iu").test(time);
    if (isQuestion || /(?:^|[,;.] |\b(?:and|then) )(?:\w+ly )?ask /i.test(before)) {
      const found = unkeptDeadline(
        before,
        after,
        isLength && (!/^an?\b/i.test(time) || /\b(?:\w*in|of|her|him|them) $/i.test(before)),
      );
      if (found && !("within" in action && found.unsure)) return found;
    }
    const opening = /^(?:(?:after|in|at|on|within|by|every) (?:the |about |a )?)?$/i.test(before);
    const isTopic = new RegExp(`^${DAY}`, "iu").test(time) && !new RegExp(`^(?: at)? ${CLOCK}`, "iu").test(after);
    if (opening && !(isTopic && /^on /i.test(before)) && !after.startsWith("'"))
      return /^(?:within|by) /i.test(before) ? DEADLINE : WAIT;
    // A reminder is for later by its nature, whatever it is about.
    if (/^remind .* about /i.test(before) && /^tomorrow/i.test(time) && !HAS_LINK.test(before))
      return { ...WAIT, unsure: true };
    if (isContent(before)) continue;
    const isLater = /^ (?:later|from now)\b/i.test(after) && !/\b(?:to|for|as) $/i.test(before);
    if (isLength && (isLater || /\bafter (?:about |a )?$/i.test(before))) return WAIT;
    if (isQuestion && isAtListener(rest, scope) && !/["$]/.test(rest)) return WAIT;
    // After exact words a time can only be the step's own. After others it may be what they are about.
    const isMoment = !isLength && (/\b(?:at|on) $/i.test(before) || (OWN_DAY.test(time) && !HAS_LINK.test(before)));
    if (isMoment && isQuestion && /" (?:(?:as|into) \S+ )?(?:at |on )?$/.test(before)) return WAIT;
    // In `Book a table at 7pm` it is the time of the thing that is made.
    const acts = step.kind === "act" && !opening && !(family === "do" && /^an? /.test(rest));
    if (isMoment && (isQuestion || acts) && ENDS_WITH_TIME.test(after)) return { ...WAIT, unsure: true };
    if (step.kind === "act" && (family !== "address" || /^let $/i.test(before))) {
      // `Sit tight for ten minutes` has nothing else for the time to be about.
      const ends = /^(?:$|[,;.]| (?:first|more|longer|break|pause|before|and|then)\b)/.test(after);
      if (isLength && isBare(before) && (ends || /^let $/i.test(before))) return WAIT;
      // `Schedule a call in 2 days` is done now, and `Try again in 2 days` is not.
      if (isLength && ends && /\bin $/i.test(before))
        return { ...WAIT, unsure: !/\b(?:again|back|up|retry)\b/i.test(before) };
      if (isLength && /^(?:give \S+|allow) $/i.test(before) && /^ (?:to|for) /.test(after))
        return { ...WAIT, unsure: true };
    } else if (!isQuestion && /^(?:$|[,;.)]| (?:at|about|that|to|and|of)\b)/.test(after)) {
      if (isAtListener(rest, scope)) return WAIT;
      // In `Offer Ana a table at 7pm` the time may as well be the table's.
      const unsure = !isLength || family !== "address" || /^offer/i.test(lastOrder(before));
      if (/\b(?:in|at) (?:about |a )?$/i.test(before)) return { ...WAIT, unsure };
    }
  }
  return undefined;
}

/** `object` is what follows the verb. Agents and people can be waited for, by the model's own means. */
function unkeptWait(object: string, opensStep: boolean, scope: Scope): Finding | undefined {
  if (new RegExp(TIME, "iu").test(object)) return WAIT;
  if (!opensStep || /^[,;.]|^(?:and|the|her|his|their) /.test(object)) return undefined;
  if (!/^(?:for|until|till|on) /i.test(object)) return WAIT;
  const { agents, humans } = scope.context.directory;
  if (agents.length - humans.length > 1) return undefined;
  // With a person in it, the model can at least ask them.
  return { ...CONDITION, unsure: object.split(" ").some((word) => personAt(word, scope)) };
}

function unkeptDeadline(before: string, after: string, isLength: boolean): Finding | undefined {
  // What is set off from the question, as in `(timeout: 10 minutes)`, is about the question.
  if (isLength && /[;(][^;()]*$/.test(before) && !/\be\.g\.|such as|example|options/i.test(before)) return DEADLINE;
  if (isContent(before)) return /\bwithin $/i.test(before) ? { ...DEADLINE, unsure: true } : undefined;
  if (/\b(?:by|before|until|till|than|deadline:?(?: of| is)?) (?:the )?$/i.test(before)) return DEADLINE;
  // `for 2 weeks`, `in the last 7 days` and `a 10 minute slot` say what is asked for.
  const isSubject = /\b(?:last|past|per|(?<!wait )for(?: the \w+)?|than) $/i.test(before);
  const ends = /^(?:$|[,;.)]| (?:to|for|or|and|then|otherwise|at most|max\w*|tops|deadline|time\w*|limit)\b)/i.test(
    after,
  );
  return isLength && !isSubject && ends ? DEADLINE : undefined;
}

function isBare(before: string): boolean {
  const { family, verb, rest } = leadingVerb(before);
  const idles = family === undefined || /^(?:hold|take|keep|do|give|let|stop|leave|have)$/.test(verb);
  return idles && /^(?:[a-z]+ ?){0,3}$/.test(rest) && !/\b(?:the|her|his|their|by|with|of)\b|\ban? \w/.test(rest);
}

/** Whether the words name a listener and no more, as in `Remind Ana (again) on`. */
function isAtListener(words: string, scope: Scope): boolean {
  return /^(?:(?:"░*"|\$\w+) ?)?(?:again ?)?(?:on|next|in|at)?$/.test(personAt(words, scope)?.rest ?? "?");
}
