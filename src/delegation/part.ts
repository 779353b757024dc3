/** When a room needs tools and delegation: once an agent has something to call, or someone to hand a task to. */
import type { Bindings } from "../core/api.js";
import type { JournalEvent } from "../core/engine/journal.js";
import type { Part } from "../core/engine/parts.js";
import type { Agent } from "../core/program.js";
import { isHuman } from "../core/session.js";
import type { RoomState } from "../core/view.js";
import type { delegation } from "./code.js";

export type DelegationPart = Part<typeof delegation>;

export function delegationPart(load: DelegationPart["load"]): DelegationPart {
  return {
    name: "tools and delegation",
    load,
    neededBy(event: JournalEvent): boolean {
      if (event.type === "session.created") return hasTargets(event.program.agents);
      return event.type === "agent.created" || (event.type === "person.described" && takesTasks(event));
    },
    neededWith: ({ tools, skills, mcp }: Bindings): boolean => (tools ?? skills ?? mcp) !== undefined,
    view: (): Partial<RoomState> => ({ toolCalls: [] }),
  };
}

function hasTargets(agents: readonly Agent[]): boolean {
  return (
    agents.filter((agent) => !isHuman(agent)).length > 1 ||
    agents.filter(isHuman).some(takesTasks) ||
    agents.some(({ type }) => type === "MCP")
  );
}

function takesTasks({ metadata }: Pick<Agent, "metadata">): boolean {
  return metadata.abilities !== undefined;
}
