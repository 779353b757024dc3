/** The rest of the playbook language: triggers, agents that talk to each other, built-ins and Python. */
import type { Room } from "../api.js";
import type { Feature } from "../engine/feature.js";
import type { Handle } from "../engine/handle.js";
import { answers } from "./answers.js";
import { builtIns } from "./built-ins.js";
import { cues } from "./cues.js";
import { hosting } from "./hosting.js";
import { instances } from "./instances.js";
import { listening } from "./listening.js";
import { mail } from "./mail.js";
import { pythonCalls } from "./python.js";
import { standstill } from "./standstill.js";
import { fireEvent, triggers } from "./triggers.js";

export const language: readonly Feature[] = [
  mail,
  listening,
  answers,
  standstill,
  hosting,
  instances,
  cues,
  triggers,
  builtIns,
  pythonCalls,
];

export function languageControls(handle: Handle): Pick<Room, "trigger"> {
  return { trigger: (event, data, options) => handle.submit((decision) => fireEvent(decision, event, data, options)) };
}
