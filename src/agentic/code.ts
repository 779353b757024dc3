import { deliverables } from "./deliverables.js";
import { goals, pursue, setMode } from "./goal.js";
import { ledger } from "./ledger.js";
import { edit, override, rate } from "./overrides.js";
import { people } from "./people.js";
import { progress } from "./progress.js";

/** What a room loads of agentic mode when it needs it. */
export const agentic = {
  features: [goals, ledger, progress, people, deliverables],
  pursue,
  setMode,
  override,
  edit,
  rate,
};
