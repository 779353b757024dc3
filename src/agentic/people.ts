/** Where the team waits for a person: its questions, and the checkpoints that only a person can pass. */
import { post } from "../core/conversation/messages.js";
import { openQuestion, pickedOption } from "../core/conversation/questions.js";
import type { Decision } from "../core/engine/decision.js";
import type { Feature } from "../core/engine/feature.js";
import type { State } from "../core/engine/journal.js";
import { allWork, findWork, nearest, type Work } from "../core/engine/work.js";
import { asText, type Json } from "../core/json.js";
import { nameKey } from "../core/names.js";
import { changeSubtask, keyOf, type SubtaskChange } from "./progress.js";
import { announce, goalOf, type Lead, needsPerson } from "./team.js";

const CHOICES = ["Approve", "Request changes"];
/** The whole reply must agree: "yes, but…" is a request for changes. */
const AGREEMENT = /^(?:yes|y|ok|okay|i?approved?|lgtm|looksgood|goahead|proceed|please|thanks|thankyou){1,4}$/;
const COURTESY = /^(?:please|thanks|thankyou)+$/;
const REMEMBERED_DECISIONS = 10;

declare module "../core/engine/work.js" {
  interface Works {
    /** Its result is whether the person approved. */
    checkpoint: { name: string; subtask?: SubtaskChange; checkpoints: string[] };
  }
}

declare module "../core/engine/journal.js" {
  interface Events {
    "checkpoint.approved": { names: string[] };
  }
  interface State {
    /** The latest answers that people gave the whole team, which no summary may lose. */
    decisions: { question: string; answer: string; by: string }[];
  }
}

export const people: Feature = {
  initial: (): Partial<State> => ({ decisions: [] }),
  apply: {
    "goal.set"(state): void {
      state.decisions = [];
    },
    "checkpoint.approved"(state, { names }): void {
      const goal = goalOf(state);
      state.goal = { ...goal, approved: [...new Set([...goal.approved, ...names])] };
    },
    "message.posted"(state, { replyTo, meeting, from, text }): void {
      const asked = findWork(state, "question", replyTo);
      if (!asked || !meeting || nearest(state, asked, "lead")?.meeting !== meeting) return;
      const question = state.messageById.get(asked.messageId ?? "")?.text ?? "";
      const answer = pickedOption(asked.options ?? [], text) ?? text;
      state.decisions = [...state.decisions, { question, answer, by: from }].slice(-REMEMBERED_DECISIONS);
    },
  },
  react: {
    "work.began"(decision, { work }): void {
      const question = findWork(decision.state, "question", work.id);
      if (!question || !needsPerson(decision.state, question)) return;
      const how = question.approval ? "Approve or refuse" : "Answer";
      announce(decision, `The team is waiting for ${question.to}. ${how} to go on.`);
    },
  },
  work: { checkpoint: { receive: takeVerdict } },
};

/** Records a manager's report, unless it finishes a subtask that a person must approve first. True if it was recorded. */
export function reportProgress(decision: Decision, lead: Lead, change: SubtaskChange): boolean {
  const { state } = decision;
  const key = keyOf(change.subtask);
  const checkpoints = goalOf(state).checkpoints.filter((name) => covers(name, change.subtask));
  const finishes = change.status === "complete" && state.progress.get(key)?.status !== "complete";
  if (!finishes || !(goalOf(state).approveMilestones || checkpoints.length > 0)) {
    changeSubtask(decision, change);
    return true;
  }
  if (!allWork(state, "checkpoint").some(({ name }) => keyOf(name) === key)) {
    changeSubtask(decision, { ...change, status: "in_progress" });
    seekApproval(decision, lead, { name: change.subtask, subtask: change, checkpoints });
  }
  return false;
}

/** Asks for the next approval that the goal's end needs. False when there is none. */
export function seekFinalApproval(decision: Decision, lead: Lead, lastApproved: boolean): boolean {
  const { checkpoints, approved, approveMilestones, text } = goalOf(decision.state);
  // An earlier approval does not stand for a subtask that is open, or open again.
  const open = [...decision.state.progress.values()].find(
    ({ subtask, status }) => status !== "complete" && checkpoints.some((checkpoint) => covers(checkpoint, subtask)),
  );
  const name = checkpoints.find((checkpoint) => !approved.includes(checkpoint));
  if (open) reportProgress(decision, lead, { subtask: open.subtask, status: "complete" });
  else if (name !== undefined) seekApproval(decision, lead, { name, checkpoints: [name] });
  else if (approveMilestones && !lastApproved) seekApproval(decision, lead, { name: text, checkpoints: [] });
  else return false;
  return true;
}

function seekApproval(decision: Decision, lead: Lead, fields: Omit<Work<"checkpoint">, "id" | "kind">): void {
  const { by } = goalOf(decision.state);
  const checkpoint = decision.begin("checkpoint", fields, lead);
  const question = `"${fields.name}" is ready for your approval. Approve it, or say what should change.`;
  const message = post(decision, lead.agent, { meeting: lead.meeting, addressees: [by] }, question);
  openQuestion(decision, checkpoint, message, by, { options: CHOICES });
}

function takeVerdict(decision: Decision, checkpoint: Work<"checkpoint">, _question: Work, result: Json): void {
  const reply = asText(result);
  const words = nameKey(pickedOption(CHOICES, reply) ?? reply);
  const approved = AGREEMENT.test(words) && !COURTESY.test(words) && !reply.includes("?");
  const { subtask, checkpoints } = checkpoint;
  if (approved) decision.emit({ type: "checkpoint.approved", names: checkpoints });
  if (subtask)
    changeSubtask(decision, approved ? subtask : { subtask: subtask.subtask, notes: `Not approved: ${reply}` });
  decision.finish(checkpoint, approved);
}

/** A checkpoint covers a subtask whose name holds all of its words. */
function covers(checkpoint: string, subtask: string): boolean {
  const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const own = words(subtask);
  return nameKey(checkpoint) === nameKey(subtask) || words(checkpoint).every((word) => own.includes(word));
}
