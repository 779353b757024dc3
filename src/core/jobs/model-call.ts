/** What every model call shares: the scene, streaming to an audience, the cost, and whose words they are. */
import { type Audience, addresseesOf, listenersOf } from "../conversation/audience.js";
import { messageIdOf } from "../conversation/messages.js";
import type { Decision } from "../engine/decision.js";
import type { Effect, EffectContext, Settlement } from "../engine/feature.js";
import { lineage, type Work } from "../engine/work.js";
import { messageOf, RoomError } from "../errors.js";
import type { Json } from "../json.js";
import { nameKey } from "../names.js";
import type { CallOptions, Character, Model, Scene, Usage } from "../ports/model.js";
import { agentNamed } from "../session.js";
import { characterOf, sceneFor } from "./scene.js";

export type ModelWork = Work & { agent: string };

export interface ModelCall {
  model: Model;
  scene: Scene;
  context: EffectContext;
}

export interface Outcome {
  result: Json;
  usage: Usage | undefined;
}

export function modelCall<W extends ModelWork>(
  run: (work: W, call: ModelCall) => Promise<Outcome>,
): { effect: Effect<W> } {
  const perform = async (work: W, context: EffectContext): Promise<Settlement<W>> => {
    const { model } = context.bindings;
    if (!model) throw noModel(work, context);
    const { result, usage } = await run(work, { model, scene: sceneFor(context, work, work.agent), context }).catch(
      (error: unknown) => {
        throw error instanceof RoomError ? error : new RoomError("model", `The model failed: ${messageOf(error)}`);
      },
    );
    return (decision: Decision, current: W) => {
      decision.emit({ type: "model.used", agent: work.agent, call: work.id, usage });
      decision.finish(current, result);
    };
  };
  return { effect: { perform } };
}

function noModel(work: ModelWork, { state }: EffectContext): RoomError {
  const instruction = lineage(state, work).flatMap((above) => ("instruction" in above ? [above.instruction] : []))[0];
  const what = instruction || ("question" in work && work.question);
  const subject = what ? `"${what}"` : `An answer from ${work.agent}`;
  return new RoomError("no-model", `${subject} needs a model, and this room has none. Give it one, then resume.`);
}

/** Options that show the text to `audience` as it is written. */
export function streamingTo(work: ModelWork, audience: Audience | undefined, call: ModelCall): CallOptions {
  const { state, signal, showDraft } = call.context;
  if (!audience) return { signal };
  const to = listenersOf(state, work.agent, audience);
  const draft = { id: messageIdOf(work), from: work.agent, to, ...(audience.meeting && { meeting: audience.meeting }) };
  let text = "";
  const onDelta = (piece: string): void => {
    text += piece;
    showDraft({ ...draft, text });
  };
  return { signal, onDelta };
}

export function addressed(work: ModelWork, audience: Audience | undefined, { context }: ModelCall): Character[] {
  const names = audience ? addresseesOf(context.state, work.agent, audience) : [];
  return names.map((name) => characterOf(agentNamed(context.state, name)));
}

/** Models often label their own lines, as they see others' lines labelled. */
export function withoutOwnLabel(text: string, { name, displayName }: Character): string {
  const label = /^\s*([^:\n]{1,80}):(?:\*\*)?\s/.exec(text);
  const own = label && [name, displayName].some((known) => nameKey(known) === nameKey(label[1] ?? ""));
  return (own ? text.slice(label[0].length) : text).trim();
}
