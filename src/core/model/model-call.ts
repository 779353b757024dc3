/** What every model call shares: the prompt context, streaming to an audience, the cost, and whose words they are. */

import { addresseesOf, listenersOf } from "../conversation/audience.js";
import { mayAllKnow } from "../conversation/circles.js";
import { messageIdOf } from "../conversation/messages.js";
import { inform } from "../conversation/privacy.js";
import { agentNamed } from "../conversation/session.js";
import type { Audience } from "../conversation/state.js";
import { doubling, waitAfter } from "../engine/back-off.js";
import { failEffect } from "../engine/effects.js";
import type { EffectContextOf, EffectOf, SettlementOf } from "../engine/feature.js";
import type { AnyWork, KindsOf, ResultOf, WorkOf } from "../engine/schema.js";
import { lineage } from "../engine/work.js";
import { ModelError, messageOf, RoomError } from "../errors.js";
import { isObject } from "../json.js";
import { nameKey } from "../names.js";
import type { CallOptions, Character, Model, PromptContext } from "../ports/model.js";
import {
  lowerLimit,
  type PromptSize,
  promptLimit,
  type SummaryJob,
  shares,
  sizeOf,
  summaryJob,
  trimmed,
} from "./compression.js";
import { DroppedHistory } from "./dropped-history.js";
import { meter } from "./meter.js";
import { modelFor } from "./model-for.js";
import { characterOf, promptContextFor } from "./prompt-context.js";
import { receiversOf, screenFor } from "./receivers.js";
import type { EffectContext, Schema, Transaction } from "./state.js";
import { estimateTokens } from "./tokens.js";

type ModelWork = AnyWork & { agent: string };

const MAX_ATTEMPTS = 3;
const BACK_OFF = doubling(500, 60_000);
/** A server that asks for a longer wait gets a stop that people can see, not a silent room. */
const LONGEST_RETRY_WAIT_MS = 120_000;

export interface ModelCall<S extends Schema = Schema> {
  model: Model;
  promptContext: PromptContext;
  context: EffectContextOf<S>;
  /** The most that the earlier rounds of a turn may take up. */
  roundTokens: number;
}

/** What a job adds to its prompt context. Undefined for one whose prompt leaves the history out. */
type JobSize<W> = (work: W, context: EffectContext) => Omit<PromptSize, "history"> | undefined;

/** A settlement that leaves the work open has it performed again, unless the room has stopped meanwhile. */
export function modelCall<S extends Schema, K extends KindsOf<S>>(
  run: (work: WorkOf<S, K>, call: ModelCall<S>) => Promise<ResultOf<S, K>>,
  jobSize: JobSize<WorkOf<S, K>>,
): { effect: EffectOf<S, WorkOf<S, K> & ModelWork> } {
  type W = WorkOf<S, K> & ModelWork;
  const perform = async (work: W, context: EffectContextOf<S> & EffectContext): Promise<SettlementOf<S, W>> => {
    const model = modelFor(context, work.agent);
    if (!model) throw noModel(work, context);
    const screen = screenFor(context, work, work.agent);
    const promptContext = promptContextFor(context, work, work.agent, screen);
    const enriching = context.features.flatMap((one) => one.enrichPrompt?.(context, work, promptContext, screen) ?? []);
    const citing = enriching.length > 0 ? await Promise.all(enriching) : [];
    const limit = promptLimit(context, model, work.agent);
    const measure = (): PromptSize | undefined => {
      const own = jobSize(work, context);
      return own && sizeOf(promptContext, own);
    };
    // Measuring takes a pass over the history, which most calls never need.
    const size = limit < Infinity ? measure() : undefined;
    const share = size && shares(size, limit);
    const promptTokens = (): number => {
      const { fixed, history, rounds } = share ?? measure() ?? { ...plainSize(work), history: 0 };
      return Math.ceil(fixed + history + rounds);
    };
    const { model: metered, used } = meter(context, work, model, () => context.clock.now(), promptTokens);
    const call = { model: metered, promptContext, context, roundTokens: share?.rounds ?? Infinity };
    const pay = (tx: Transaction): void => {
      for (const event of used) tx.emit(event);
    };
    try {
      if (share && share.history < size.history) {
        const summary = summaryJob(context.state, promptContext, screen, share.history);
        if (summary) {
          const { upTo, readers, knownTo } = summary;
          const text = await summarise(summary, call);
          return (tx) => {
            pay(tx);
            tx.emit({ type: "history.summarised", agent: work.agent, upTo, readers, knownTo, text });
          };
        }
        promptContext.history = trimmed(promptContext.history, share.history);
      }
      const result = await run(work, call);
      const accept = (tx: Transaction, current: AnyWork): boolean => {
        // Someone who joined meanwhile may not know all that the model was shown, so it is called again.
        const isFit = mayAllKnow(tx.state, receiversOf(tx, current, work.agent), screen.knownTo);
        if (isFit) inform(tx, current, screen.knownTo);
        return isFit;
      };
      return (tx, current) => {
        pay(tx);
        if (!accept(tx, current)) return;
        const words = isObject(result) ? result.text : result;
        const sources = typeof words === "string" ? citing.flatMap((cite) => cite?.(words) ?? []) : [];
        if (sources.length > 0) tx.emit({ type: "sources.cited", messageId: messageIdOf(work), sources });
        tx.finish(current, result);
      };
    } catch (error) {
      if (used.length > 0) await context.commit(pay);
      const refused = error instanceof ModelError && error.code === "context-overflow" && (share ?? measure());
      if (refused && lowerLimit(context, model, work.agent, asRead(refused, error))) return () => undefined;
      throw error instanceof RoomError ? error : new RoomError("model", `The model failed: ${messageOf(error)}`);
    }
  };
  return { effect: { perform, rejected: retryOrFail } };
}

