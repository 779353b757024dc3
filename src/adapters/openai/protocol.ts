import { isObject, type Json, type JsonObject } from "../../core/json.js";
import type { ChatMessage, ChatRequest, ToolCall, Usage } from "../../core/ports/model.js";
import { isStrict } from "../../core/provider/strict-schema.js";

/** What a server has shown of how it wants one model's requests. */
export interface Dialect {
  api: "chat" | "responses";
  /** Request fields to leave out. */
  refused: readonly string[];
  noResponsesApi?: boolean;
  /** It takes tools only with `reasoning_effort: "none"`. */
  noEffortWithTools?: boolean;
  noSystemRole?: boolean;
  noImages?: boolean;
  /** It refused a schema that is not strict, which says nothing of those that are. */
  noLooseSchemas?: boolean;
  /** It takes only nine letters and digits as a tool call's id. */
  shortCallIds?: boolean;
  /** It takes only tool calls with a signature, which those of another model lack. */
  signedCalls?: boolean;
  /** It refuses the `extra` of earlier turns, which may have come from another server. */
  noExtras?: boolean;
  /** It reasons, and that counts against the token limit. */
  reasons?: boolean;
  startsInThought?: boolean;
}

/** With its images as data URLs. */
export type WireMessage = ChatMessage & { urls?: string[] };
export type WireRequest = Omit<ChatRequest, "messages"> & { messages: WireMessage[] };

/** A reply as far as it has arrived. */
export interface Received {
  toolCalls: ToolCall[];
  extra: JsonObject;
  finishReason?: string;
  usage?: Usage;
  reasoned?: boolean;
  /** What else the server said of how the reply ended. */
  signs: string[];
}

/** One of the two APIs: Chat Completions or Responses. */
export interface Protocol {
  path: string;
  /** Tool calls come with the finish reason, so a stream that only says `[DONE]` may have lost some. */
  needsFinishReason?: boolean;
  body(request: WireRequest, dialect: Dialect, params: JsonObject): Record<string, unknown>;
  /** Gives a function that takes each event of a stream, or one whole reply. It says whether it knew the shape. */
  reader(received: Received, onText: (text: string) => void): (payload: JsonObject) => boolean;
}

/** A server's complaint, unread. It may echo the key, so it never leaves the adapter. */
export class Complaint {
  constructor(
    readonly body: Json,
    /** Absent when the complaint came inside a 200. */
    readonly response?: Pick<Response, "status" | "headers">,
  ) {}
}

export function objectIn(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function stringIn(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

/** Some servers leave thinking out of the output, though it is paid for and is in the total. */
export function usageOf(input?: Json, output?: Json, total?: Json, cached?: Json): Usage | undefined {
  if (typeof input !== "number" || typeof output !== "number") return undefined;
  const outputTokens = Math.max(output, Number(total) - input || 0);
  return { inputTokens: input, outputTokens, ...(typeof cached === "number" && { cachedTokens: cached }) };
}

/** A schema in the form that both APIs take. Asking for `strict` with a schema that does not qualify is refused. */
export function answerFormat(schema: JsonObject): JsonObject {
  return { name: "answer", schema, strict: isStrict(schema) };
}
