import { entries } from "./entries.js";
import { outbox, retryDelivery } from "./outbox.js";
import { pushes } from "./pushes.js";

/** What a room loads of delivery when it needs it. */
export const delivery = { features: [entries, outbox, pushes], retryDelivery };