function retryOrFail(tx: Transaction, work: AnyWork, error: unknown): void {
  const failures = (work.attempt ?? 0) + 1;
  const passing = error instanceof ModelError && error.retryable && failures < MAX_ATTEMPTS;
  const wait = passing ? (error.retryAfterMs ?? waitAfter(failures, BACK_OFF)) : Infinity;
  if (wait > LONGEST_RETRY_WAIT_MS) failEffect(tx, work, error);
  else tx.emit({ type: "effect.failed", work: work.id, due: tx.now + wait, error: messageOf(error) });
}

/** The size of a job whose work holds all of its words. */
export function plainSize(work: AnyWork): Omit<PromptSize, "history"> {
  return { fixed: estimateTokens(JSON.stringify(work)), rounds: 0 };
}

/** Without a whole summary, the conversation itself is kept, shortened. */
async function summarise(job: SummaryJob, { model, promptContext, context }: ModelCall): Promise<string> {
  if (model.small) return job.read("");
  try {
    const request = { model: promptContext.model, messages: job.messages };
    return job.read((await model.chat(request, { signal: context.signal })).text);
  } catch (error) {
    if (error instanceof ModelError && ["bad-reply", "content-filtered"].includes(error.code)) return job.read("");
    throw error;
  }
}

/** A server that dropped history has shown how much it takes. */
function asRead(size: PromptSize, error: unknown): PromptSize {
  if (!(error instanceof DroppedHistory)) return size;
  return { ...size, history: Math.min(size.history + size.rounds, error.readTokens - size.fixed), rounds: 0 };
}

function noModel(work: ModelWork, { state }: EffectContext): RoomError {
  const instruction = lineage(state, work).flatMap((above) => ("instruction" in above ? [above.instruction] : []))[0];
  const what = instruction || ("question" in work && work.question);
  const subject = what ? `"${what}"` : `An answer from ${work.agent}`;
  return new RoomError("no-model", `${subject} needs a model, and this room has none. Give it one, then resume.`);
}

/** Options that show the text to `audience` as it is written. */
export function streamingTo(work: ModelWork, audience: Audience | undefined, call: ModelCall): CallOptions {
  const { state, signal, showDraft } = call.context;
  if (!audience) return { signal };
  const to = listenersOf(state, work.agent, audience);
  const draft = { id: messageIdOf(work), from: work.agent, to, ...(audience.meeting && { meeting: audience.meeting }) };
  let text = "";
  const onDelta = (piece: string): void => {
    text += piece;
    showDraft({ ...draft, text });
  };
  return { signal, onDelta };
}

export function addressed(work: ModelWork, audience: Audience | undefined, { context }: ModelCall): Character[] {
  const names = audience ? addresseesOf(context.state, work.agent, audience) : [];
  return names.map((name) => characterOf(agentNamed(context.state, name)));
}

/** Models often label their own lines, as they see others' lines labelled. */
export function withoutOwnLabel(text: string, { name, displayName }: Character): string {
  const label = /^\s*([^:\n]{1,80}):(?:\*\*)?\s/.exec(text);
  const own = label && [name, displayName].some((known) => nameKey(known) === nameKey(label[1] ?? ""));
  return (own ? text.slice(label[0].length) : text).trim();
}
