import { ModelError, messageOf } from "../errors.js";
import type { Clock } from "../ports/clock.js";
import type { CallOptions, ChatReply, ChatRequest, Model } from "../ports/model.js";

type Chat = Model["chat"];

/** How long a model that failed is passed over, unless its server asks for longer. */
const REST_MS = 30_000;
/** The room answers these by changing the request. */
const LEFT_TO_THE_ROOM = ["context-overflow", "tools-unsupported"];

export function withFallback(first: Chat, second: Model, clock: Clock, onWarning?: (message: string) => void): Chat {
  const resting = new Map<string | undefined, { until: number; error: ModelError }>();

  async function askSecond(request: ChatRequest, call: CallOptions, firstError: ModelError): Promise<ChatReply> {
    try {
      const onUsage: CallOptions["onUsage"] = (usage, model) => call.onUsage?.(usage, model ?? second.name);
      const reply = await second.chat({ ...request, model: undefined }, { ...call, onUsage });
      return { model: second.name, ...reply };
    } catch (error) {
      if (call.signal?.aborted || (error instanceof ModelError && LEFT_TO_THE_ROOM.includes(error.code))) throw error;
      resting.delete(request.model);
      const { retryable, retryAfterMs } = !firstError.retryable && error instanceof ModelError ? error : firstError;
      const message = `${firstError.message} The fallback failed too: ${messageOf(error)}`;
      throw new ModelError(firstError.code, message, { retryable, retryAfterMs });
    }
  }

  return async (request: ChatRequest, call: CallOptions = {}): Promise<ChatReply> => {
    const rest = resting.get(request.model);
    if (rest && clock.now() < rest.until) return askSecond(request, call, rest.error);
    let spoke = false;
    function onDelta(text: string): void {
      spoke = true;
      call.onDelta?.(text);
    }
    try {
      return await first(request, { ...call, onDelta: call.onDelta && onDelta });
    } catch (error) {
      if (!(error instanceof ModelError) || call.signal?.aborted || LEFT_TO_THE_ROOM.includes(error.code)) throw error;
      resting.set(request.model, { until: clock.now() + Math.max(error.retryAfterMs ?? 0, REST_MS), error });
      onWarning?.(`${error.message} Using the fallback.`);
      // Words that people have seen cannot be taken back here. The room's retry starts afresh, on the fallback.
      if (spoke) throw new ModelError(error.code, error.message, { retryable: true });
      return askSecond(request, call, error);
    }
  };
}
