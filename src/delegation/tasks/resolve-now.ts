/** `room.resolveSkill`: finding a task's target without delegating it. */
import type { Handle } from "../../core/engine/handle.js";
import { choose, UnusableReply } from "../../core/jobs/on-chat.js";
import { usedBy } from "../../core/jobs/spending.js";
import { estimateTokens } from "../../core/jobs/tokens.js";
import type { Json } from "../../core/json.js";
import type { Usage } from "../../core/ports/model.js";
import type { Resolution } from "../api.js";
import { blankScene, payerFor } from "../voices.js";
import { chosen, narrow } from "./resolution.js";
import { noTarget, rosterFor } from "./roster.js";

const MAX_CHOICE_TRIES = 2;

/** It starts no work, so it answers in any tab and while the room is stopped. */
export async function resolveNow(handle: Handle, task: string, context: Json | undefined): Promise<Resolution> {
  const { runner } = handle.session;
  const { bindings } = runner;
  const outcome = await narrow(handle.context, { task, context });
  if ("to" in outcome) return outcome;
  const estimate = (): Usage => ({ inputTokens: estimateTokens(JSON.stringify(outcome)), outputTokens: 1 });
  for (let tries = 0; bindings.model && tries < MAX_CHOICE_TRIES; tries++) {
    const answer = await choose(bindings.model, { scene: blankScene(), ...outcome }, {}).catch((error: unknown) => {
      if (error instanceof UnusableReply) return { choice: undefined, usage: error.reply.usage };
      throw error;
    });
    await handle.submit((decision) => {
      const call = { agent: payerFor(decision.state, undefined), id: decision.newId("choose") };
      decision.emit(usedBy(decision, call, answer.usage, estimate));
    });
    if (answer.choice !== undefined) return chosen(runner, undefined, answer.choice);
  }
  throw noTarget(rosterFor(runner, undefined), undefined, "The model gave no usable choice. ");
}
