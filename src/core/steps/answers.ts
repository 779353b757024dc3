/** An idle agent answers what other agents said to it, with its playbooks as tools. */
import type { Audience } from "../conversation/audience.js";
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import { warnOnce } from "../session.js";
import { beginTurn } from "../turns/turn.js";
import { errandsOf, take } from "./mail.js";

declare module "../engine/work.js" {
  interface Works {
    answer: { agent: string; audience: Audience; hops: number };
  }
}

/** Answers to answers stop here, so that two agents cannot thank each other for ever. */
export const MAX_HOPS = 6;

export const answers: Feature = {
  rest(decision: Decision): void {
    const { state, bindings } = decision;
    if (state.stop) return;
    for (const [agent, { owed }] of state.inboxes) {
      const [first] = owed;
      if (!first || errandsOf(state, agent).length > 0) continue;
      const { from, meeting } = first.message;
      if (!bindings.model) warnOnce(decision, `${agent} cannot answer ${from}, because the room has no model.`);
      else if (first.hops < MAX_HOPS) answer(decision, agent, from, meeting, first.hops);
      else {
        take(decision, agent, [first]);
        warnOnce(decision, `${agent} and ${from} answered each other ${MAX_HOPS} times in a row, and were stopped.`);
      }
    }
  },
  work: {
    answer: {
      advance(decision, answer): void {
        const { agent, audience } = answer;
        beginTurn(decision, { agent, purpose: "reply", instruction: "", audience }, answer);
      },
      receive: (decision, answer): void => decision.finish(answer),
      skip: (decision, answer): void => decision.cancel(answer),
    },
  },
};

/** One answer covers all that `to` has said so far. */
export function answer(decision: Decision, agent: string, to: string, meeting: string | undefined, hops = 0): void {
  const owed = decision.state.inboxes.get(agent)?.owed ?? [];
  take(
    decision,
    agent,
    owed.filter(({ message }) => message.from === to && message.meeting === meeting),
  );
  decision.begin("answer", { agent, audience: meeting ? { meeting, addressees: [to] } : { to: [to] }, hops });
}
