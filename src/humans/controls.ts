import type { Bindings, Room, Seat } from "../core/api.js";
import type { PersonReader } from "../core/conversation/people.js";
import { type BareSeat, projection } from "../core/conversation/seat.js";
import type { Handle } from "../core/engine/handle.js";
import { invalidOption } from "../core/errors.js";
import { isObject } from "../core/json.js";
import type { Delivery } from "./api.js";
import { ask } from "./ask.js";
import type { DeliveryPart } from "./part.js";
import { join, leave } from "./presence.js";

export function humanControls(
  handle: Handle,
  delivery: DeliveryPart,
  seat: Room["seat"],
  reader: () => Promise<PersonReader>,
): Pick<Room, "ask" | "join" | "leave" | "retryDelivery"> {
  return {
    ask: (who, question, options) => ask(handle, who, question, options),
    async join(name, options = {}): Promise<Seat> {
      const read = await reader();
      return seat(await handle.submit((decision) => join(decision, String(name ?? ""), options, read)));
    },
    leave: (name, { handTo } = {}) => handle.submit((decision) => leave(decision, String(name), handTo)),
    retryDelivery: (id) => handle.submitWith(delivery, (decision, { retryDelivery }) => retryDelivery(decision, id)),
  };
}

export function withDeliveries(seat: BareSeat, { session }: Handle): BareSeat & Pick<Seat, "deliveries"> {
  const own = projection((all: readonly Delivery[]) => all.filter((delivery) => delivery.seat === seat.name));
  const get = (): readonly Delivery[] => own(session.view.deliveries);
  return Object.defineProperty(Object.assign(seat, { deliveries: [] }), "deliveries", { get });
}

export function checkChannels(channels: Bindings["channels"] = {}): void {
  if (!isObject(channels) || Object.values(channels).some((handler) => handler && typeof handler !== "function")) {
    throw invalidOption("`channels` must hold a function by each key, such as { sms: send }.");
  }
}
