import type { Kind, Scenario } from "../scenario.js";
import { BRANCHES } from "./branches.js";
import { CALLS } from "./calls.js";
import { LOOPS } from "./loops.js";
import { DELEGATION, GOALS, MEETINGS } from "./teams.js";
import { VALUES } from "./values.js";

/** Model-labelled, and never used for tuning. Whoever tunes on their failures writes fresh ones. */
export const HELD_OUT: Record<Kind, Scenario[]> = {
  values: VALUES,
  branches: BRANCHES,
  loops: LOOPS,
  calls: CALLS,
  meetings: MEETINGS,
  delegation: DELEGATION,
  goals: GOALS,
};
