import type { Feature } from "../core/engine/feature.js";
import { handovers } from "./handover.js";
import { offers } from "./offers.js";
import { attempts } from "./tasks/attempt.js";
import { delegations } from "./tasks/delegation.js";
import { queue } from "./tasks/queue.js";
import { records } from "./tasks/records.js";
import { catalogue } from "./tools/catalogue.js";
import { executions } from "./tools/execution.js";

/** `attempts` is the room's last feature, so that nothing adds to the scene of a model that must know nothing of it. */
export const DELEGATION: readonly Feature[] = [
  offers,
  handovers,
  catalogue,
  executions,
  records,
  queue,
  delegations,
  attempts,
];
