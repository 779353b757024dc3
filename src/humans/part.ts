/** When a room needs delivery: once someone is reached by more than their seat. */
import type { Bindings } from "../core/api.js";
import type { JournalEvent } from "../core/engine/journal.js";
import type { Part } from "../core/engine/parts.js";
import type { Agent } from "../core/program.js";
import type { RoomState } from "../core/view.js";
import type { delivery } from "./code.js";

export type DeliveryPart = Part<typeof delivery>;

export function deliveryPart(load: DeliveryPart["load"]): DeliveryPart {
  return {
    name: "delivery to people",
    load,
    neededBy(event: JournalEvent): boolean {
      if (event.type === "session.created") return event.program.agents.some(hasChannel);
      return event.type === "person.described" && hasChannel(event);
    },
    neededWith: ({ channels }: Bindings): boolean => channels !== undefined,
    view: (): Partial<RoomState> => ({ deliveries: [] }),
  };
}

function hasChannel({ metadata }: Pick<Agent, "metadata">): boolean {
  return (metadata.delivery_channel ?? "streaming") !== "streaming";
}
