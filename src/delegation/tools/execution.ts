/**
 * One call of a tool, whether a model, a step or a delegated task made it.
 *
 * 1. It runs only with an input that meets its contract and, where that is needed, that a person approved.
 * 2. That it has started is stored first. If no outcome follows, only an idempotent tool is run again unasked.
 * 3. Results are recorded as they arrive, and acted on in `advance`, so that a pause loses none.
 */
import { post } from "../../core/conversation/messages.js";
import { openQuestion, pickedOption, type QuestionDetails } from "../../core/conversation/questions.js";
import type { Decision } from "../../core/engine/decision.js";
import type { Feature } from "../../core/engine/feature.js";
import type { JournalEvent, State } from "../../core/engine/journal.js";
import { allWork, type Failure, findWork, lineage, nearest, type Work, type Works } from "../../core/engine/work.js";
import { RoomError } from "../../core/errors.js";
import { asText, type Json, type JsonObject } from "../../core/json.js";
import type { RoomState } from "../../core/view.js";
import type { ToolCallState } from "../api.js";
import { propertiesOf } from "../contracts.js";
import { personFor, speakerFor } from "../voices.js";
import { listedArguments } from "./arguments.js";
import { findListing, labelOf, listingsFor, type ToolAddress, unknownTool } from "./catalogue.js";
import { type RunOutcome, running, type ToolQuestion } from "./run.js";

declare module "../../core/engine/work.js" {
  interface Works {
    execution: ToolAddress & {
      caller?: string;
      input: JsonObject;
      /** A step's arguments by position, until the tool's parameters are known. */
      args?: Json[];
      /** Stands for the work's id in the idempotency key, when several executions are attempts at one thing. */
      key?: string;
      approvedBy?: string;
      /** The approver whom the tool named. A stand-in may have given the approval in their place. */
      approvedAs?: string;
      edited?: true;
      /** The mark of the run that started the tool. */
      started?: string;
      /** What the tool has asked people, with their answers. */
      answers?: [question: string, answer: string][];
      /** What is to be done next, when that is not to run the tool. */
      next?: Exclude<RunOutcome, { result: Json }>;
    };
  }
}

declare module "../../core/engine/journal.js" {
  interface Events {
    "tool.called": { id: string; at: number; delegation?: string };
    "tool.moved": { id: string; patch: Partial<ToolCallState> };
  }
  interface State {
    /** Each is replaced, never changed in place. */
    toolCalls: Map<string, ToolCallState>;
  }
}

type Execution = Work<"execution">;

/** What a person's seat finishes an approval with. Text cannot take this form. */
export type Ruling = { approved: boolean; input?: JsonObject; reason?: string };

const [IT_RAN, RUN_AGAIN, GIVE_UP] = ["It went through", "Run it again", "Give up"] as const;
const AFTER_A_CUT = [IT_RAN, RUN_AGAIN, GIVE_UP];

export const executions: Feature = {
  initial: (): Partial<State> => ({ toolCalls: new Map() }),
  apply: {
    "tool.called"(state, { type: _, ...fields }): void {
      const work = findWork(state, "execution", fields.id);
      if (!work) throw new Error("A call of no tool");
      const { caller: agent, input } = work;
      state.toolCalls.set(work.id, { ...fields, tool: labelOf(work), agent, input, status: "running" });
    },
    "tool.moved"(state, { id, patch }): void {
      const call = state.toolCalls.get(id);
      if (call) state.toolCalls.set(id, { ...call, ...patch });
    },
  },
  work: {
    execution: {
      advance,
      receive(decision, execution, child, result): void {
        if (child.kind === "run") takeOutcome(decision, execution, result as RunOutcome);
        if (child.kind !== "question") return;
        if (child.approval) takeRuling(decision, execution, child.to, result as Ruling);
        else takeAnswer(decision, execution, asText(result));
      },
      release(decision, execution): void {
        const status = decision.state.toolCalls.get(execution.id)?.status ?? "";
        if (!["done", "failed", "refused"].includes(status)) move(decision, execution, { status: "cancelled" });
      },
    },
    run: running,
  },
  // A person allowed one run, which is the original's.
  forked: (state: State): JournalEvent[] =>
    allWork(state, "execution")
      .filter(({ approvedBy, started }) => approvedBy !== undefined && !started)
      .map(({ id }) => ({ type: "work.changed", id, patch: { approvedBy: null, approvedAs: null } })),
  view: (state: State): Partial<RoomState> => ({ toolCalls: [...state.toolCalls.values()] }),
};

export function execute(decision: Decision, fields: Works["execution"], parent: Work): void {
  const { id } = decision.begin("execution", fields, parent);
  const delegation = nearest(decision.state, parent, "delegation")?.ref;
  decision.emit({ type: "tool.called", id, at: decision.now, delegation });
}

/** Names the arguments that a step gave by position. */
export function namedInput(
  label: string,
  names: readonly string[],
  args: readonly Json[],
  named: JsonObject,
): JsonObject {
  if (args.length > names.length) {
    throw new RoomError("wrong-arguments", `${label}(${names.join(", ")}) was given ${args.length} arguments.`);
  }
  return { ...Object.fromEntries(args.map((value, index) => [names[index], value])), ...named };
}

function move(decision: Decision, { id }: Execution, patch: Partial<ToolCallState>): void {
  decision.emit({ type: "tool.moved", id, patch });
}

