/** The model call of a turn. */
import type { WorkKind } from "../engine/feature.js";
import { findWork, type Work } from "../engine/work.js";
import {
  addressed,
  type ModelCall,
  modelCall,
  type Outcome,
  streamingTo,
  withoutOwnLabel,
} from "../jobs/model-call.js";
import { act, nonsense, write } from "../jobs/on-chat.js";
import type { Json } from "../json.js";
import type { ActJob, ChatReply } from "../ports/model.js";
import { toolsFor } from "./tool.js";

const MAX_CALLS_IN_A_REPLY = 64;

export const acting: WorkKind<Work<"act">> = modelCall(runAct);

export function resultOfAct(result: Json): ChatReply {
  return result as unknown as ChatReply;
}

async function runAct(work: Work<"act">, call: ModelCall): Promise<Outcome> {
  const { model, scene, context } = call;
  const turn = findWork(context.state, "turn", work.parent);
  if (!turn) throw new Error("An act outside a turn");
  const { purpose, instruction, audience, rounds = [] } = turn;
  const job: ActJob = {
    scene,
    purpose,
    instruction,
    to: addressed(work, audience, call),
    tools: toolsFor(context, turn).map(({ name, description, parameters }) => ({ name, description, parameters })),
    rounds: rounds.map((round) => ({ ...round, calls: round.calls.map((made) => ({ result: "", ...made })) })),
  };
  const options = streamingTo(work, audience, call);
  const reply: ChatReply =
    purpose === "reply" && job.tools.length === 0
      ? await write(model, { scene, purpose, instruction, to: job.to }, options)
      : await act(model, job, options);

  const text = withoutOwnLabel(reply.text, scene.agent);
  // Calls cut off by the token limit may look whole and mean something else.
  const toolCalls = reply.truncated ? [] : (reply.toolCalls ?? []).slice(0, MAX_CALLS_IN_A_REPLY);
  const nothingDone = text === "" && toolCalls.length === 0 && rounds.length === 0;
  if (nothingDone && purpose === "step") throw nonsense("words or a tool call", text);
  return { result: { text, toolCalls, extra: reply.extra } as unknown as Json, usage: reply.usage };
}
