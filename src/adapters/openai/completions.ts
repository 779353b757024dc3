import { isObject, type Json, type JsonObject, parseJson } from "../../core/json.js";
import {
  answerFormat,
  Complaint,
  type Dialect,
  objectIn,
  objectsIn,
  type Protocol,
  type Received,
  stringIn,
  usageOf,
  type WireMessage,
  type WireRequest,
} from "./protocol.js";
import { toolCallCollector } from "./tool-calls.js";

export const completions: Protocol = { path: "/chat/completions", body, reader };

function body(request: WireRequest, dialect: Dialect, params: JsonObject): Record<string, unknown> {
  const { model, messages, tools, schema, maxTokens } = request;
  // The old name goes first, because servers that lack the new one ignore it in silence.
  const limit = dialect.refused.includes("max_tokens") ? "max_completion_tokens" : "max_tokens";
  return {
    ...params,
    model,
    messages: messages.map(wireMessage),
    ...(!dialect.refused.includes("stream") && { stream: true, stream_options: { include_usage: true } }),
    ...(maxTokens && { [limit]: maxTokens }),
    ...(schema && { response_format: { type: "json_schema", json_schema: answerFormat(schema) } }),
    ...(tools && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
    ...(tools && dialect.noEffortWithTools && { reasoning_effort: "none" }),
  };
}

function wireMessage(message: WireMessage): object {
  const { role, content } = message;
  if (role === "tool") return { role, content, tool_call_id: message.toolCallId };
  const images = message.urls?.map((url) => ({ type: "image_url", image_url: { url } }));
  if (images) return { role, content: [{ type: "text", text: content }, ...images] };
  if (role !== "assistant" || !message.toolCalls?.length) return { role, content };
  const calls = message.toolCalls.map((call) => ({
    ...call.extra,
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: sendableArguments(call.arguments) },
  }));
  // The rest of `extra` is for another API, from which the turn may have come.
  const { reasoning, reasoning_content, reasoning_details, extra_content } = message.extra ?? {};
  return { reasoning, reasoning_content, reasoning_details, extra_content, role, content, tool_calls: calls };
}

/** Servers parse earlier calls for their chat template, so one broken call would fail every later request. */
function sendableArguments(text: string): string {
  return isObject(parseJson(text)) ? text : "{}";
}

function reader(received: Received, onText: (text: string) => void): (payload: JsonObject) => boolean {
  const collect = toolCallCollector(received.toolCalls);
  let streamed = false;

  return (payload: JsonObject): boolean => {
    const usage = objectIn(payload.usage);
    const cached = objectIn(usage.prompt_tokens_details).cached_tokens;
    received.usage =
      usageOf(usage.prompt_tokens, usage.completion_tokens, usage.total_tokens, cached) ?? received.usage;
    if (objectIn(usage.completion_tokens_details).reasoning_tokens) received.reasoned = true;

    const [choice] = objectsIn(payload.choices);
    if (!choice) return false;
    if (choice.error || choice.finish_reason === "error") throw new Complaint(choice.error ?? "the reply broke off");
    // Some servers end a stream by repeating the whole message.
    const whole = !streamed && !choice.delta;
    const delta = objectIn(whole ? choice.message : choice.delta);
    streamed ||= isObject(choice.delta);

    onText(textOf(delta.content));
    if (delta.refusal || objectsIn(delta.content).some((part) => part.refusal)) received.signs.push("refusal");
    for (const [index, call] of objectsIn(delta.tool_calls).entries()) collect(whole ? { ...call, index } : call);
    if (isObject(delta.function_call)) collect({ function: delta.function_call });
    keepReasoning(delta, received);
    received.finishReason ||= stringIn(choice.finish_reason);
    // A filter may speak after the reply has stopped, and OpenRouter passes its provider's own reason on.
    received.signs.push(...[choice.finish_reason, choice.native_finish_reason].map(stringIn).filter(Boolean));
    return true;
  };
}

function textOf(content: Json | undefined): string {
  const parts = objectsIn(content).filter((part) => part.type === "text");
  return stringIn(content) + parts.map((part) => stringIn(part.text)).join("");
}

/** Reasoning is never shown, but several servers want it back with the tool calls that it led to. */
function keepReasoning(delta: JsonObject, received: Received): void {
  const { extra } = received;
  for (const field of ["reasoning", "reasoning_content"]) {
    if (!delta[field]) continue;
    extra[field] = stringIn(extra[field]) + stringIn(delta[field]);
    received.reasoned = true;
  }
  for (const detail of objectsIn(delta.reasoning_details)) {
    extra.reasoning_details = withDetail(objectsIn(extra.reasoning_details), detail);
  }
  if (delta.extra_content) extra.extra_content = delta.extra_content;
}

/** A signature covers a whole passage, so the fragments of one are joined again. */
function withDetail(details: JsonObject[], detail: JsonObject): JsonObject[] {
  const last = details.at(-1);
  const field = detail.type === "reasoning.text" ? "text" : detail.type === "reasoning.summary" ? "summary" : undefined;
  if (!field || !last || last.type !== detail.type || last.index !== detail.index) return [...details, detail];
  return details.with(-1, { ...last, ...detail, [field]: stringIn(last[field]) + stringIn(detail[field]) });
}
