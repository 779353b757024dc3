import { isObject, type JsonObject } from "../../core/json.js";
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

export const responses: Protocol = { path: "/responses", needsFinishReason: true, body, reader };

const SMALLEST_TOKEN_LIMIT = 16;

function body(request: WireRequest, _dialect: Dialect, params: JsonObject): Record<string, unknown> {
  const { model, messages, tools, schema, maxTokens } = request;
  const { reasoning_effort: effort, ...rest } = params;
  return {
    // The journal is the only record, so reasoning travels with the request instead of staying on the server.
    store: false,
    include: ["reasoning.encrypted_content"],
    ...(effort && { reasoning: { effort } }),
    ...rest,
    model,
    input: messages.flatMap(inputItems),
    stream: true,
    ...(maxTokens && { max_output_tokens: Math.max(maxTokens, SMALLEST_TOKEN_LIMIT) }),
    ...(schema && { text: { ...objectIn(rest.text), format: { type: "json_schema", ...answerFormat(schema) } } }),
    ...(tools && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
  };
}

function inputItems(message: WireMessage): object[] {
  const { role, content } = message;
  if (role === "tool") return [{ type: "function_call_output", call_id: message.toolCallId, output: content }];
  const images = message.urls?.map((url) => ({ type: "input_image", image_url: url, detail: "auto" }));
  if (images) return [{ role, content: [{ type: "input_text", text: content }, ...images] }];
  if (role !== "assistant") return [{ role, content }];
  const calls = (message.toolCalls ?? []).map((call) => ({
    type: "function_call",
    call_id: call.id,
    name: call.name,
    arguments: call.arguments,
  }));
  const said = content ? [{ type: "message", role, content, phase: message.extra?.phase }] : [];
  return [...objectsIn(message.extra?.reasoning_items), ...said, ...calls];
}

function reader(received: Received, onText: (text: string) => void): (payload: JsonObject) => boolean {
  const finishedItems: JsonObject[] = [];
  let streamed = false;

  function takeItem(item: JsonObject): void {
    received.signs.push(stringIn(item.status));
    if (item.type === "function_call") {
      received.toolCalls.push({ name: stringIn(item.name), arguments: stringIn(item.arguments) });
    } else if (item.type === "reasoning") {
      received.reasoned = true;
      if (!item.encrypted_content) return;
      received.extra.reasoning_items = [...objectsIn(received.extra.reasoning_items), item];
    } else {
      if (item.phase) received.extra.phase = item.phase;
      if (objectsIn(item.content).some((part) => part.refusal)) received.signs.push("refusal");
      if (!streamed) for (const part of objectsIn(item.content)) onText(stringIn(part.text));
    }
  }

  function takeResponse(response: JsonObject): void {
    if (response.error || response.status === "failed") throw new Complaint(response.error ?? "the reply broke off");
    const output = objectsIn(response.output);
    for (const item of output.length > 0 ? output : finishedItems) takeItem(item);
    const usage = objectIn(response.usage);
    const cached = objectIn(usage.input_tokens_details).cached_tokens;
    received.usage = usageOf(usage.input_tokens, usage.output_tokens, usage.total_tokens, cached);
    received.finishReason = stringIn(objectIn(response.incomplete_details).reason || response.status || "stop");
  }

  return (payload: JsonObject): boolean => {
    const type = stringIn(payload.type);
    if (type === "response.output_text.delta") {
      streamed = true;
      onText(stringIn(payload.delta));
    } else if (type === "response.output_item.done" && isObject(payload.item)) {
      finishedItems.push(payload.item);
    } else if (/^response\.(completed|incomplete|failed)$/.test(type)) {
      takeResponse({ status: type.slice("response.".length), ...objectIn(payload.response) });
    } else if (Array.isArray(payload.output)) {
      takeResponse(payload);
    } else {
      return type.startsWith("response.");
    }
    return true;
  };
}
