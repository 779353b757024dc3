/** Writing, choosing and extracting, as work that any feature can begin. */
import type { Audience } from "../conversation/audience.js";
import type { Decision } from "../engine/decision.js";
import type { EffectContext, Feature, Settlement, WorkKind } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { Work } from "../engine/work.js";
import { type JsonObject, ownValue } from "../json.js";
import type { ChooseJob, ExtractJob, Usage, WriteJob } from "../ports/model.js";
import type { RoomState } from "../view.js";
import { groundedIn } from "./grounding.js";
import {
  addressed,
  type ModelCall,
  modelCall,
  type Outcome,
  plainSize,
  streamingTo,
  withoutOwnLabel,
} from "./model-call.js";
import { choose, extract, UnusableReply, write } from "./on-chat.js";
import { NOTHING_SPENT, type Spending, spend } from "./spending.js";

declare module "../engine/work.js" {
  interface Works {
    /** Its result is the text, which the parent posts. With an audience, it streams to them meanwhile. */
    write: { agent: string; audience?: Audience } & Omit<WriteJob, "scene" | "to">;
    /** Its result is the choice, or null when the model is unsure. */
    choose: { agent: string } & Omit<ChooseJob, "scene">;
    /** Its result holds the values that were found, by name. */
    extract: { agent: string } & Omit<ExtractJob, "scene">;
  }
}

declare module "../engine/journal.js" {
  interface Events {
    "model.used": { agent: string; call: string; usage?: Usage; cost?: number; estimated?: true };
    /** It stands for all that the agent heard in the first `upTo` lines of the transcript. */
    "history.summarised": { agent: string; upTo: number; text: string };
  }
  interface State {
    usage: Spending;
    spentByAgent: Map<string, Spending>;
    summaries: Map<string, { upTo: number; text: string }>;
  }
}

export const jobs: Feature = {
  initial: (): Partial<State> => ({ usage: NOTHING_SPENT, spentByAgent: new Map(), summaries: new Map() }),
  apply: {
    "model.used"(state, used): void {
      state.usage = spend(state.usage, used);
      state.spentByAgent.set(used.agent, spend(state.spentByAgent.get(used.agent) ?? NOTHING_SPENT, used));
    },
    "history.summarised"(state, { agent, upTo, text }): void {
      state.summaries.set(agent, { upTo, text });
    },
  },
  work: {
    write: modelCall(runWrite, (work) => (work.purpose === "raw" ? undefined : plainSize(work))),
    choose: modelCall(runChoose, plainSize),
    extract: extraction(),
  },
  view: (state: State): Partial<RoomState> => ({ usage: state.usage }),
};

async function runWrite(work: Work<"write">, call: ModelCall): Promise<Outcome> {
  const { purpose, instruction, missing, audience } = work;
  const job: WriteJob = { scene: call.scene, purpose, instruction, missing, to: addressed(work, audience, call) };
  const { text, usage, noCall } = await write(call.model, job, streamingTo(work, audience, call));
  const result = withoutOwnLabel(text, call.scene.agent);
  if (result === "") throw new UnusableReply("some words", { text, usage });
  return { result, usage, noCall };
}

async function runChoose(work: Work<"choose">, { model, scene, context }: ModelCall): Promise<Outcome> {
  const { question, options } = work;
  const { choice, usage } = await choose(model, { scene, question, options }, { signal: context.signal });
  const offered = options?.map(({ name }) => name) ?? ["yes", "no"];
  return { result: choice !== null && offered.includes(choice) ? choice : null, usage };
}

async function runExtract(work: Work<"extract">, { model, scene, context }: ModelCall): Promise<Outcome> {
  const { question, reply, names } = work;
  const { values, usage } = await extract(model, { scene, question, reply, names }, { signal: context.signal });
  return { result: grounded(work, values), usage };
}

function grounded({ names, reply }: Work<"extract">, values: Record<string, string | null>): JsonObject {
  const entries = names.map((name) => [name, groundedIn(reply, ownValue(values, name) ?? "")] as const);
  return Object.fromEntries(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}

/** With no model, a single value is the whole reply, so that quoted questions work in a room that has none. */
function extraction(): WorkKind<Work<"extract">> {
  const { effect } = modelCall(runExtract, () => undefined);
  const perform = async (work: Work<"extract">, context: EffectContext): Promise<Settlement<Work<"extract">>> => {
    const [name = "", ...others] = work.names;
    if (context.bindings.model || others.length > 0) return effect.perform(work, context);
    return (decision: Decision, current: Work) => decision.finish(current, grounded(work, { [name]: work.reply }));
  };
  return { effect: { perform } };
}
