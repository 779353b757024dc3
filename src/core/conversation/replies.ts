/** An AI agent that a person addresses answers them, beside whatever else it is doing. */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import { allWork } from "../engine/work.js";
import type { Agent } from "../program.js";
import { warnOnce } from "../session.js";
import { beginTurn } from "../turns/turn.js";
import type { Message } from "../view.js";
import type { Audience } from "./audience.js";
import { mentionsIn } from "./mentions.js";

declare module "../engine/work.js" {
  interface Works {
    /** One for each agent and audience, so that a burst of messages gets answers in order, not a chorus. */
    reply: { agent: string; audience: Audience; owed?: true };
  }
}

export const replies: Feature = {
  hear(decision: Decision, message: Message): boolean {
    const addressed = addressedAgents(decision, message);
    for (const agent of addressed) answer(decision, agent, message);
    return addressed.length > 0;
  },
  work: {
    reply: {
      advance(decision, reply): void {
        const { agent, audience, owed } = reply;
        if (!owed) return decision.finish(reply);
        decision.update(reply, { owed: null });
        beginTurn(decision, { agent, purpose: "reply", instruction: "", audience }, reply);
      },
      skip: (decision, reply): void => decision.cancel(reply),
    },
  },
};

/** In a meeting, only those who are named: people there mostly talk to each other. */
function addressedAgents(decision: Decision, message: Message): Agent[] {
  const { agents } = decision.state;
  const listening = agents.filter((agent) => agent.type === "AI" && message.to.includes(agent.name));
  if (!message.meeting && !message.addressees) return listening;
  const mentioned = mentionsIn(message.text, agents);
  return listening.filter((agent) => message.addressees?.includes(agent.name) || mentioned.includes(agent));
}

function answer(decision: Decision, agent: Agent, message: Message): void {
  if (!decision.bindings.model && agent.playbooks.length > 0) {
    // A program of literal steps needs no model, and a stray remark should not stop it.
    warnOnce(decision, `${agent.name} cannot answer remarks, because the room has no model.`);
    return;
  }
  const { from, meeting } = message;
  const to = [from, ...message.to.filter((name) => name !== agent.name)];
  const audience: Audience = meeting
    ? { meeting, addressees: [from] }
    : { to, ...(to.length > 1 && { addressees: [from] }) };
  const underWay = allWork(decision.state, "reply").find(
    (reply) => reply.agent === agent.name && JSON.stringify(reply.audience) === JSON.stringify(audience),
  );
  if (!underWay) decision.begin("reply", { agent: agent.name, audience, owed: true });
  else if (!underWay.owed) decision.update(underWay, { owed: true });
}
