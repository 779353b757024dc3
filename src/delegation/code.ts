import { handovers } from "./handover.js";
import { offers } from "./offers.js";
import { attempts } from "./tasks/attempt.js";
import { cancel, complete, delegate, delegations, failAttempt } from "./tasks/delegation.js";
import { queue } from "./tasks/queue.js";
import { resolveNow } from "./tasks/resolve-now.js";
import { rosterFor } from "./tasks/roster.js";
import { catalogue } from "./tools/catalogue.js";
import { executions } from "./tools/execution.js";
import { checkEdit } from "./tools/run.js";

/** What a room loads of tools and delegation when it needs them. */
export const delegation = {
  // `attempts` is the room's last feature, so that nothing adds to the scene of a model that must know nothing of it.
  features: [offers, handovers, catalogue, executions, queue, delegations, attempts],
  delegate,
  complete,
  failAttempt,
  cancel,
  resolveNow,
  rosterFor,
  checkEdit,
};
