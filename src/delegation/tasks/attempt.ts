/** One try at one target: settle the input, check it, do the work, check the result. A model may repair either. */
import { post } from "../../core/conversation/messages.js";
import { openQuestion } from "../../core/conversation/questions.js";
import type { Decision } from "../../core/engine/decision.js";
import type { Context, Feature, Settlement } from "../../core/engine/feature.js";
import { findWork, type Work } from "../../core/engine/work.js";
import { messageOf, RoomError } from "../../core/errors.js";
import { type ModelCall, modelCall, type Outcome } from "../../core/jobs/model-call.js";
import { asText, isObject, type Json, type JsonObject, ownValue } from "../../core/json.js";
import type { Scene } from "../../core/ports/model.js";
import type { Skill } from "../../core/ports/tools.js";
import { callPlaybook } from "../../core/steps/calls.js";
import { beginTurn, resultOfTurn } from "../../core/turns/turn.js";
import type { Delegation } from "../api.js";
import { enforce, propertiesOf, type Side } from "../contracts.js";
import { missing } from "../tools/catalogue.js";
import { execute } from "../tools/execution.js";
import { blankScene, payerFor, speakerFor } from "../voices.js";
import { briefFor, inputFrom, readAs } from "./brief.js";
import { recordOf } from "./records.js";
import { type Entry, rosterFor } from "./roster.js";

declare module "../../core/engine/work.js" {
  interface Works {
    attempt: {
      ref: string;
      stage?: "input" | "work" | "output";
      /** The input, and later the result. Boxed, because a patch cannot set null. */
      held?: { value: Json };
      /** What the check found wrong with it. */
      problem?: string;
      /** A model wrote the input, and so may repair it. */
      filled?: true;
      repairs?: number;
      /** Its agent or playbook has run a tool that is not safe to repeat. */
      acted?: true;
    };
    /** Its result is what is wrong with the value that its attempt holds, or null. */
    check: { side: Side };
    /** A tool has handed the task on. The report ends the task, and this with it. */
    report: { started?: string };
    /** Its result is the JSON that the model wrote, or else its text. */
    fill: { agent: string; side: Side };
  }
}

type Attempt = Work<"attempt">;

const MAX_REPAIRS = 2;

export const attempts: Feature = {
  work: {
    attempt: { advance, receive },
    check: {
      effect: {
        async perform(check, context): Promise<Settlement> {
          const attempt = attemptOf(context, check);
          const problem = await problemWith(targetOf(context, attempt), check.side, attempt.held?.value ?? null);
          return (decision: Decision, work: Work) => decision.finish(work, problem);
        },
      },
    },
    report: { waits: true },
    fill: modelCall(runFill, () => undefined),
  },
  scene(context: Context, work: Work, scene: Scene): void {
    const { state } = context;
    if (work.kind === "choose" && findWork(state, "delegation", work.parent)) Object.assign(scene, blankScene());
    const turn = findWork(state, "turn", work.parent);
    const task = turn && skillTaskOf(context, turn);
    if (!task) return;
    const skill = skillFor(context, task);
    if (!skill) throw missing(`the skill "${task.to}"`, "skills");
    Object.assign(scene, blankScene(), { guidance: [skill.instructions, "You cannot run scripts."] });
  },
};

/** The task for which this turn carries out a skill, if it does. */
export function skillTaskOf({ state }: Context, turn: Work<"turn">): Delegation | undefined {
  const attempt = findWork(state, "attempt", turn.parent);
  const record = attempt && recordOf(state, attempt);
  return record?.kind === "skill" ? record : undefined;
}

export function skillFor({ bindings }: Context, { to }: Delegation): Skill | undefined {
  return bindings.skills?.find(({ name }) => to === name || to === `skill:${name}`);
}

function attemptOf({ state }: Context, child: Work): Attempt {
  const attempt = findWork(state, "attempt", child.parent);
  if (!attempt) throw new Error("Work outside its attempt");
  return attempt;
}

function targetOf(context: Context, attempt: Attempt): Entry {
  const { from, to, kind } = recordOf(context.state, attempt);
  const target = rosterFor(context, from).find(({ name }) => name === to);
  if (target) return target;
  if (kind === "tool" || kind === "skill") throw missing(`the ${kind} "${to}"`, `${kind}s`);
  throw new RoomError("no-target", `${to} is no longer there.`);
}

async function problemWith(target: Entry, side: Side, value: Json): Promise<string | null> {
  const bare = side === "input" && target.listing?.wrapped && isObject(value) ? value.input : value;
  try {
    await enforce(target[side], structuredClone(bare), side, target.name);
    return null;
  } catch (error) {
    if (error instanceof RoomError && error.code === `invalid-${side}`) return messageOf(error);
    throw error;
  }
}

