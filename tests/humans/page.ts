// Runs in the page: a room in IndexedDB, whose SMS and email go out as signed webhooks.
import { indexedDbStore, openRoom, parse, webhookChannel } from "playbook-rooms";
import { openaiModel } from "playbook-rooms/openai";
import { manualClock } from "playbook-rooms/testing";

async function enter({ id = "session", source, baseURL, hook, secret, at, people }) {
  const clock = manualClock(at);
  const room = await openRoom({
    id,
    program: parse(source).program,
    model: openaiModel({ baseURL, model: "scripted" }),
    store: indexedDbStore(),
    channels: Object.fromEntries(
      ["sms", "email"].map((key) => [key, webhookChannel({ url: `${hook}/${key}`, secret })]),
    ),
    clock,
    people,
  });
  const deltas = {};
  for (const { name } of room.agents.filter(({ type }) => type === "Human")) {
    deltas[name] = [];
    room.seat(name).on("delta", ({ text }) => deltas[name].push(text));
  }
  Object.assign(window, { room, clock, deltas });
  await room.start();
  await room.settled();
}

Object.assign(window, { enter });
