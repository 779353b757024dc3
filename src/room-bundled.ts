/**
 * `openRoom` as the package's index has it: every part is in the application's bundle. That is smaller in all than
 * separate chunks, and works offline and in a service worker, which cannot import later.
 */
import { agentic } from "./agentic/code.js";
import { agenticPart } from "./agentic/part.js";
import type { Room, RoomOptions } from "./core/api.js";
import { delegation } from "./delegation/code.js";
import { delegationPart } from "./delegation/part.js";
import { delivery } from "./humans/code.js";
import { deliveryPart } from "./humans/part.js";
import { openWith } from "./room-wiring.js";

/** Opens a session: a new one from `program`, or the one that the store has under `id`, where it left off. */
export function openRoom(options: RoomOptions = {}): Promise<Room> {
  return openWith(options, {
    agentic: agenticPart(async () => agentic),
    delivery: deliveryPart(async () => delivery),
    delegation: delegationPart(async () => delegation),
  });
}
