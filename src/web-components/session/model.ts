import type { Model } from "../../core/ports/model.js";

/** What an element says of its model. */
export interface ModelSettings {
  endpoint?: string;
  model?: string | Model;
}

/** In bytes. `total` is 0 when the server does not say. */
export interface Download {
  loaded: number;
  total: number;
}

export interface BoundModel {
  model: Model;
  /** Frees a model that runs in the page. */
  close?(): Promise<void>;
}

export interface ModelHooks {
  key(): string | undefined;
  /** Called with nothing once the model is ready. */
  onDownload(download: Download | undefined): void;
}

/** Empty settings mean the default model. Each adapter is loaded only when it is asked for. */
export async function bindModel({ endpoint, model }: ModelSettings, hooks: ModelHooks): Promise<BoundModel> {
  if (typeof model === "object") return { model };
  if (endpoint) {
    const { openaiModel } = await import("../../adapters/openai/index.js");
    return { model: openaiModel({ baseURL: endpoint, model, apiKey: hooks.key }) };
  }
  const { localModel } = await import("../../adapters/local/index.js");
  const local = localModel({ url: model });
  local.onProgress((progress) => hooks.onDownload(progress.phase === "ready" ? undefined : progress));
  return { model: local, close: () => local.close() };
}
