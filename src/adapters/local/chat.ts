import type { ChatMessage, ChatReply, ChatRequest } from "../../core/ports/model.js";
import { type Call, isOverflow } from "./call.js";

const DEFAULT_MAX_TOKENS = 512;

/** A plain chat completion. The oldest turns are left out until it fits the context. */
export async function chat(request: ChatRequest, call: Call, onDelta?: (text: string) => void): Promise<ChatReply> {
  const { messages, tools, schema, maxTokens = DEFAULT_MAX_TOKENS } = request;
  try {
    const prompt = {
      messages: messages.map(wireMessage),
      max_tokens: maxTokens,
      tools: tools?.map((tool) => ({ type: "function", function: tool })),
      response_format: schema && { type: "json_schema", json_schema: { name: "answer", schema } },
    };
    const { text, truncated, toolCalls } = await call.complete(prompt, schema ? undefined : onDelta);
    return { text, ...(truncated && { truncated }), ...(toolCalls?.length && { toolCalls }) };
  } catch (error) {
    const turns = messages.flatMap(({ role }, index) => (role === "user" ? [index] : []));
    if (!isOverflow(error) || turns.length < 2) throw error;
    const newerHalf = messages.slice(turns[Math.floor(turns.length / 2)]);
    return chat({ ...request, messages: [...messages.slice(0, turns[0]), ...newerHalf] }, call, onDelta);
  }
}

function wireMessage(message: ChatMessage): object {
  const { role, content } = message;
  if (message.role === "tool") return { role, content, tool_call_id: message.toolCallId };
  if (message.role !== "assistant" || !message.toolCalls?.length) return { role, content };
  const calls = message.toolCalls.map(({ id, name, arguments: input }) => ({
    id,
    type: "function",
    function: { name, arguments: input },
  }));
  return { role, content, tool_calls: calls };
}
