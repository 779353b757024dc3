/** Who attends a meeting. People always do. An AI agent that accepts runs its own meeting playbook beside the host's. */
import { currentMeeting, membersOf } from "../conversation/meetings.js";
import { presentHumans } from "../conversation/people.js";
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { Works } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { asText, type Json, type JsonObject } from "../json.js";
import { nameKey, namesOf, resolveAgent } from "../names.js";
import { type Agent, type Playbook, playbooksOf } from "../program.js";
import { warnOnce } from "../session.js";
import type { Meeting } from "../view.js";
import type { Callee } from "./calls.js";
import { type Frame, guestsOf, hostOf } from "./frame.js";
import { lettersFor, take } from "./mail.js";
import { toList } from "./operators.js";
import { setIn } from "./variables.js";

declare module "../engine/journal.js" {
  interface Events {
    "meeting.left": { id: string; name: string };
  }
}

export const hosting: Feature = {
  apply: {
    "meeting.left"(state, { id, name }): void {
      const meeting = state.meetings.get(id);
      if (meeting)
        state.meetings.set(id, { ...meeting, attendees: meeting.attendees.filter((other) => other !== name) });
    },
  },
  react: {
    // After the host's frame has begun, so that the host speaks first.
    "meeting.opened"(decision, { meeting }): void {
      if (hostOf(decision.state, meeting.id))
        beginGuestParts(decision, meeting, agentsIn(decision.state, [...meeting.attendees]));
    },
  },
};

/**
 * Attendees given to the call replace the playbook's lists, and are all required. With neither, every person attends.
 * Gives the host's place in the meeting or, when a required agent declines, what the call returns.
 */
export function openMeeting(
  decision: Decision,
  { agent, playbook }: Callee,
  named: JsonObject,
): Partial<Works["frame"]> {
  const { state } = decision;
  const given = agentsIn(state, named.required_attendees ?? named.attendees ?? []);
  const { required = [], optional = [] } = (given.length === 0 && playbook.meeting) || {};
  const needed = [...given, ...agentsIn(state, required)];
  const listed = [...needed, ...agentsIn(state, optional)];
  const invited = [...new Set(listed.length > 0 ? listed : presentHumans(state))].filter((other) => other !== agent);
  const meeting = { id: decision.newId("meeting"), name: playbook.name, host: agent.name, attendees: [] };
  const refusals = needed.flatMap((other) => (other !== agent && refusal(state, other, meeting)) || []);
  if (refusals.length > 0) {
    const value = `The meeting "${playbook.name}" did not take place. ${refusals.join(" ")}`;
    warnOnce(decision, value);
    return { returned: { value } };
  }
  const attendees = namesOf(invited.filter((other) => !refusal(state, other, meeting)));
  decision.emit({ type: "meeting.opened", meeting: { ...meeting, attendees } });
  return { meeting: meeting.id, hosting: true };
}

/** Says who joined, and why the others did not. */
export function invite(decision: Decision, frame: Frame, names: Json): string {
  const { state } = decision;
  const meeting = state.meetings.get(frame.meeting ?? "");
  if (meeting?.host !== frame.agent) throw new RoomError("no-meeting", "Only the host of a meeting can invite to it.");
  const invited = [...new Set(agentsIn(state, names))].filter(({ name }) => !membersOf(meeting).includes(name));
  const outcomes = invited.map((agent) => refusal(state, agent, meeting) ?? `${agent.name} joined.`);
  const joining = invited.filter((agent) => !refusal(state, agent, meeting));
  for (const { name } of joining) decision.emit({ type: "meeting.joined", id: meeting.id, name });
  beginGuestParts(decision, meeting, joining);
  return outcomes.join(" ") || "They are here already.";
}

/** The host's end closes the meeting. A guest's end takes the guest out of it. */
export function leaveMeeting(decision: Decision, frame: Frame): void {
  const { state } = decision;
  const meeting = state.meetings.get(frame.meeting ?? "");
  if (meeting && frame.hosting) {
    decision.emit({ type: "meeting.closed", id: meeting.id });
    for (const guest of guestsOf(state, frame)) decision.cancel(guest);
  } else if (meeting && frame.guest) {
    const { id } = meeting;
    const host = hostOf(state, id);
    take(
      decision,
      frame.agent,
      lettersFor(state, frame.agent).filter(({ message }) => message.meeting === id),
    );
    decision.emit({ type: "meeting.left", id, name: frame.agent });
    if (host?.returned) decision.wake(host);
  }
}

function agentsIn(state: State, names: Json): Agent[] {
  return toList(names).map((name) => resolveAgent(state.agents, asText(name)));
}

/** An agent with no playbooks at all attends, and answers when it is addressed. */
function refusal(state: State, agent: Agent, { name, host }: Meeting): string | undefined {
  if (agent.type !== "AI") return undefined;
  const other = currentMeeting(state, agent.name);
  if (other && other.host !== host) return `${agent.name} declined, being in another meeting.`;
  const prepared = playbooksOf(agent).length === 0 || partOf(agent, name);
  return prepared ? undefined : `${agent.name} declined, having no meeting playbook for it.`;
}

/** The agent's meeting playbook of the same name, or else its only one. */
function partOf(agent: Agent, meeting: string): Playbook | undefined {
  const parts = playbooksOf(agent).filter((playbook) => playbook.meeting);
  return parts.length === 1 ? parts[0] : parts.find(({ name }) => nameKey(name) === nameKey(meeting));
}

function beginGuestParts(decision: Decision, { id, name }: Meeting, agents: readonly Agent[]): void {
  const topic = decision.state.variables.get(hostOf(decision.state, id)?.id ?? "")?.get("topic");
  for (const agent of agents) {
    const playbook = partOf(agent, name)?.name;
    if (!playbook) continue;
    const frame = decision.begin("frame", { agent: agent.name, playbook, path: [0], meeting: id, guest: true });
    if (topic !== undefined) setIn(decision, frame.id, "topic", topic);
  }
}
