import { ModelError } from "../../core/errors.js";
import { cutOff, stalled, unreachable } from "../../core/provider/no-reply.js";
import type { Watchdog } from "../../core/provider/watchdog.js";
import { readPayloads } from "./payloads.js";
import { Complaint, type Protocol, type Received } from "./protocol.js";
import type { Transport } from "./transport.js";

/** Only the usage follows a finish reason, and it is not worth a long wait. */
const USAGE_WAIT_MS = 2000;

/** One request. Resolves only with a reply that the server finished; throws a `ModelError` or a `Complaint`. */
export async function exchange(
  transport: Transport,
  protocol: Protocol,
  body: object,
  watchdog: Watchdog,
  onText: (text: string) => void,
): Promise<Received> {
  const { address } = transport;
  const received: Received = { toolCalls: [], extra: {}, signs: [] };
  const read = protocol.reader(received, onText);
  let response: Response | undefined;
  let recognised = false;

  try {
    response = await watchdog.guard(transport.post(body, watchdog.signal));
    const ended = await readPayloads(response, watchdog, (payload) => {
      watchdog.signal.throwIfAborted();
      recognised = read(payload) || recognised;
      if (received.finishReason) watchdog.shorten(USAGE_WAIT_MS);
    });
    if (recognised && (received.finishReason || (ended && !protocol.needsFinishReason))) return received;
    if (!recognised && !response.headers.get("content-type")?.includes("event-stream")) {
      throw new ModelError("wrong-url", `${address} did not answer as a model server does: check baseURL.`);
    }
  } catch (error) {
    if (error instanceof Complaint || error instanceof ModelError) throw error;
    if (received.finishReason) return received;
    if (response && !response.ok) throw new Complaint("", response);
    if (watchdog.timedOut) throw stalled(address);
    if (!response) throw unreachable(address);
  } finally {
    watchdog.stop();
  }
  throw cutOff(address);
}
