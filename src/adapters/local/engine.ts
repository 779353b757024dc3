import type { ChatCompletionChunk } from "@wllama/wllama";

/** Something that answers llama.cpp's streamed chat completions: wllama in the page, or llama-server. */
export interface Engine {
  /** The id of the reading adapter, if the model was loaded with it. */
  adapterId(signal?: AbortSignal): Promise<number | undefined>;
  stream(body: object, onChunk: (chunk: ChatCompletionChunk) => void, signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}
