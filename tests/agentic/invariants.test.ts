import fc from "fast-check";
import { memoryStore, replaySession } from "playbook-rooms";
import { scriptedModel } from "playbook-rooms/testing";
import { expect, test } from "vitest";
import { deferred, open } from "../support/rooms.js";
import { calling, DONE, saving, TEAM } from "./team.js";

const REPLIES = [
  "",
  "Hmm.",
  "@all go",
  "@Billing @Critic go",
  "@Research @Boss look",
  "@Human which? @Writer",
  "- [x] Price\n@Billing next",
  DONE,
  new Error("down"),
  saving("Plan", "9", "@Critic check"),
  calling("complete_goal", { summary: "" }),
  calling("assign_lead", { agent: "Billing", subtask: "Costs" }),
  calling("assign_lead", { agent: "Critic", subtask: "Risks" }),
  calling("request_human_decision", { question: "Which?" }, DONE),
];

const MOVES = {
  pause: (room) => room.pause(),
  stop: (room) => room.stop(),
  resume: (room) => room.resume(),
  skip: (room) => room.resume({ skip: true }),
  reopen: (room) => room.resume({ message: "More." }),
  approve: (room) => room.seat("Ana").send("yes"),
  guide: (room) => room.seat("Ben").send("Hurry."),
  mention: (room) => room.seat("Ben").send("@Writer hurry."),
  manual: (room) => room.setMode("manual"),
  agentic: (room) => room.setMode("agentic"),
  reassign: (room) => room.override({ type: "reassign", from: "Billing", to: "Research" }),
};

const answer = fc.record({ call: fc.nat(3), reply: fc.nat(REPLIES.length - 1) });
const move = fc.oneof(
  { arbitrary: answer, weight: 3 },
  { arbitrary: fc.constantFrom(...Object.keys(MOVES)), weight: 1 },
);

test("whatever models and people do, the limits hold and the team never falls silent", async () => {
  const holds = async (moves) => {
    const pending = new Set();
    const model = scriptedModel(({ options }) => {
      const call = deferred();
      pending.add(call);
      options.signal.addEventListener("abort", () => pending.delete(call));
      return call.promise;
    });
    const store = memoryStore();
    const room = await open(TEAM, { id: "a", store, model });
    await room.pursue({ goal: "Price it", maxTurns: 20, concurrency: 2, checkpoints: ["Price"] });
    for (const next of moves) {
      const call = [...pending][next.call % pending.size];
      if (typeof next === "string") await MOVES[next](room);
      else if (pending.delete(call)) call.resolve(REPLIES[next.reply]);
      // All that is under way is in promises, so it has come to rest by the next task.
      await new Promise(setImmediate);

      const { goal, status, stop, requests } = room.state;
      expect(goal.turns).toBeLessThanOrEqual(20);
      expect(stop?.code).not.toBe("unexpected");
      if (goal.status === "goal-complete") expect(goal.approved).toEqual(["Price"]);
      if (goal.status === "working") expect([status, pending.size > 0]).toEqual(["running", true]);
      if (goal.status === "person-needed") expect(requests).not.toEqual([]);
    }
    expect(await replaySession(store, "a")).toEqual(room.state);
    await room.close();
  };
  await fc.assert(fc.asyncProperty(fc.array(move, { minLength: 20, maxLength: 60 }), holds), { seed: 7, numRuns: 100 });
});
