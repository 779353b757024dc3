import { invalidOption, ModelError } from "../../core/errors.js";
import { isObject, type JsonObject } from "../../core/json.js";
import { type Clock, systemClock } from "../../core/ports/clock.js";
import type { CallOptions, ChatReply, ChatRequest, Model } from "../../core/ports/model.js";
import { withFallback } from "../../core/provider/fallback.js";
import { stalled } from "../../core/provider/no-reply.js";
import { ABOUT_IMAGES, hasImages, withoutImages, withSchemaInWords } from "../../core/provider/plainer.js";
import { isStrict } from "../../core/provider/strict-schema.js";
import { DEFAULT_IDLE_MS, startWatchdog } from "../../core/provider/watchdog.js";
import { failureOf } from "./failure.js";
import { promptOf } from "./prompt.js";
import { readReply } from "./reply.js";
import type { AiSdkLanguageModel, StreamPart } from "./specification.js";

export type { AiSdkLanguageModel } from "./specification.js";

export interface AiSdkModelOptions {
  /** The AI SDK's settings for every call, such as `temperature`, `maxOutputTokens` and `providerOptions`. */
  settings?: JsonObject;
  /** False for a model that cannot see. Default: images are sent, and left out with a note if they are refused. */
  images?: boolean;
  /** Answers when this model fails. */
  fallback?: Model;
  /** How long the provider may stay silent. Default: two minutes. */
  idleTimeoutMs?: number;
  /** Told whenever a request is changed to suit the provider, or the fallback takes over. */
  onWarning?: (message: string) => void;
  clock?: Clock;
}

/** Any AI SDK provider's model, such as `aiSdkModel(anthropic("…"))`. */
export function aiSdkModel(model: AiSdkLanguageModel, options: AiSdkModelOptions = {}): Model {
  if (typeof model?.doStream !== "function" || !/^v[34]$/.test(model.specificationVersion)) {
    throw invalidOption('aiSdkModel takes a language model of AI SDK 6 or 7, such as `anthropic("…")`.');
  }
  const { images = true, fallback, onWarning, clock = systemClock } = options;

  async function chat(request: ChatRequest, call: CallOptions = {}): Promise<ChatReply> {
    // A provider's model is one model, whatever name an agent asks for.
    const answeredBy = request.model ? model.modelId : undefined;
    const onUsage: CallOptions["onUsage"] = (usage) => call.onUsage?.(usage, answeredBy);
    try {
      const reply = await attempt(
        model,
        images ? request : withoutImages(request),
        { ...call, onUsage },
        options,
        clock,
      );
      return answeredBy ? { ...reply, model: answeredBy } : reply;
    } catch (error) {
      if (!(error instanceof ModelError) || error.code !== "request-refused") throw error;
      const blind = hasImages(request) && ABOUT_IMAGES.test(error.message);
      if (!blind && !request.schema) throw error;
      onWarning?.(`${error.message} Asking again without the ${blind ? "images" : "schema"}.`);
      return chat(
        (blind ? withoutImages : withSchemaInWords)(request),
        request.schema ? { ...call, onDelta: undefined } : call,
      );
    }
  }

  const provider = model.provider
    .replace(/^google\.generative-ai$/, "gcp.gemini")
    .replace(/\.(chat|messages|responses)$/, "");
  return {
    name: model.modelId,
    provider,
    images,
    chat: fallback ? withFallback(chat, fallback, clock, onWarning) : chat,
  };
}

async function attempt(
  model: AiSdkLanguageModel,
  { messages, tools = [], schema, maxTokens }: ChatRequest,
  call: CallOptions,
  { settings, idleTimeoutMs = DEFAULT_IDLE_MS }: AiSdkModelOptions,
  clock: Clock,
): Promise<ChatReply> {
  const prompt = await promptOf(messages, model);
  call.signal?.throwIfAborted();
  const watchdog = startWatchdog(clock, idleTimeoutMs, call.signal);
  const functions = tools.map(({ parameters, ...tool }) => ({ type: "function", ...tool, inputSchema: parameters }));
  const options = {
    ...settings,
    ...(schema && !isStrict(schema) && { providerOptions: notStrict(settings) }),
    prompt,
    ...(tools.length > 0 && { tools: functions }),
    ...(schema && { responseFormat: { type: "json", name: "answer", schema } }),
    ...(maxTokens && { maxOutputTokens: maxTokens }),
    includeRawChunks: true,
    abortSignal: watchdog.signal,
  };
  let streaming = false;
  try {
    const { stream } = await watchdog.guard(Promise.resolve(model.doStream(options as never)));
    streaming = true;
    const onDelta = schema ? undefined : call.onDelta;
    return await readReply(stream as ReadableStream<StreamPart>, model, watchdog, { ...call, onDelta });
  } catch (thrown) {
    call.signal?.throwIfAborted();
    if (watchdog.timedOut) throw stalled(model.provider);
    throw failureOf(thrown, { model, tools: tools.length > 0, streaming, now: clock.now() });
  } finally {
    watchdog.stop();
  }
}

/** OpenAI's provider asks for strict mode unless told otherwise, and the server then refuses a schema that is not. */
function notStrict({ providerOptions }: JsonObject = {}): JsonObject {
  const given = isObject(providerOptions) ? providerOptions : {};
  // On Azure, options under its own name take the place of OpenAI's.
  const loose = ["openai", ...(given.azure ? ["azure"] : [])].map((name) => {
    const own = given[name];
    return [name, { ...(isObject(own) && own), strictJsonSchema: false }];
  });
  return { ...given, ...Object.fromEntries(loose) };
}
