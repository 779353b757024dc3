import fc from "fast-check";
import { manualClock, scriptedModel } from "playbook-rooms/testing";
import { expect, test } from "vitest";
import { run } from "../support/rooms.js";
import { agent, playbook } from "./support.js";

const NAMES = ["Ada", "Bo", "Cy"];

function stepsOf(self, extra) {
  const aboutOthers = NAMES.filter((name) => name !== self).flatMap((other) => [
    `Tell ${other} "Hi"`,
    `Ask ${other} "Well?"`,
    `Wait for ${other}`,
    `${other}.Serve()`,
  ]);
  const own = ['Ask user "Well?"', "Wait 5 seconds", "$n = 1", "$n = 0", "Sort it out", 'WaitForMessage("*")'];
  return fc
    .array(fc.constantFrom(...aboutOthers, ...own, ...extra), { minLength: 1, maxLength: 4 })
    .map((steps) => steps.map((step) => `- ${step}`).join("\n"));
}

const IN_MEETING = [
  'Say "So"',
  'While the meeting is active\n  - Say "More"',
  'While the meeting is active\n  - When it is time\n    - Say "Now"',
  'When it is time\n  - Say "Now"',
];

const agentCalled = (name) =>
  fc
    .tuple(
      stepsOf(name, ["Meet()", "End program"]),
      stepsOf(name, IN_MEETING),
      fc.constantFrom("When $n > 0", "When asked"),
    )
    .map(([main, meeting, trigger]) =>
      agent(
        name,
        main,
        playbook("Meet", meeting, { about: "meeting: true\nrequired_attendees: [Ada, Bo]\noptional_attendees: [Cy]" }) +
          playbook("Serve", '- Tell user "Served"\n- Return 1', { about: "public: true", trigger }),
      ),
    );

/** Picks the first choice a few times, and from then on the one that lets things end. */
function tiringModel() {
  let choices = 0;
  return scriptedModel(({ job, request }) => {
    if (job !== "choose") return "Words";
    const options = request.schema.properties.answer.enum;
    return { choice: choices++ < 5 ? options[0] : options.at(-2) };
  });
}

test("agents that talk, wait and meet at random end, finish or report a deadlock, and never hang silently", async () => {
  const property = fc.asyncProperty(fc.tuple(...NAMES.map(agentCalled)), async (agents) => {
    const clock = manualClock();
    const room = await run(agents.join(""), { model: tiringModel(), clock });
    while (room.state.status === "waiting" && (room.state.requests.length > 0 || clock.pending > 0)) {
      if (room.state.requests.length > 0) await room.seat().send("Fine");
      else clock.advance(5000);
      await room.settled();
    }
    const { status, stop, positions, meetings } = room.state;
    if (stop) expect(["ended", "deadlock"], stop.message).toContain(stop.code ?? stop.reason);
    else expect({ status, positions, meetings }).toEqual({ status: "idle", positions: [], meetings: [] });
    await room.close();
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});
