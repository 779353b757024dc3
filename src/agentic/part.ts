/** What every room has of agentic mode: its methods, and when the rest is needed. */
import type { Handle } from "../core/engine/handle.js";
import type { JournalEvent, State } from "../core/engine/journal.js";
import type { Part } from "../core/engine/parts.js";
import { NOTHING_SPENT } from "../core/jobs/spending.js";
import type { RoomState } from "../core/view.js";
import type { AgenticControls } from "./api.js";
import type { agentic } from "./code.js";

export type AgenticPart = Part<typeof agentic>;

export function agenticPart(load: AgenticPart["load"]): AgenticPart {
  return {
    name: "agentic rooms",
    load,
    neededBy: (event: JournalEvent): boolean =>
      event.type === "session.created" && event.program.metadata.mode === "agentic",
    view: (state: State): Partial<RoomState> => ({
      mode: "manual",
      goal: undefined,
      costs: { goal: NOTHING_SPENT, byAgent: Object.fromEntries(state.spentByAgent), byTurn: [] },
      progress: [],
      deliverables: [],
    }),
  };
}

export function agenticControls(handle: Handle, part: AgenticPart): AgenticControls {
  return {
    pursue: (options = {}) => handle.submitWith(part, (decision, { pursue }) => pursue(decision, options)),
    setMode: (mode) => handle.submitWith(part, (decision, { setMode }) => setMode(decision, mode)),
    override: (given) => handle.submitWith(part, (decision, { override }) => override(decision, given)),
    editDeliverable: (name, content, options) =>
      handle.submitWith(part, (decision, { edit }) => edit(decision, name, content, options)),
    rateDeliverable: (name, rating) => handle.submitWith(part, (decision, { rate }) => rate(decision, name, rating)),
  };
}
