import { isObject, type Json, parseJson } from "../../core/json.js";
import type { ChatImage, ChatMessage } from "../../core/ports/model.js";
import type { AiSdkLanguageModel, Kept } from "./specification.js";

type Assistant = Extract<ChatMessage, { role: "assistant" }>;
/** By the room's id for each. */
type Calls = Map<string, { toolCallId: string; toolName: string }>;

export async function promptOf(messages: readonly ChatMessage[], model: AiSdkLanguageModel): Promise<object[]> {
  const prompt: { role: string; content: string | object[] }[] = [];
  const calls: Calls = new Map();
  for (const message of messages) {
    const { role, content } = message;
    if (role === "system") {
      prompt.push({ role, content });
    } else if (role === "user") {
      const images = await Promise.all((message.images ?? []).map((image) => filePart(image, model)));
      prompt.push({ role, content: [{ type: "text", text: content }, ...images] });
    } else if (role === "assistant") {
      prompt.push({ role, content: assistantParts(message, model, calls) });
    } else {
      const result = {
        type: "tool-result",
        ...calls.get(message.toolCallId),
        output: { type: "text", value: content },
      };
      // Gemini wants the results of one turn in one message.
      const last = prompt.at(-1);
      if (last?.role === "tool" && Array.isArray(last.content)) last.content.push(result);
      else prompt.push({ role, content: [result] });
    }
  }
  return prompt;
}

async function filePart({ type, data }: ChatImage, { specificationVersion }: AiSdkLanguageModel): Promise<object> {
  const bytes = new Uint8Array(await data.arrayBuffer());
  return { type: "file", mediaType: type, data: specificationVersion === "v4" ? { type: "data", data: bytes } : bytes };
}

function assistantParts(
  { content, toolCalls = [], extra }: Assistant,
  model: AiSdkLanguageModel,
  calls: Calls,
): object[] {
  const kept = extra?.aiSdk as Kept | undefined;
  // Another model's reasoning and ids mean nothing to this one.
  const isOwn = kept?.provider === model.provider && (kept.modelId ?? model.modelId) === model.modelId;
  const parts = isOwn ? kept.parts : [];
  const { providerOptions } = parts.find(({ type }) => type === "text") ?? {};
  const keptCalls = parts.filter(({ type }) => type === "tool-call");
  const callParts = toolCalls.map(({ id, name, arguments: input }, index) => {
    const own = keptCalls[index];
    // A server that stores its replies knows a call by its own id.
    const isFree = own?.id && ![...calls.values()].some(({ toolCallId }) => toolCallId === own.id);
    const call = { toolCallId: isFree ? own.id : id, toolName: name };
    calls.set(id, call);
    return { type: "tool-call", ...call, input: inputOf(input), providerOptions: own?.providerOptions };
  });
  const words = content ? [{ type: "text", text: content, providerOptions }] : [];
  // Providers want each passage of reasoning back just before the part that it led to.
  const inOrder = parts.flatMap(({ id: _, ...part }): object[] =>
    part.type === "reasoning" ? [part] : (part.type === "text" ? words : callParts).splice(0, 1),
  );
  return [...inOrder, ...words, ...callParts];
}

/** One broken call would otherwise fail every later request. */
function inputOf(text: string): Json {
  const input = parseJson(text);
  return isObject(input) ? input : {};
}
