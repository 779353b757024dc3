/** The ways in which a request ends without a whole reply, though the server made no complaint. */

import { ModelError } from "../errors.js";
import type { ChatReply } from "../ports/model.js";

const CUT = /length|max_?(output_?)?tokens|context|incomplete|pause/i;
const MALFORMED = /malformed|unexpected/i;
const WITHHELD = /filter|safety|refus|recitation|prohibit|block|spii|guardrail|sensitive/i;
const FAILED = /error|fail|unspecified|cancel|abort/i;
const WHOLE = /^(stop|end|eos|eot|tool|function|complete|finish|done|success)/i;
/** It also takes a name with no dot, and no name at all: an AI SDK provider may not say where it was calling. */
const LOCAL_HOST =
  /^([^.:]*|\[(::1|f[cde].*)\]|(0|127|10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)$|\.(local(host)?|internal)$/;

/**
 * Whether the token limit cut the reply. Finish reasons are an open set, and one that is not known to be good throws.
 * Gateways and SDKs report `stop` for endings that they have no name for, so any other sign that is known to be bad wins.
 */
export function isTruncated(finishReason: string, otherSigns: readonly string[]): boolean {
  const signs = [finishReason, ...otherSigns].map((sign) => sign.replace(/[^\w: -]/g, "").slice(0, 80));
  const withheld = signs.find((sign) => WITHHELD.test(sign) && !MALFORMED.test(sign));
  if (withheld) {
    throw new ModelError("content-filtered", `The model or its content filter withheld the reply (${withheld}).`);
  }
  const failed = signs.findLast((sign) => MALFORMED.test(sign) || FAILED.test(sign));
  if (!failed && signs.some((sign) => CUT.test(sign))) return true;
  if (!failed && WHOLE.test(finishReason)) return false;
  throw new ModelError("bad-reply", `The model did not finish its reply (${failed ?? signs[0]}).`, { retryable: true });
}

/** Calls that the limit cut must not run. The words before them go too: continued alone, they would pass for the deed. */
export function cutReply(text: string, beganCall: boolean): ChatReply {
  return { text: beganCall ? "" : text, truncated: true };
}

export function cutOff(address: string): ModelError {
  return new ModelError("cut-off", `The reply from ${address} broke off before its end.`, { retryable: true });
}

export function stalled(address: string): ModelError {
  const message = `${address} went silent: try again, or raise idleTimeoutMs for a slow model.`;
  return new ModelError("stalled", message, { retryable: true });
}

/** A browser does not say why a request failed, so this names every cause that is possible. */
export function unreachable(address: string): ModelError {
  const { origin = "", hostname = "" } = address.includes("://") ? new URL(address) : {};
  const page = globalThis.location?.origin;
  const cors = page && page !== origin ? `, and that it allows requests from ${page} (CORS)` : "";
  const needsPermission = cors && LOCAL_HOST.test(hostname) && !LOCAL_HOST.test(location.hostname);
  const permission = needsPermission
    ? ` For a local server, the browser must also allow this site "Local network access", in its settings.`
    : "";
  const message = `Could not reach ${address}: check baseURL and that the server is running${cors}.${permission}`;
  return new ModelError("unreachable", message, { retryable: true });
}
