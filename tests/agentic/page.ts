import { indexedDbStore, loadProgram, openRoom, zipDeliverables } from "playbook-rooms";
import { openaiModel } from "playbook-rooms/openai";

const model = openaiModel({ baseURL: new URLSearchParams(location.search).get("server"), model: "scripted" });
const { program } = await loadProgram("/team.pb");
const room = await openRoom({ id: "plan", program, model, store: indexedDbStore() });
await room.start();
Object.assign(window, { room, zipDeliverables });
