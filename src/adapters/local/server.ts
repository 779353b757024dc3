import type { ChatCompletionChunk } from "@wllama/wllama";
import { Stream } from "openai/core/streaming";
import { ModelError } from "../../core/errors.js";
import { ADAPTER_FILE } from "./adapter.js";
import type { Engine } from "./engine.js";
import { shownUrl } from "./model-file.js";

/** llama.cpp's `llama-server`, at an address that ends in `/v1`. */
export function serverEngine(baseUrl: string): Engine {
  const base = baseUrl.replace(/\/+$/, "");
  const url = `${base}/chat/completions`;
  const failure = (problem: string, retryable: boolean): ModelError =>
    new ModelError("model-server", `${shownUrl(url)} ${problem}`, { retryable });
  const silent = (): never => {
    throw failure("did not answer. Check that llama-server is running there.", true);
  };

  return {
    async adapterId(signal): Promise<number | undefined> {
      const response = await fetch(`${base.replace(/\/v1$/, "")}/lora-adapters`, { signal }).catch(silent);
      // It answers so while it loads the model.
      if (response.status === 503) throw failure("answered 503.", true);
      const adapters: unknown = await response.json().catch(() => undefined);
      return Array.isArray(adapters) ? adapters.find((one) => String(one?.path).endsWith(ADAPTER_FILE))?.id : undefined;
    },
    async stream(body, onChunk, signal): Promise<void> {
      const response = await fetch(url, {
        method: "POST",
        // It drops the connection after a stream without saying so, and Node would send the next request into it.
        headers: { "content-type": "application/json", connection: "close" },
        body: JSON.stringify({ ...body, stream: true }),
        signal,
      }).catch(silent);
      if (response.status === 400) throw new Error((await response.json()).error?.message);
      if (!response.ok) throw failure(`answered ${response.status}.`, response.status >= 500);
      if (!response.headers.get("content-type")?.includes("text/event-stream")) {
        throw failure("did not answer as llama-server does. Check the address: it should end in /v1.", false);
      }
      let finished = false;
      for await (const chunk of Stream.fromSSEResponse<ChatCompletionChunk>(response, new AbortController())) {
        finished ||= Boolean(chunk.choices[0]?.finish_reason);
        onChunk(chunk);
      }
      if (!finished) throw failure("stopped in the middle of its answer.", true);
    },
    close: async (): Promise<void> => {},
  };
}
