import { messageOf, RoomError } from "../core/errors.js";
import type { Diagnostic } from "../parse/diagnostics.js";

/** Something that went wrong outside the room's own state, kept as data so that it can be shown. */
export interface Problem {
  code: string;
  message: string;
  /** The errors of a playbook that could not be read. */
  diagnostics?: Diagnostic[];
}

export function problemOf(error: unknown): Problem {
  return { code: error instanceof RoomError ? error.code : "error", message: messageOf(error) };
}
