/** `openRoom` as the elements and the script-tag build have it: a room fetches each of its parts when it needs it. */
import { agenticPart } from "./agentic/part.js";
import type { Room, RoomOptions } from "./core/api.js";
import { delegationPart } from "./delegation/part.js";
import { deliveryPart } from "./humans/part.js";
import { openWith } from "./room-wiring.js";

/** Opens a session: a new one from `program`, or the one that the store has under `id`, where it left off. */
export function openRoom(options: RoomOptions = {}): Promise<Room> {
  return openWith(options, {
    agentic: agenticPart(async () => (await import("./agentic/code.js")).agentic),
    delivery: deliveryPart(async () => (await import("./humans/code.js")).delivery),
    delegation: delegationPart(async () => (await import("./delegation/code.js")).delegation),
  });
}
