/** Who is in the room: what the application says of each person, and who joins or leaves while it runs. */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { JsonObject } from "../json.js";
import { displayName } from "../names.js";
import type { Agent, Hours } from "../program.js";
import { humansOf, warnOnce } from "../session.js";

declare module "../program.js" {
  interface Agent {
    /** A person who joined the running room, and is not in its program. */
    guest?: true;
    /** A person who has left. They keep their name, so that words meant for them never go to someone else. */
    left?: true;
    /** Who is asked in place of a person who has left. */
    standIn?: string;
  }
}

declare module "../engine/journal.js" {
  interface Events {
    /** `hours` is what all their metadata, old and new, now comes to. */
    "person.described": { name: string; metadata: JsonObject; hours?: Hours };
    "person.joined": { name: string; id: string };
    "person.left": { name: string; standIn?: string };
  }
}

/** What the application says of a person, once checked. */
export interface Description {
  metadata: JsonObject;
  hours: Hours | undefined;
  warnings: string[];
}

export type PersonReader = (person: Agent, given: JsonObject) => Description;

const MAX_NAMED = 12;

export const people: Feature = {
  apply: {
    "person.described"(state, { name, metadata, hours }): void {
      replace(state, name, (person) => ({ ...person, hours, metadata: { ...person.metadata, ...metadata } }));
    },
    "person.joined"(state, { name, id }): void {
      const guest: Agent = { id, name, type: "Human", description: "", metadata: {}, playbooks: [], guest: true };
      if (!state.agents.some((agent) => agent.name === name)) state.agents = [...state.agents, guest];
      else replace(state, name, ({ left: _, standIn: __, ...person }) => person);
    },
    "person.left"(state, { name, standIn }): void {
      replace(state, name, (person) => ({ ...person, left: true, standIn }));
    },
  },
  scene({ state }, _work, scene): void {
    const gone = state.agents.filter((agent) => agent.left).slice(0, MAX_NAMED);
    if (gone.length > 0) scene.guidance.push(`No longer in the room: ${gone.map(displayName).join(", ")}.`);
  },
};

function replace(state: State, name: string, change: (person: Agent) => Agent): void {
  state.agents = state.agents.map((agent) => (agent.name === name ? change(agent) : agent));
}

export function presentHumans(state: State): Agent[] {
  return humansOf(state).filter((person) => !person.left);
}

export function hasLeft(state: State, name: string): boolean {
  return state.agents.some((agent) => agent.name === name && agent.left);
}

/** Stores nothing when nothing changes, since page code says the same again at every reload. */
export function describePerson(decision: Decision, person: Agent, { metadata, hours, warnings }: Description): void {
  for (const warning of warnings) warnOnce(decision, warning);
  if (JSON.stringify({ ...person.metadata, ...metadata }) !== JSON.stringify(person.metadata)) {
    decision.emit({ type: "person.described", name: person.name, metadata, hours });
  }
}
