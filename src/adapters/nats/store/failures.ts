import { JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import { messageOf, RoomError } from "../../../core/errors.js";

const OUT_OF_SPACE = /exceeded|insufficient (storage )?resources|no space/i;

export function isMissingStream(error: unknown): boolean {
  return error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound;
}

export function isLostRace(error: unknown): boolean {
  const codes: number[] = [JetStreamApiCodes.StreamWrongLastSequence, JetStreamApiCodes.StreamWrongLastSequenceUnknown];
  return error instanceof JetStreamApiError && codes.includes(error.code);
}

/** The error for a failure that waiting would not mend. */
export function lastingFailure(cause: unknown): RoomError | undefined {
  if (cause instanceof RoomError) return cause;
  const reason = messageOf(cause);
  const because = (code: string, message: string): RoomError => new RoomError(code, message, { cause });
  if (/permissions violation/i.test(reason)) {
    return because("not-permitted", `These credentials are not a host's (${reason}). Give them hostPermissions().`);
  }
  if (!(cause instanceof JetStreamApiError) || isMissingStream(cause)) return undefined;
  if (OUT_OF_SPACE.test(reason)) {
    return because("storage-full", `JetStream has no room (${reason}). Delete old sessions, or raise its limits.`);
  }
  return cause.status === 503 ? undefined : because("storage", `JetStream refused: ${reason}.`);
}

export function unavailable(reason: string, cause?: unknown): RoomError {
  return new RoomError("storage-unavailable", reason, { cause });
}
