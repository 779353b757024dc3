// A host in a process of its own, so that a test can kill it. Arguments: the NATS URL and the model's.
import { readFileSync } from "node:fs";
import { parse } from "playbook-rooms";
import { hostRoom, natsStore } from "playbook-rooms/nats";
import { openaiModel } from "playbook-rooms/openai";
import { connect } from "../../scripts/nats/server.js";

const [url, baseURL] = process.argv.slice(2);
const store = natsStore(await connect(url, { user: "host", password: "host-password" }));
const { program } = parse(readFileSync(new URL("meeting.pb", import.meta.url)));
const model = openaiModel({ baseURL, model: "scripted" });
const room = await hostRoom({ id: "room", program, store, model, onLead: (leading) => process.send(leading) });
await room.start();
process.on("disconnect", () => process.exit());