function advance(decision: Decision, execution: Execution): void {
  const { next, input, server, args } = execution;
  const tool = labelOf(execution);
  if (server !== undefined && args) {
    bindOnServer(decision, execution, server);
  } else if (!next) {
    if (decision.state.toolCalls.get(execution.id)?.status !== "running")
      move(decision, execution, { status: "running" });
    decision.begin("run", {}, execution);
  } else if ("failure" in next) {
    handUp(decision, execution, next.failure);
  } else if ("approver" in next) {
    const to = next.approver === true ? undefined : next.approver;
    const text = `May I run ${tool}?${listedArguments(input)}`;
    put(decision, execution, "approval", { text, to }, { approval: { tool, input } });
  } else if ("question" in next) {
    put(decision, execution, "asking", next.question);
  } else {
    const text = `${tool} was cut off, and its outcome is unknown. Please check. What now?${listedArguments(input)}`;
    put(decision, execution, "unknown", { text, to: execution.approvedBy, options: AFTER_A_CUT });
  }
}

function bindOnServer(decision: Decision, execution: Execution, server: string): void {
  const listings = decision.state.servers.get(server);
  if (!listings) return void decision.begin("discovery", { server }, execution);
  const usable = listingsFor(decision, execution.caller).filter((listing) => listing.server === server);
  const listing = findListing(usable, execution.tool);
  if (!listing) {
    const names = usable.map(({ tool }) => tool);
    // It may have gained the tool since, so resuming asks it again.
    decision.emit({ type: "server.listed", server });
    throw unknownTool(server, execution.tool, names);
  }
  const input = namedInput(labelOf(listing), propertiesOf(listing.parameters), execution.args ?? [], execution.input);
  decision.update(execution, { tool: listing.tool, input, args: null });
  move(decision, execution, { tool: labelOf(listing), input });
  decision.wake(execution);
}

function put(
  decision: Decision,
  execution: Execution,
  status: ToolCallState["status"],
  { text, to, options }: ToolQuestion,
  details: QuestionDetails = { options },
): void {
  const person = personFor(decision.state, execution, to);
  const message = post(decision, speakerFor(decision.state, execution.caller), { to: [person] }, text);
  openQuestion(decision, execution, message, person, details);
  move(decision, execution, { status });
}

function takeOutcome(decision: Decision, execution: Execution, outcome: RunOutcome): void {
  if ("failure" in outcome) return giveUp(decision, execution, outcome.failure);
  if (!("result" in outcome)) return decision.update(execution, { next: outcome });
  const { result } = outcome;
  const { edited, approvedBy, input } = execution;
  move(decision, execution, { status: "done", result });
  // An attempt that is this very call is left out: its retries share a key.
  for (const above of execution.started ? lineage(decision.state, execution).slice(2) : []) {
    if (above.kind === "attempt" && !above.acted) decision.update(above, { acted: true });
  }
  const told = edited && findWork(decision.state, "call", execution.parent);
  const change = `${approvedBy} changed the input to ${JSON.stringify(input)}. Result: ${asText(result)}`;
  decision.finish(execution, told ? change : result);
}

function takeRuling(decision: Decision, execution: Execution, by: string, ruling: Ruling): void {
  const { approved, input, reason } = ruling;
  if (approved !== true) {
    const fact = `${by} refused ${labelOf(execution)}, and it did not run.`;
    const explained = reason ? `${fact} Their reason: ${reason}` : fact;
    // A step's failure becomes the room's stop, which every seat shows, and the reason was not said to them all.
    const message = findWork(decision.state, "frame", execution.parent) ? fact : explained;
    return giveUp(decision, execution, { code: "refused", message }, explained);
  }
  const { next } = execution;
  const approvedAs = next && "approver" in next && next.approver !== true ? next.approver : null;
  decision.update(execution, {
    next: null,
    approvedBy: by,
    approvedAs,
    ...(input && { input, edited: true as const }),
  });
  move(decision, execution, { approvedBy: by, input });
}

function takeAnswer(decision: Decision, execution: Execution, text: string): void {
  const { next, answers = [] } = execution;
  if (next && "question" in next) {
    const answer = pickedOption(next.question.options ?? [], text) ?? text;
    return decision.update(execution, { next: null, answers: [...answers, [next.question.text, answer]] });
  }
  const choice = pickedOption(AFTER_A_CUT, text);
  if (choice === IT_RAN) takeOutcome(decision, execution, { result: null });
  // The answer was text, so a tool that needs approval needs it again.
  if (choice === RUN_AGAIN) decision.update(execution, { next: null, started: null, approvedBy: null });
  if (choice === GIVE_UP) {
    const message = `${labelOf(execution)} was cut off, and a person chose not to run it again.`;
    giveUp(decision, execution, { code: "outcome-unknown", message });
  }
}

function giveUp(decision: Decision, execution: Execution, failure: Failure, error = failure.message): void {
  decision.update(execution, { next: { failure } });
  move(decision, execution, { status: failure.code === "refused" ? "refused" : "failed", error });
}

/** A model hears of the failure and may do better. For a step the room stops, and resuming starts the call afresh. */
function handUp(decision: Decision, execution: Execution, failure: Failure): void {
  if (findWork(decision.state, "call", execution.parent))
    return decision.finish(execution, `Error: ${failure.message}`);
  decision.fail(execution, failure);
  if (!decision.state.work.has(execution.id)) return;
  decision.update(execution, { next: null, started: null, approvedBy: null, answers: null });
}
