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

/** For an `import()` that has failed, of which some browsers say only that it did. */
export function notLoaded(cause: unknown): never {
  const advice = "Check the connection and try again, or reload the page.";
  throw new RoomError("not-loaded", `A part of this page could not be loaded. ${advice} (${messageOf(cause)})`, {
    cause,
  });
}
