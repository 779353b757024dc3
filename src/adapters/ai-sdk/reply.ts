import type { JsonObject } from "../../core/json.js";
import type { CallOptions, ChatReply, ToolCall, Usage } from "../../core/ports/model.js";
import { cutOff, cutReply, isTruncated } from "../../core/provider/no-reply.js";
import type { Watchdog } from "../../core/provider/watchdog.js";
import { reasoningFilter } from "../../core/reasoning.js";
import type { AiSdkLanguageModel, Kept, KeptPart, ProviderUsage, StreamPart } from "./specification.js";

type Finish = Extract<StreamPart, { type: "finish" }>;

/** Resolves only with a reply that the provider finished. */
export async function readReply(
  stream: ReadableStream<StreamPart>,
  { provider, modelId }: AiSdkLanguageModel,
  watchdog: Watchdog,
  { onDelta, onUsage }: CallOptions,
): Promise<ChatReply> {
  const reader = stream.getReader();
  const filter = reasoningFilter(onDelta);
  const toolCalls: ToolCall[] = [];
  const parts: KeptPart[] = [];
  const signs = new Set<string>();
  let beganCall = false;
  let finish: Finish | undefined;

  while (!finish) {
    const { value: part } = await watchdog.guard(reader.read());
    if (!part) throw cutOff(provider);
    if ("delta" in part) watchdog.count(part.delta ?? "");
    if (part.type === "error") throw part.error;
    if (part.type === "finish") {
      finish = part;
    } else if (part.type === "raw") {
      for (const sign of signsIn(part)) if (sign) signs.add(sign);
    } else if (part.type === "tool-input-start") {
      beganCall ||= !part.providerExecuted;
    } else if (part.type === "tool-call") {
      if (part.providerExecuted) continue;
      toolCalls.push({ name: part.toolName, arguments: part.input || "{}" });
      parts.push({ type: part.type, id: part.toolCallId, text: "", providerOptions: part.providerMetadata ?? {} });
    } else if (/^(text|reasoning)-(start|delta|end)$/.test(part.type) && "id" in part) {
      const type = part.type.startsWith("text") ? "text" : "reasoning";
      const kept = keep(parts, type, part.id, part.providerMetadata);
      if (type === "text") filter.push(part.delta ?? "");
      else kept.text += part.delta ?? "";
    }
  }

  const usage = usageOf(finish.usage);
  try {
    const truncated = isTruncated(reasonOf(finish, provider), [finish.finishReason.raw ?? "", ...signs]);
    const reply = { text: filter.end(truncated), ...(usage && { usage }) };
    if (truncated) return { ...reply, ...cutReply(reply.text, beganCall || toolCalls.length > 0) };
    const aiSdk: Kept = { provider, modelId, parts };
    return toolCalls.length === 0 ? reply : { ...reply, toolCalls, extra: { aiSdk } };
  } catch (error) {
    if (usage) onUsage?.(usage);
    throw error;
  }
}

function keep(
  parts: KeptPart[],
  type: KeptPart["type"],
  id: string,
  metadata: Record<string, JsonObject> = {},
): KeptPart {
  const kept = parts.find((part) => part.type === type && part.id === id) ?? {
    type,
    id,
    text: "",
    providerOptions: {},
  };
  if (!parts.includes(kept)) parts.push(kept);
  for (const [name, fields] of Object.entries(metadata)) {
    kept.providerOptions[name] = { ...kept.providerOptions[name], ...fields };
  }
  return kept;
}

/** Providers also send a `finish` when their stream simply stops, and then have no reason of the server's to give. */
function reasonOf({ finishReason: { unified, raw } }: Finish, provider: string): string {
  if (unified === "interrupted" || (unified === "other" && !raw)) throw cutOff(provider);
  return unified === "other" ? String(raw) : unified;
}

/** What OpenAI's provider leaves out of its finish reason. */
function signsIn({ rawValue }: Extract<StreamPart, { type: "raw" }>): (string | undefined)[] {
  const choice = rawValue?.choices?.[0];
  const event = /^response\.(refusal|incomplete|failed)/.exec(rawValue?.type ?? "")?.[1];
  return [event, choice?.delta?.refusal && "refusal", choice?.finish_reason, choice?.native_finish_reason];
}

function usageOf({ inputTokens: input, outputTokens: output, raw }: ProviderUsage): Usage | undefined {
  if (input.total === undefined || output.total === undefined) return undefined;
  // Some servers leave thinking out of the output, though it is paid for and is in the total.
  const outputTokens = Math.max(output.total, Number(raw?.total_tokens) - input.total || 0);
  return { inputTokens: input.total, outputTokens, cachedTokens: input.cacheRead ?? 0 };
}
