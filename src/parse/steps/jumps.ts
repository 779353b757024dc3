/** Steps whose meaning depends on the steps around them, settled once the whole playbook has been read. */
import type { Action, Playbook, Step } from "../../core/program.js";
import { constant } from "./nodes.js";
import { tidy, withoutStop } from "./text.js";

const GO_BACK =
  /^(?:(?:go|jump|loop) back to|(?:go|jump|return) to(?= step \d)|(?:repeat|restart|start again) from) (.+)/i;
const START_OVER = /^(?:start (?:over|again)|restart)(?: from the (?:beginning|start|top))?$/i;
const MEETING_END = /^(?:end|close|adjourn|leave|exit) (?:the |this )?meeting$/i;
const FILLER = /^(?:the|a|an|to|for|of|and|step|where|that|which|we|you|their|her|his|again)$/;
/** How many steps back a description is looked for. */
const REACH = 200;

interface Placed {
  step: Step;
  path: number[];
}

export function settleJumps(playbook: Playbook): void {
  const earlier: Placed[] = [];
  const visit = (steps: Step[], above: number[], inLoop: boolean): void => {
    for (const [index, step] of steps.entries()) {
      const path = [...above, index];
      const text = step.kind === "act" && step.steps.length === 0 ? withoutStop(tidy(step.text)) : "";
      const target = targetOf(text, path, earlier, playbook);
      let action: Action | undefined = target && { op: "goto", path: target };
      if (playbook.meeting && MEETING_END.test(text)) action = meetingEnd(text, index < steps.length - 1, inLoop);
      if (action) Object.assign(step, { kind: "literal", action });
      if (step.action.op !== "else") earlier.push({ step, path });
      const loops = step.action.op === "while" || step.action.op === "for";
      if (!("details" in step.action)) visit(step.steps, path, inLoop || loops);
    }
  };
  visit(playbook.steps, [], false);
}

/** The meeting closes when its playbook returns, so steps that follow in the same list still run in it. */
function meetingEnd(text: string, isFollowed: boolean, inLoop: boolean): Action {
  if (/^(?:leave|exit)/i.test(text)) return { op: "return" };
  if (isFollowed) return { op: "evaluate", value: constant(null) };
  return inLoop ? { op: "break" } : { op: "return" };
}

function targetOf(text: string, path: number[], earlier: Placed[], playbook: Playbook): number[] | undefined {
  const where = START_OVER.test(text) ? "the start" : GO_BACK.exec(text)?.[1];
  if (where === undefined) return undefined;
  if (/^(?:the )?(?:beginning|start|top|first step)$/i.test(where)) return [0];
  const number = /^step (\d{1,4})$/i.exec(where)?.[1];
  if (number) {
    const op = playbook.steps[Number(number) - 1]?.action.op;
    return op && op !== "else" ? [Number(number) - 1] : undefined;
  }
  // The conditions that the step stands under are not what it means by an earlier step.
  const before = earlier.slice(-REACH).filter((other) => !path.join(".").startsWith(`${other.path.join(".")}.`));
  if (/^(?:the )?(?:previous|last) step$/i.test(where))
    return before.findLast((other) => other.path.length <= path.length)?.path;
  const wanted = stemsOf(where);
  const matches = before.filter(({ step }) => wanted.every((stem) => stemsOf(step.text).includes(stem)));
  return wanted.length > 0 && matches.length === 1 ? matches[0]?.path : undefined;
}

function stemsOf(text: string): string[] {
  const words =
    text
      .slice(0, 300)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLER.test(word)).map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, ""));
}
