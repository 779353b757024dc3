import { memoryStore, replaySession, tool } from "playbook-rooms";
import { scriptedModel } from "playbook-rooms/testing";
import { expect, onTestFinished, test } from "vitest";
import { agentic } from "../../src/agentic/code.js";
import { agenticPart } from "../../src/agentic/part.js";
import { delegation } from "../../src/delegation/code.js";
import { delegationPart } from "../../src/delegation/part.js";
import { delivery } from "../../src/humans/code.js";
import { deliveryPart } from "../../src/humans/part.js";
import { openWith } from "../../src/room-wiring.js";
import { deferred, hostSteps, open, programOf, texts, until } from "../support/rooms.js";

const PLAIN = hostSteps("- Greet Ana\n- Ask Ana for her $name");
const model = () => scriptedModel(({ job }) => (job === "act" ? "GOAL COMPLETE" : "Hello"));

/** Opens rooms as the elements do, over a network that the test owns. */
function network() {
  const net = { fetched: new Set(), arrival: () => undefined };
  const load = (name, code) => async () => {
    await net.arrival();
    net.fetched.add(name);
    return code;
  };
  net.open = async (source, options = {}) => {
    const room = await openWith(
      { program: source && programOf(source), model: model(), ...options },
      {
        agentic: agenticPart(load("agentic", agentic)),
        delivery: deliveryPart(load("delivery", delivery)),
        delegation: delegationPart(load("delegation", delegation)),
      },
    );
    onTestFinished(() => room.close());
    return room;
  };
  net.fail = () => Object.assign(net, { arrival: () => Promise.reject(new TypeError("Failed to fetch")) });
  net.recover = () => Object.assign(net, { arrival: () => undefined });
  return net;
}

/** Another tab: the same journals, and no shared runner. */
const otherTab = (store) => ({ ...store, lead: () => () => undefined });

test("a plain playbook loads no part, and its state is what it would be with all of them", async () => {
  const [net, store] = [network(), memoryStore()];
  const room = await net.open(PLAIN, { id: "s", store });
  await room.start();
  await room.settled();
  expect([texts(room), [...net.fetched]]).toEqual([["Hello", "Hello"], []]);
  expect(room.state).toStrictEqual(await replaySession(store, "s"));
});

test.each([
  ["agentic mode", "---\nmode: agentic\n---\n# Host\nHelps.", {}, "agentic"],
  ["a second agent", `${PLAIN}\n# Clerk\nFiles.`, {}, "delegation"],
  ["a server", "# Files:MCP", {}, "delegation"],
  ["a person's abilities", PLAIN, { people: { Ana: { abilities: ["sign"] } } }, "delegation"],
  ["tools", PLAIN, { tools: { pay: tool({ description: "Pay", run: () => 1 }) } }, "delegation"],
  ["channels", PLAIN, { channels: { streaming: () => undefined } }, "delivery"],
  ["a person's channel", PLAIN, { people: { Ana: { delivery_channel: "sms", phone: "+15550100" } } }, "delivery"],
])("%s loads its part as the room opens, and no other", async (_what, source, options, part) => {
  const net = network();
  await net.open(source, options);
  expect([...net.fetched]).toEqual([part]);
});

test("a call keeps its place while its part loads", async () => {
  const [net, arrived] = [network(), deferred()];
  const room = await net.open(PLAIN, { model: scriptedModel(() => "On it") });
  net.arrival = () => arrived.promise;
  const calls = Promise.all([room.pursue({ goal: "Tidy up" }), room.pause(), room.settled()]);
  arrived.resolve();
  await calls;
  expect([room.state.goal.text, room.state.stop.reason]).toEqual(["Tidy up", "paused"]);
});

test("a tab follows what another does with a part that it had not loaded", async () => {
  const store = memoryStore();
  const leader = await open(PLAIN, { id: "s", store, model: model() });
  const follower = await network().open(undefined, { id: "s", store: otherTab(store) });
  await leader.pursue({ goal: "Tidy up" });
  await until(follower, ({ status }) => status === "ended");
  expect(follower.state).toStrictEqual(leader.state);
});

test("a call whose part does not load says so, changes nothing, and can be made again", async () => {
  const net = network();
  const room = await net.open(PLAIN);
  net.fail();
  await expect(room.pursue({ goal: "Tidy up" })).rejects.toMatchObject({
    code: "not-loaded",
    message: expect.stringMatching(/agentic rooms did not load \(Failed to fetch\)/),
  });
  expect(room.state.status).toBe("idle");
  net.recover();
  await room.pursue({ goal: "Tidy up" });
  expect(room.state.goal.text).toBe("Tidy up");
});

test("a tab that cannot load what another has begun to use stops, and resuming catches up", async () => {
  const [net, store] = [network(), memoryStore()];
  const leader = await open(PLAIN, { id: "s", store, model: model() });
  const follower = await net.open(undefined, { id: "s", store: otherTab(store) });
  net.fail();
  await leader.pursue({ goal: "Tidy up" });
  await leader.settled();
  await follower.settled();
  expect(follower.state.stop).toMatchObject({ reason: "error", code: "not-loaded" });
  net.recover();
  await follower.resume();
  await until(follower, ({ status }) => status === "ended");
  expect(follower.state).toStrictEqual(leader.state);
});

test("a room whose part does not load is not opened, and nothing is stored", async () => {
  const store = memoryStore();
  const opening = network().fail().open(`${PLAIN}\n# Clerk\nFiles.`, { id: "s", store });
  await expect(opening).rejects.toMatchObject({ code: "not-loaded" });
  expect(await store.list()).toEqual([]);
});
