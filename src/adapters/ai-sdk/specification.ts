/** The part of the AI SDK's provider specification that is used. It is structural, so no package is imported. */

import type { JsonObject } from "../../core/json.js";

/** What a provider gives, such as `anthropic("…")`. */
export interface AiSdkLanguageModel {
  readonly specificationVersion: "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  /** Its options differ a little between versions. */
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

export interface ProviderUsage {
  inputTokens: { total?: number; cacheRead?: number };
  outputTokens: { total?: number };
  raw?: JsonObject;
}

export type StreamPart =
  | {
      type: `${"text" | "reasoning"}-${"start" | "delta" | "end"}`;
      id: string;
      delta?: string;
      providerMetadata?: Record<string, JsonObject>;
    }
  | { type: "tool-input-start"; providerExecuted?: boolean }
  | { type: "tool-input-delta"; delta: string }
  | {
      type: "tool-call";
      toolCallId: string;
      toolName: string;
      input: string;
      providerExecuted?: boolean;
      providerMetadata?: Record<string, JsonObject>;
    }
  | { type: "finish"; usage: ProviderUsage; finishReason: { unified: string; raw?: string } }
  | { type: "error"; error: unknown }
  | { type: "raw"; rawValue?: { type?: string; choices?: RawChoice[] } };

interface RawChoice {
  delta?: { refusal?: string };
  finish_reason?: string;
  native_finish_reason?: string;
}

/** A part of a reply as the provider needs it back, signatures included. Only reasoning keeps its text here. */
export type KeptPart = {
  type: "text" | "reasoning" | "tool-call";
  id: string;
  text: string;
  providerOptions: Record<string, JsonObject>;
};

/** A reply's `extra.aiSdk`. */
export type Kept = { provider: string; modelId?: string; parts: KeptPart[] };
