/**
 * Stands between a piece of work and its model. Every request passes here, whatever the job, so each one is paid for,
 * shown to the application, and checked for being whole.
 */

import { messageIdOf } from "../conversation/messages.js";
import type { AnyWork } from "../engine/schema.js";
import { ModelError, messageOf, RoomError } from "../errors.js";
import type { CallOptions, ChatReply, ChatRequest, Model, Usage, Written } from "../ports/model.js";
import type { ModelCallRecord, ModelRequest } from "./call-record.js";
import { checkHistory } from "./dropped-history.js";
import { ORIGINALS } from "./model-for.js";
import { UnusableReply } from "./on-chat.js";
import { modelNameOf, NOTHING_SPENT, spend, usedBy } from "./spending.js";
import type { Context, EventOf } from "./state.js";
import { estimateTokens } from "./tokens.js";

type ModelWork = AnyWork & { agent: string };
type Reply = Partial<ChatReply & Written>;
type Job = (request: object, options: CallOptions) => Promise<Reply>;

export interface Meter {
  /** To be called in the model's place. */
  model: Model;
  /** What its requests have cost so far, for the caller to store. */
  used: EventOf<"model.used">[];
}

/** `promptTokens` estimates a prompt that the model words itself. */
export function meter(
  context: Context,
  work: ModelWork,
  original: Model,
  now: () => number,
  promptTokens: () => number,
): Meter {
  const used: Meter["used"] = [];

  async function send(job: string, request: object, options: CallOptions): Promise<Reply> {
    const first = used.length;
    const report = reporter(context, work, { job, request, provider: original.provider, startedAt: now() });
    const pay = (usage: Usage | undefined, model?: string, reply?: Reply): void => {
      const estimate = (): Usage => ({
        inputTokens: "messages" in request ? estimateTokens(JSON.stringify(request)) : promptTokens(),
        outputTokens: tokensIn(reply),
      });
      used.push(usedBy(context, work, usage, estimate, model));
    };
    let reply: Reply | undefined;
    let error: ModelCallRecord["error"];
    let streamed = "";
    const onDelta = (piece: string): void => {
      streamed += piece;
      options.onDelta?.(piece);
    };
    const watched = { ...options, ...(options.onDelta && { onDelta }), onUsage: pay };
    try {
      reply = { ...(await (Reflect.get(original, job) as Job).call(original, request, watched)) };
      if (!reply.noCall) pay(reply.usage, reply.model, reply);
      if (job === "chat") checkHistory(original, work.agent, request as ChatRequest, reply);
      return reply;
    } catch (thrown) {
      if (thrown instanceof UnusableReply) pay(thrown.reply.usage, undefined, thrown.reply);
      // A reply that broke off is charged for, though its usage never came.
      const brokeOff = thrown instanceof ModelError && (streamed !== "" || thrown.code === "cut-off");
      if (brokeOff && used.length === first) pay(undefined, undefined, { text: streamed });
      const code = options.signal?.aborted ? "cancelled" : thrown instanceof RoomError ? thrown.code : "model";
      error = { code, message: messageOf(thrown) };
      throw thrown;
    } finally {
      report?.(used.slice(first), { reply, error, answeredBy: reply?.model, endedAt: now() });
    }
  }

  async function whole(job: string, request: object, options: CallOptions): Promise<Reply> {
    const reply = await send(job, request, options);
    if (!reply.truncated) return reply;
    const { continued, cutShort } = await import("./cut-reply.js");
    if (job !== "chat") throw cutShort(true);
    const chat = send.bind(null, job) as Model["chat"];
    return continued(chat, request as ChatRequest, reply as ChatReply, options);
  }

  const model = new Proxy({} as Model, {
    get(_, name: string): unknown {
      const member: unknown = Reflect.get(original, name);
      return typeof member === "function" ? whole.bind(null, name) : member;
    },
  });
  ORIGINALS.set(model, original);
  return { model, used };
}

function tokensIn({ text, toolCalls, usage: _, ...rest }: Reply = {}): number {
  return estimateTokens(
    text === undefined ? JSON.stringify(rest) : text + (toolCalls ? JSON.stringify(toolCalls) : ""),
  );
}

type Ending = Pick<ModelCallRecord, "reply" | "error" | "answeredBy" | "endedAt">;

/** Gives what to call when the request has ended, if anyone listens. */
function reporter(
  context: Context,
  work: ModelWork,
  known: Pick<ModelRequest, "job" | "request" | "provider" | "startedAt">,
): ((used: Meter["used"], ending: Ending) => void) | undefined {
  const { onModelCall, traceModelCall } = context.bindings;
  if (!onModelCall && !traceModelCall) return undefined;
  const { id, kind, agent } = work;
  const step = context.features.flatMap((feature) => feature.stepOf?.(context, work) ?? [])[0];
  const model = modelNameOf(context, agent);
  const request = { ...known, work: { id, kind }, messageId: messageIdOf(work), agent, step, model };
  const endSpan = traceModelCall?.(request);
  return (used, ending) => {
    const { inputTokens, outputTokens, cachedTokens = 0, cost, estimated } = used.reduce(spend, NOTHING_SPENT);
    const call = { ...request, ...ending, usage: { inputTokens, outputTokens, cachedTokens }, cost, estimated };
    endSpan?.(call);
    try {
      onModelCall?.(call);
    } catch (error) {
      // The application's fault is its own to see, and must not cost the room a reply.
      console.error(error);
    }
  };
}
