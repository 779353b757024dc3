import { ModelError, messageOf } from "../../core/errors.js";
import { systemClock } from "../../core/ports/clock.js";
import type { CallOptions, ChatMessage, ChatReply, ChatRequest, Model } from "../../core/ports/model.js";
import { hasImages, withoutImages, withSchemaInWords } from "../../core/provider/plainer.js";
import { startWatchdog } from "../../core/provider/watchdog.js";

export { browserModelIsReady } from "./ready.js";

export interface BrowserModelOptions {
  /** The languages that it will read and write, such as `["en", "es"]`. The browser refuses those that it lacks. */
  languages?: string[];
  /** Told how far a download of the model has got, from 0 to 1. */
  onDownload?: (fraction: number) => void;
}

/** A slow device reads a long prompt for minutes before the first word. */
const IDLE_MS = 600_000;
const MAY_BE_THE_IMAGE = ["NotAllowedError", "EncodingError", "InvalidStateError"];
const ADVICE: Record<string, [code: string, message: string]> = {
  QuotaExceededError: ["context-overflow", "The conversation is too long for the browser's model."],
  NotAllowedError: [
    "model-load",
    "The browser's model needs a click to start its download, or this page may not use it.",
  ],
  NotSupportedError: ["request-refused", "The browser's model does not support this request or its language."],
  NotReadableError: ["content-filtered", "The browser withheld its model's reply."],
  SyntaxError: ["bad-reply", "The browser's model could not answer in the form that was asked for."],
};

/** The browser's built-in model, through the Prompt API. */
export function browserModel({ languages, onDownload }: BrowserModelOptions = {}): Model {
  const text: LanguageModelExpected = { type: "text", ...(languages && { languages }) };
  let contextTokens: number | undefined;

  async function chat(request: ChatRequest, options: CallOptions = {}): Promise<ChatReply> {
    // The room then describes its tools in the prompt.
    if (request.tools?.length) throw new ModelError("tools-unsupported", "The browser's model cannot use tools.");
    const { signal } = options;
    const expectedInputs = hasImages(request) ? [text, { type: "image" as const }] : [text];
    const expected = { expectedInputs, expectedOutputs: [text] };
    const messages = request.messages.map(promptMessage);
    let session: LanguageModel | undefined;
    try {
      if (typeof LanguageModel === "undefined" || (await LanguageModel.availability(expected)) === "unavailable") {
        if (hasImages(request)) return await chat(withoutImages(request), options);
        throw new ModelError(
          "model-load",
          "This browser has no built-in model for these languages. Use another model.",
        );
      }
      // The room gives each call its whole conversation, so a session serves once.
      session = await LanguageModel.create({
        ...expected,
        initialPrompts: messages.slice(0, -1),
        signal,
        monitor: (monitor) => monitor.addEventListener("downloadprogress", ({ loaded }) => onDownload?.(loaded)),
      });
      contextTokens = session.contextWindow;
      return await answer(session, messages.slice(-1), request, options);
    } catch (error) {
      signal?.throwIfAborted();
      // Sight may need a download of its own, or the image may be in a format that the browser cannot read.
      if (hasImages(request) && error instanceof Error && MAY_BE_THE_IMAGE.includes(error.name)) {
        return chat(withoutImages(request), options);
      }
      const failure = failureOf(error);
      if (failure.code !== "request-refused" || !request.schema) throw failure;
    } finally {
      session?.destroy();
    }
    return chat(withSchemaInWords(request), { signal });
  }

  return {
    name: "browser",
    provider: "browser",
    images: true,
    get contextTokens(): number | undefined {
      return contextTokens;
    },
    chat,
  };
}

function promptMessage(message: ChatMessage): LanguageModelMessage {
  const images = message.role === "user" ? (message.images ?? []) : [];
  const content: LanguageModelMessageContent[] = [
    { type: "text", value: message.content },
    ...images.map(({ data }) => ({ type: "image" as const, value: data })),
  ];
  // A system message is only ever the first, which the API's types cannot tell from a list.
  return { role: (message.role === "tool" ? "user" : message.role) as LanguageModelMessageRole, content };
}

async function answer(
  session: LanguageModel,
  input: LanguageModelMessage[],
  { schema }: ChatRequest,
  { signal, onDelta }: CallOptions,
): Promise<ChatReply> {
  let overflowed = false;
  // The browser would go on without the oldest messages.
  session.addEventListener("contextoverflow", () => {
    overflowed = true;
  });
  const watchdog = startWatchdog(systemClock, IDLE_MS, signal);
  const options = { responseConstraint: schema, signal: watchdog.signal };
  let text = "";
  try {
    const inputTokens = session.contextUsage + (await watchdog.guard(session.measureContextUsage(input, options)));
    const reader = session.promptStreaming(input, options).getReader();
    for (;;) {
      const { value: piece } = await watchdog.guard(reader.read());
      if (overflowed) throw new DOMException("", "QuotaExceededError");
      if (piece === undefined) break;
      watchdog.count(piece);
      text += piece;
      if (!schema) onDelta?.(piece);
    }
    const usage = { inputTokens, outputTokens: Math.max(session.contextUsage - inputTokens, 0) };
    return { text, usage, ...(session.contextUsage >= session.contextWindow && { truncated: true }) };
  } catch (error) {
    // Chrome ends a reply at its output limit with the same error as for a prompt that is too long.
    if (text && !overflowed && error instanceof Error && error.name === "QuotaExceededError")
      return { text, truncated: true };
    throw watchdog.timedOut
      ? new ModelError("stalled", "The browser's model went silent.", { retryable: true })
      : error;
  } finally {
    watchdog.stop();
  }
}

function failureOf(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  const known = error instanceof Error ? ADVICE[error.name] : undefined;
  const [code, message] = known ?? ["model-failed", `The browser's model failed: ${messageOf(error)}`];
  return new ModelError(code, message, { cause: error, retryable: code === "model-failed" || code === "bad-reply" });
}
