import { wsconnect } from "@nats-io/nats-core";
import { hostRoom, natsStore } from "playbook-rooms/nats";
import { scriptedModel } from "playbook-rooms/testing";

const servers = location.hash.slice(1);
const connection = await wsconnect({ servers, user: "host", pass: "host-password", maxReconnectAttempts: -1 });
await hostRoom({
  id: "room",
  store: natsStore(connection),
  model: scriptedModel({ Chair: ["Thank you, Ana."] }),
  onLead: (leading) => Object.assign(document, { title: leading ? "leading" : "standby" }),
});
