import type { EffectContext, Settlement } from "../engine/feature.js";
import type { Work } from "../engine/work.js";
import type { Json } from "../json.js";

/** Runs a program's Python fences. `python()` of `playbook-rooms/python` gives one. */
export interface PythonRunner {
  perform(work: Work<"python">, context: EffectContext): Promise<Settlement<Work<"python">>>;
}

export interface TriggerOptions {
  /** A repeat with the same id does nothing. */
  id?: string;
}

declare module "../api.js" {
  interface Bindings {
    python?: PythonRunner;
    /** Gives the text for `Loadfile(path)`. The path may come from a person or a model, so check it. */
    loadFile?: (path: string, options: { signal: AbortSignal }) => string | Promise<string>;
  }
  interface Room {
    /** Runs the playbooks with the trigger `On event <event>`. Their parameters are taken from `data`. */
    trigger(event: string, data?: Json, options?: TriggerOptions): Promise<void>;
  }
}
