// What an application would bind to real services. Nothing here leaves the page.
import { type Channel, type Tool, tool } from "playbook-rooms";

export const REFUND = {
  description: "Refund an item to the customer's card",
  input: {
    type: "object",
    properties: { item: { type: "string" }, euros: { type: "number", exclusiveMinimum: 0 } },
    required: ["item", "euros"],
  },
  needsApproval: "Owner",
};

const refund = tool({ ...REFUND, run: ({ item, euros }) => `€${euros} refunded for the ${item} (simulated)` });

/** Only a playbook that speaks of refunds is given the tool, so that other teams are not offered it. */
export const toolsFor = (program: object): Record<string, Tool> =>
  JSON.stringify(program).includes('"name":"refund"') ? { refund } : {};

/** The people whose device is switched off, so that a failed delivery and its retry can be seen. */
export const switchedOff = new Set<string>();

/** What it takes is marked `sent` in the room's outbox, and the devices show just those. */
const receive: Channel = ({ seat }) => {
  if (switchedOff.has(seat)) throw new Error("The simulated device is off");
};

export const CHANNELS = { sms: receive, email: receive };
