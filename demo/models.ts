import type { Model } from "playbook-rooms";
import { DEFAULT_MODEL, type LoadProgress, localModel } from "playbook-rooms/local";
import { openaiModel } from "playbook-rooms/openai";

/** The model file that `npm start` serves. A static build has none, and takes the default from its publisher. */
declare const SERVED_MODEL: typeof DEFAULT_MODEL | undefined;

export const PAGE_MODEL = SERVED_MODEL ?? DEFAULT_MODEL;

const SAVED = "playbook-rooms-demo:endpoint";

export interface Endpoint {
  baseURL: string;
  model: string;
}

/** Which model the demo uses. An endpoint is remembered; its key lives only as long as the page. */
export class Models {
  endpoint: Endpoint | undefined = savedEndpoint();
  /** How far the model in the page has got. */
  progress?: LoadProgress;

  readonly #local = localModel({ url: PAGE_MODEL.url });
  #key = "";

  constructor(onChange: () => void) {
    this.#local.onProgress((progress) => {
      this.progress = progress;
      onChange();
    });
  }

  current(): Model {
    return this.endpoint ? openaiModel({ ...this.endpoint, apiKey: this.#key || undefined }) : this.#local;
  }

  choose(endpoint: Endpoint | undefined, key = ""): void {
    if (key || endpoint?.baseURL !== this.endpoint?.baseURL) this.#key = key;
    this.endpoint = endpoint;
    localStorage.setItem(SAVED, JSON.stringify(endpoint ?? null));
  }
}

function savedEndpoint(): Endpoint | undefined {
  try {
    return JSON.parse(localStorage.getItem(SAVED) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
