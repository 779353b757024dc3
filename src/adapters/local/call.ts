import { ModelError, messageOf } from "../../core/errors.js";
import type { ChatReply, ToolCall, Usage } from "../../core/ports/model.js";
import { reasoningFilter } from "../../core/reasoning.js";
import type { Engine } from "./engine.js";

/** Characters of conversation that a prompt may hold. More would be slow to read, and would not help a small model. */
const FULL_BUDGET = 2400;
const LEAST_BUDGET = 75;

/** A request in llama.cpp's own terms. A last message from the assistant is continued, not answered. */
export interface Prompt {
  messages: object[];
  /** What is sent in their place, with the reading adapter turned on, to a model that has it. */
  adapted?: object[];
  max_tokens: number;
  /** GBNF. */
  grammar?: string;
  [setting: string]: unknown;
}

export interface Candidate {
  token: string;
  prob: number;
}

export interface Completion extends ChatReply {
  /** What the model could have written first. Empty unless the prompt asked for `post_sampling_probs`. */
  candidates: Candidate[];
}

/** One job's use of the engine. */
export interface Call {
  complete(prompt: Prompt, onDelta?: (text: string) => void): Promise<Completion>;
  hasAdapter(): Promise<boolean>;
  /** How many characters of conversation to show the model. */
  budget: number;
}

/**
 * Runs a job and adds up its usage. Whenever it overflows the context, it runs again on half the budget. A job that
 * needs no model does not wait for one.
 */
export async function runJob<T>(
  engine: () => Promise<Engine>,
  job: (call: Call) => Promise<T>,
  signal?: AbortSignal,
): Promise<T & { usage: Usage; noCall?: true }> {
  const usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  let isCalled = false;
  let known: Promise<number | undefined> | undefined;
  const adapterId = (): Promise<number | undefined> => {
    known ??= engine().then((running) => running.adapterId(signal));
    return known;
  };
  const hasAdapter = async (): Promise<boolean> => (await adapterId()) !== undefined;
  const complete: Call["complete"] = async ({ adapted, ...plain }, onDelta) => {
    isCalled = true;
    const id = await adapterId();
    const lora = [{ id, scale: adapted ? 1 : 0 }];
    const prompt = id === undefined ? plain : { ...plain, messages: adapted ?? plain.messages, lora };
    return streamCompletion(await engine(), prompt, usage, onDelta, signal);
  };
  for (let budget = FULL_BUDGET; ; budget /= 2) {
    try {
      const result = await job({ complete, hasAdapter, budget });
      return { ...result, usage, ...(!isCalled && { noCall: true as const }) };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof ModelError) throw error;
      if (!isOverflow(error)) {
        throw new ModelError("model-failed", `The local model failed: ${messageOf(error)}`, { cause: error });
      }
      if (budget <= LEAST_BUDGET) {
        const advice = "Shorten it, or give the model a larger context (`contextTokens`).";
        throw new ModelError("context-overflow", `The prompt is too long even without its history. ${advice}`, {
          cause: error,
        });
      }
    }
  }
}

export function isOverflow(error: unknown): boolean {
  return /context size/i.test(messageOf(error));
}

async function streamCompletion(
  engine: Engine,
  prompt: Prompt,
  usage: Required<Usage>,
  onDelta?: (text: string) => void,
  signal?: AbortSignal,
): Promise<Completion> {
  const answer = reasoningFilter(onDelta);
  const toolCalls: ToolCall[] = [];
  let candidates: Candidate[] | undefined;
  let truncated = false;
  const body = {
    temperature: 0,
    cache_prompt: true,
    chat_template_kwargs: { enable_thinking: false },
    stream_options: { include_usage: true },
    ...prompt,
  };
  await engine.stream(
    body,
    (chunk) => {
      usage.inputTokens += chunk.usage?.prompt_tokens ?? 0;
      usage.outputTokens += chunk.usage?.completion_tokens ?? 0;
      usage.cachedTokens += chunk.usage?.prompt_tokens_details?.cached_tokens ?? 0;
      const [choice] = chunk.choices;
      if (!choice) return;
      answer.push(choice.delta.content ?? "");
      candidates ??= (choice.logprobs?.content?.[0] as { top_probs?: Candidate[] } | undefined)?.top_probs;
      truncated ||= choice.finish_reason === "length";
      for (const { index, function: piece } of choice.delta.tool_calls ?? []) {
        toolCalls[index] ??= { name: "", arguments: "" };
        toolCalls[index].name += piece?.name ?? "";
        toolCalls[index].arguments += piece?.arguments ?? "";
      }
    },
    signal,
  );
  return { text: answer.end(truncated), truncated, toolCalls, candidates: candidates ?? [] };
}
