import { type NatsConnection, wsconnect } from "@nats-io/nats-core";
import type { Ticket } from "./tickets.js";

export function connect({ port, user, password }: Ticket): Promise<NatsConnection> {
  return wsconnect({
    servers: `ws://${location.hostname}:${port}`,
    user,
    pass: password,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 1000,
    pingInterval: 5000,
  }).catch((cause: unknown) => {
    const reason = cause instanceof Error && cause.message ? ` (${cause.message})` : "";
    throw new Error(`NATS did not let this link in${reason}. Is the command that printed it still running?`);
  });
}