function advance(decision: Decision, attempt: Attempt): void {
  const { stage, held, problem } = attempt;
  const record = recordOf(decision.state, attempt);
  const target = targetOf(decision, attempt);
  if (problem !== undefined) return repair(decision, attempt, target, problem);
  if (stage === "output") return void decision.begin("check", { side: stage }, attempt);

  const input = held ? held.value : inputFrom(record, target, decision.bindings.model !== undefined);
  if (input === undefined) {
    decision.update(attempt, { stage: "input", filled: true });
    decision.begin("fill", { agent: payerFor(decision.state, record.from), side: "input" }, attempt);
  } else if (stage !== "work" && target.input && (attempt.filled || !target.listing)) {
    // A tool checks its own input, so here that is done only to let the model repair it.
    decision.update(attempt, { stage: "input", held: { value: input } });
    decision.begin("check", { side: "input" }, attempt);
  } else {
    beginWork(decision, attempt, target, input);
  }
}

function beginWork(decision: Decision, attempt: Attempt, target: Entry, input: Json): void {
  const { state } = decision;
  const record = recordOf(state, attempt);
  const task = findWork(state, "delegation", attempt.parent);
  const { listing, callee, kind, name } = target;
  if (listing || callee) {
    if (!isObject(input)) throw new RoomError("invalid-input", `The input for ${name} must be an object.`);
    // Retries of one target share a key, and each fallback has its own.
    const key = `${task?.id}-${task?.fallback.length}`;
    if (listing)
      execute(decision, { tool: listing.tool, server: listing.server, caller: record.from, input, key }, attempt);
    if (callee) callPlaybook(decision, callee, { named: input }, attempt, task?.step === "aloud" ? undefined : true);
  } else if (kind === "person") {
    askPerson(decision, attempt, name, briefFor(record, target, input));
  } else {
    const agent = kind === "agent" ? name : payerFor(state, record.from);
    beginTurn(decision, { agent, purpose: "task", instruction: briefFor(record, target, input) }, attempt);
  }
}

function answersInWords({ callee }: Entry): boolean {
  return !callee || (callee.playbook.steps.length === 0 && !callee.playbook.python);
}

function askPerson(decision: Decision, attempt: Attempt, person: string, text: string): void {
  const from = speakerFor(decision.state, recordOf(decision.state, attempt).from);
  openQuestion(decision, attempt, post(decision, from, { to: [person] }, text), person);
}

/** Words can be put right, by the model or the person whose they are. What code gave is rejected as it stands. */
function repair(decision: Decision, attempt: Attempt, target: Entry, problem: string): void {
  const { stage, filled, repairs = 0 } = attempt;
  const side = stage === "output" ? stage : "input";
  const repairable = side === "input" ? filled : answersInWords(target);
  if (!repairable || repairs >= MAX_REPAIRS) throw new RoomError(`invalid-${side}`, problem);
  decision.update(attempt, { repairs: repairs + 1 });
  if (side === "output" && target.kind === "person") {
    askPerson(decision, attempt, target.name, `${problem} Please answer again.`);
  } else {
    const { from } = recordOf(decision.state, attempt);
    const agent = side === "output" && target.kind === "agent" ? target.name : payerFor(decision.state, from);
    decision.begin("fill", { agent, side }, attempt);
  }
}

function receive(decision: Decision, attempt: Attempt, child: Work, result: Json): void {
  if (child.kind === "fill") return decision.update(attempt, { held: { value: result }, problem: null });
  if (child.kind === "check") {
    if (result !== null) decision.update(attempt, { problem: asText(result) });
    else if (child.side === "input") decision.update(attempt, { stage: "work", repairs: null });
    else decision.finish(attempt, attempt.held?.value);
    return;
  }
  if (child.kind === "execution") {
    const later = child.server === undefined && ownValue(decision.bindings.tools ?? {}, child.tool)?.reportsLater;
    return later
      ? void decision.begin("report", { started: child.started }, attempt)
      : decision.finish(attempt, result);
  }
  const value = child.kind === "turn" ? resultOfTurn(result).text : result;
  const target = targetOf(decision, attempt);
  const { output } = target;
  if (!output) return decision.finish(attempt, value);
  const inWords = typeof value === "string" && answersInWords(target);
  const held = { value: inWords ? readAs(output as JsonObject, value) : value };
  decision.update(attempt, { stage: "output", held, problem: null });
}

/** The model sees the task alone and has no tools, so a repair repeats nothing that the target did. */
async function runFill(work: Work<"fill">, { model, scene, context }: ModelCall): Promise<Outcome> {
  const attempt = attemptOf(context, work);
  const target = targetOf(context, attempt);
  const schema = (work.side === "input" ? target.parameters : target.output) as JsonObject;
  const { task, context: known } = recordOf(context.state, attempt);
  const lines = [
    `Task: ${task}`,
    known !== undefined && `Context: ${asText(known)}`,
    work.side === "input" && `Write the input for ${target.name}, to do this task. ${target.description}`,
    attempt.problem && `Correct this ${work.side}: ${asText(attempt.held?.value)}\n${attempt.problem}`,
    `Invent nothing. Reply with only JSON that follows this schema: ${JSON.stringify(schema)}`,
  ];
  const messages = [{ role: "user" as const, content: lines.filter(Boolean).join("\n") }];
  // Servers hold a reply to a schema only when it is an object's.
  const request = { model: scene.model, messages, schema: propertiesOf(schema).length > 0 ? schema : undefined };
  const { text, usage } = await model.chat(request, { signal: context.signal });
  return { result: readAs(schema, text), usage };
}
