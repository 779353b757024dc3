import { indexedDbStore, openRoom } from "playbook-rooms";
import { openaiModel } from "playbook-rooms/openai";
import type { RunTeam } from "./team.js";
import program from "./team.pb";

export const runTeam: RunTeam = async (session, baseURL, turns) => {
  const model = openaiModel({ baseURL, model: "bench" });
  const room = await openRoom({ id: session, program, model, store: indexedDbStore({ name: session }) });
  await room.pursue({ maxTurns: turns });
  await room.settled();
  const taken = room.state.messages.filter(({ from, system }) => !system && from !== "User").length;
  await room.close();
  return taken;
};
