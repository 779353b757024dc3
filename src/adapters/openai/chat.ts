import { ModelError } from "../../core/errors.js";
import type { Clock } from "../../core/ports/clock.js";
import type { CallOptions, ChatReply, ChatRequest, Model } from "../../core/ports/model.js";
import { cutReply, isTruncated } from "../../core/provider/no-reply.js";
import { DEFAULT_IDLE_MS, startWatchdog } from "../../core/provider/watchdog.js";
import { reasoningFilter } from "../../core/reasoning.js";
import { completions } from "./completions.js";
import { inDialect } from "./dialect.js";
import { exchange } from "./exchange.js";
import type { OpenAIModelOptions } from "./options.js";
import { Complaint, type Dialect, type Received } from "./protocol.js";
import { transportTo } from "./transport.js";

/** `again` is the dialect to ask again in. */
type Outcome = { reply: ChatReply; dialect: Dialect } | { again: Dialect; error: ModelError };

const MAX_REWORDINGS = 8;

/** Asks once. It asks again only in another form, when the server objects to this one, and remembers what worked. */
export function adaptiveChat(options: OpenAIModelOptions, clock: Clock): Model["chat"] {
  const dialects = new Map<string | undefined, Dialect>();

  return async (request: ChatRequest, call: CallOptions = {}): Promise<ChatReply> => {
    const model = request.model || options.model;
    let dialect = dialects.get(model) ?? {
      api: options.api ?? "chat",
      refused: [],
      noImages: options.images === false,
    };
    for (let rewordings = 0; ; rewordings++) {
      const outcome = await attempt({ ...request, model }, call, dialect, options, clock).finally(() =>
        call.signal?.throwIfAborted(),
      );
      if ("reply" in outcome) {
        // One image that cannot be read says nothing of the next.
        dialects.set(model, { ...outcome.dialect, noImages: options.images === false });
        return outcome.reply;
      }
      if (rewordings === MAX_REWORDINGS) throw outcome.error;
      options.onWarning?.(`${outcome.error.message} Asking again ${describeChange(dialect, outcome.again)}.`);
      dialect = outcome.again;
    }
  };
}

async function attempt(
  request: ChatRequest,
  { signal, onDelta, onUsage }: CallOptions,
  dialect: Dialect,
  options: OpenAIModelOptions,
  clock: Clock,
): Promise<Outcome> {
  const protocol = dialect.api === "chat" ? completions : (await import("./responses.js")).responses;
  const transport = transportTo(protocol.path, options);
  const body = protocol.body(await inDialect(request, dialect), dialect, options.params ?? {});
  for (const field of dialect.refused) delete body[field];

  const filter = reasoningFilter(request.schema ? undefined : onDelta, dialect.startsInThought);
  let wrote = false;
  let received: Received;
  try {
    signal?.throwIfAborted();
    const watchdog = startWatchdog(clock, options.idleTimeoutMs ?? DEFAULT_IDLE_MS, signal);
    received = await exchange(transport, protocol, body, watchdog, (text) => {
      watchdog.count(text);
      wrote ||= text !== "";
      filter.push(text);
    });
  } catch (failure) {
    if (!(failure instanceof Complaint)) throw failure;
    const { judge } = await import("./remedies.js");
    const { error, remedy } = judge(failure, transport, dialect, body, clock.now());
    if (!remedy || wrote) throw error;
    return { again: { ...dialect, ...remedy }, error };
  }

  let reply: ChatReply | undefined;
  try {
    const truncated = isTruncated(received.finishReason || "stop", received.signs);
    const text = filter.end(truncated);
    if (truncated && !text && (received.reasoned || wrote) && request.maxTokens && !dialect.reasons) {
      const error = new ModelError("bad-reply", "The model spent its token limit on reasoning.");
      return { again: { ...dialect, reasons: true }, error };
    }
    reply = replyOf(received, text, truncated);
  } finally {
    if (!reply && received.usage) onUsage?.(received.usage);
  }
  // A reply that ended without the closing tag shows that the template does not always open a thought.
  const startsInThought = filter.openedByTemplate || (reply.truncated && dialect.startsInThought);
  return { reply, dialect: { ...dialect, startsInThought } };
}

function describeChange(before: Dialect, after: Dialect): string {
  if (after.api === "responses" && before.api === "chat") return "through the Responses API";
  if (after.noImages && !before.noImages) return "without the images";
  if (after.noEffortWithTools && !before.noEffortWithTools) return "with reasoning off";
  return after.refused === before.refused ? "in another form" : `without ${after.refused.at(-1)}`;
}

function replyOf({ toolCalls, extra, usage }: Received, text: string, truncated: boolean): ChatReply {
  const reply = { text, ...(usage && { usage }) };
  if (truncated) return { ...reply, ...cutReply(text, toolCalls.length > 0) };
  const calls = toolCalls.filter((call) => call.name).map((call) => ({ ...call, arguments: call.arguments || "{}" }));
  if (calls.length === 0) return reply;
  return { ...reply, toolCalls: calls, ...(Object.keys(extra).length > 0 && { extra }) };
}
