import { memoryStore } from "playbook-rooms";
import { scriptedModel } from "playbook-rooms/testing";
import { expect, test } from "vitest";
import { hostSteps, open } from "../support/rooms.js";

/** Tabs on one store, with the signals that pass between them. The first leads. */
function tabs() {
  const [store, listeners, sent] = [memoryStore(), new Set(), []];
  const line = { up: true };
  const connect = (_id, listener) => {
    listeners.add(listener);
    const send = (signal) => {
      sent.push(signal);
      for (const other of listeners) if (other !== listener && line.up) queueMicrotask(() => other(signal));
    };
    return { send, close: () => listeners.delete(listener) };
  };
  const model = scriptedModel(() => "Good morning Ana");
  return {
    line,
    drafts: () => sent.filter((signal) => signal.draft),
    lead: () => open(hostSteps("- Greet Ana"), { id: "s", model, store: { ...store, connect } }),
    follow: () => open(undefined, { id: "s", store: { ...store, connect, lead: () => () => undefined } }),
  };
}

test("a tab that is alone sends no drafts", async () => {
  const { lead, drafts } = tabs();
  const room = await lead();
  await room.start();
  await room.settled();
  expect([room.state.messages.length, drafts()]).toEqual([1, []]);
});

test.each([true, false])("drafts go to a second tab (its first greeting arrives: %s)", async (arrives) => {
  const { lead, follow, line, drafts } = tabs();
  const room = await lead();
  line.up = arrives;
  const follower = await follow();
  line.up = true;
  await follower.pause();
  await follower.resume();
  await room.start();
  await room.settled();
  expect(drafts().at(-1).draft.text).toBe("Good morning Ana");
});
