/** Who speaks for work that the application began, and which person a question goes to. */
import { presentHumans } from "../core/conversation/people.js";
import type { State } from "../core/engine/journal.js";
import { lineage, type Work } from "../core/engine/work.js";
import { RoomError } from "../core/errors.js";
import { namesOf, resolveAgent } from "../core/names.js";
import type { Scene } from "../core/ports/model.js";
import { humansOf } from "../core/session.js";

function firstAi(state: State): string | undefined {
  return state.agents.find(({ type }) => type === "AI")?.name;
}

export function speakerFor(state: State, agent: string | undefined): string {
  return agent ?? firstAi(state) ?? "System";
}

/** Whose model is used, and whose account is charged. */
export function payerFor(state: State, agent: string | undefined): string {
  return agent ?? firstAi(state) ?? state.agents[0]?.name ?? "";
}

/** The named person; else the one whom the nearest work above is speaking with, or who set its goal; else the first. */
export function personFor(state: State, work: Work, named: string | undefined): string {
  const humans = humansOf(state);
  if (named !== undefined) return resolveAgent(humans, named).name;
  const names = namesOf(humans);
  const involved = lineage(state, work).flatMap((above) => {
    if (above.kind === "frame") return above.partner ?? [];
    if (above.kind === "lead") return state.goal?.by ?? [];
    return above.kind === "turn" ? (above.audience?.addressees ?? above.audience?.to ?? []) : [];
  });
  const person = involved.find((name) => names.includes(name)) ?? presentHumans(state)[0]?.name ?? names[0];
  if (person === undefined) throw new RoomError("no-audience", "A person must be asked, and the room has none.");
  return person;
}

/** For a model that is nobody in the room, and so has heard nothing. */
export function blankScene(): Scene {
  const agent = { name: "Assistant", displayName: "an assistant", human: false, description: "", details: {} };
  return { agent, others: [], guidance: [], variables: {}, history: [] };
}
