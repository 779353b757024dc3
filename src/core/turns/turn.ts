/**
 * The tool loop, shared by steps, replies and tasks. The model acts, its calls run in order, and it acts again on
 * their results, until it calls nothing or a tool concludes the turn. Every call gets a result.
 */
import type { Audience } from "../conversation/audience.js";
import { messageIdOf, post } from "../conversation/messages.js";
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { findWork, hasChildren, type Work, type WorkBase, type Works } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { asText, type Json } from "../json.js";
import type { ActJob, Round, ToolCall } from "../ports/model.js";
import { acting, resultOfAct } from "./act.js";
import { readInput, toolsFor } from "./tool.js";

/** Rounds in a row with no word from a person. */
const MAX_ROUNDS = 12;
const MAX_IDENTICAL_CALLS = 3;
const MAX_RESULT_LENGTH = 50_000;
/** What the model is told of a call that gave nothing. */
export const NO_RESULT = "Done.";

type PendingCall = ToolCall & { id: string; result?: string };
type PendingRound = Omit<Round, "calls"> & { calls: PendingCall[] };

declare module "../engine/work.js" {
  interface Works {
    /** Its result is a `TurnResult`. */
    turn: Pick<ActJob, "purpose" | "instruction"> & {
      agent: string;
      /** Who hears the text that the model writes. With none, it is only the turn's result. */
      audience?: Audience;
      rounds?: PendingRound[];
      /** The round from which the bound is counted. */
      since?: number;
      /** Set by a tool that ends the turn, which happens once the round's other calls have their results. */
      conclusion?: Json;
    };
    act: { agent: string };
    /** Its name and arguments are in the turn's last round. */
    call: { callId: string };
  }
}

declare module "../engine/journal.js" {
  interface Events {
    "turn.acted": { id: string; round: PendingRound };
    "turn.answered": { id: string; callId: string; result: string };
  }
}

export type TurnResult = { text: string; conclusion?: Json };

export function beginTurn(decision: Decision, fields: Works["turn"], parent?: WorkBase): Work<"turn"> {
  return decision.begin("turn", fields, parent);
}

export function resultOfTurn(result: Json): TurnResult {
  return result as TurnResult;
}

/** It has just reached its bound on rounds. */
export function hasGivenUp(state: State, turn: Work<"turn">): boolean {
  return turn.since !== undefined && turn.since === turn.rounds?.length && !hasChildren(state, turn);
}

export function hasFailed({ result }: PendingCall): boolean {
  return result?.startsWith("Error: ") === true;
}

export const turns: Feature = {
  apply: {
    "turn.acted"(state, { id, round }): void {
      const turn = findWork(state, "turn", id);
      if (turn) turn.rounds = [...(turn.rounds ?? []), { ...round, calls: round.calls.map((call) => ({ ...call })) }];
    },
    "turn.answered"(state, { id, callId, result }): void {
      const call = lastCalls(findWork(state, "turn", id)).find((candidate) => candidate.id === callId);
      if (call) call.result = result;
    },
  },
  work: {
    turn: {
      advance: advanceTurn,
      receive(decision, turn, child, result): void {
        if (child.kind === "act") takeReply(decision, turn, child, result);
        if (child.kind === "call") {
          decision.emit({ type: "turn.answered", id: turn.id, callId: child.callId, result: forModel(result) });
        }
      },
    },
    act: acting,
    call: {
      advance: runCall,
      receive: (decision, call, _child, result): void => decision.finish(call, result),
    },
  },
};

export function lastCalls(turn: Work<"turn"> | undefined): PendingCall[] {
  return turn?.rounds?.at(-1)?.calls ?? [];
}

function advanceTurn(decision: Decision, turn: Work<"turn">): void {
  const { agent, rounds = [], since = 0, conclusion } = turn;
  const waiting = lastCalls(turn).filter((call) => call.result === undefined);
  if (waiting.length > 0) {
    beginCalls(decision, turn, waiting);
  } else if (conclusion !== undefined) {
    decision.finish(turn, { text: rounds.at(-1)?.text ?? "", conclusion });
  } else if (rounds.length - since >= MAX_ROUNDS) {
    decision.update(turn, { since: rounds.length });
    const task = turn.purpose === "step" ? `"${turn.instruction}"` : "its turn";
    throw new RoomError("stuck", `${agent} did not finish ${task} in ${MAX_ROUNDS} rounds. Resume to allow it more.`);
  } else {
    decision.begin("act", { agent }, turn);
  }
}

function beginCalls(decision: Decision, turn: Work<"turn">, unanswered: readonly PendingCall[]): void {
  const tools = new Map(toolsFor(decision, turn).map((tool) => [tool.name, tool]));
  const early = unanswered.filter((call) => !tools.get(call.name)?.last);
  const waiting = early.length > 0 ? early : unanswered;
  const alone = waiting.findIndex((call) => !tools.get(call.name)?.concurrent);
  for (const call of alone < 0 ? waiting : waiting.slice(0, Math.max(alone, 1))) {
    decision.begin("call", { callId: call.id }, turn);
  }
}

function takeReply(decision: Decision, turn: Work<"turn">, act: Work<"act">, result: Json): void {
  const { text, toolCalls = [], extra } = resultOfAct(result);
  if (text !== "" && turn.audience) post(decision, turn.agent, turn.audience, text, { id: messageIdOf(act) });
  if (toolCalls.length === 0) {
    decision.finish(turn, { text });
    return;
  }
  // Providers repeat their ids, so ours replace them: nine letters and digits, the one form that all accept.
  const stem = decision.state.seq.toString(36).padStart(6, "0");
  const calls = toolCalls.map((call, index) => ({ ...call, id: `c${stem}${index.toString(36).padStart(2, "0")}` }));
  decision.emit({ type: "turn.acted", id: turn.id, round: { text, calls, extra } });
}

function runCall(decision: Decision, call: Work<"call">): void {
  const turn = findWork(decision.state, "turn", call.parent);
  const asked = lastCalls(turn).find(({ id }) => id === call.callId);
  if (!turn || !asked) return;
  let result: Json | undefined;
  try {
    const tools = toolsFor(decision, turn);
    const tool = tools.find(({ name }) => name === asked.name);
    if (!tool) {
      const names = tools.slice(0, 40).map(({ name }) => name);
      throw new RoomError("unknown-tool", `There is no tool "${asked.name}". Use one of: ${names.join(", ")}.`);
    }
    refuseRepeat(turn, asked);
    result = tool.run(decision, readInput(tool, asked.arguments), call);
  } catch (error) {
    if (!(error instanceof RoomError)) throw error;
    result = `Error: ${error.message}`;
  }
  if (result !== undefined) decision.finish(call, result);
}

function refuseRepeat({ rounds = [], since = 0 }: Work<"turn">, call: PendingCall): void {
  const same = rounds
    .slice(since)
    .flatMap((round) => round.calls)
    .filter((other) => other.name === call.name && compact(other.arguments) === compact(call.arguments));
  if (same.findIndex((other) => other.id === call.id) >= MAX_IDENTICAL_CALLS) {
    throw new RoomError("repeated-call", "You have made this same call several times. Use its result and move on.");
  }
}

function compact(json: string): string {
  return json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
}

function forModel(result: Json): string {
  const text = asText(result) || NO_RESULT;
  return text.length > MAX_RESULT_LENGTH ? `${text.slice(0, MAX_RESULT_LENGTH)}… [cut short]` : text;
}
