import { agentic } from "./agentic/code.js";
import type { Feature } from "./core/engine/feature.js";
import { delegation } from "./delegation/code.js";
import { delivery } from "./humans/code.js";
import { lineupOf } from "./room-lineup.js";

/** Every feature at once, for reading a journal outside a room. */
export const FEATURES: readonly Feature[] = lineupOf({
  agentic: agentic.features,
  delivery: delivery.features,
  delegation: delegation.features,
});
