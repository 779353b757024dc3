/** Finding a playbook by name, binding its arguments, and opening its meeting. */
import { membersOf } from "../conversation/meetings.js";
import type { Decision } from "../engine/decision.js";
import type { State } from "../engine/journal.js";
import type { Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { asText, type Json, type JsonObject, ownValue } from "../json.js";
import { nameKey, namesOf, nearMatch, resolveAgent } from "../names.js";
import type { Agent, Playbook } from "../program.js";
import { humansOf } from "../session.js";
import { evaluate } from "./evaluate.js";
import { type Frame, framesAbove } from "./frame.js";
import { toList } from "./operators.js";
import { bareName, setVariable } from "./variables.js";

const MAX_DEPTH = 100;
const MEETING_ARGUMENTS = ["required_attendees", "attendees", "topic"];

export interface Callee {
  agent: Agent;
  playbook: Playbook;
}

export interface Arguments {
  args?: readonly Json[];
  named?: JsonObject;
}

/** Looks among `owners` in order. */
export function findPlaybook(owners: readonly Agent[], name: string): Callee | undefined {
  for (const agent of owners) {
    const playbook = agent.playbooks.find((candidate) => nameKey(candidate.name) === nameKey(name));
    if (playbook) return { agent, playbook };
  }
  return undefined;
}

/** The named agent's playbooks; or the caller's own first, and then everyone's. */
export function ownersFor(state: State, caller: string | undefined, named: string | undefined): readonly Agent[] {
  if (named !== undefined) return [resolveAgent(state.agents, named)];
  return [...state.agents.filter((agent) => agent.name === caller), ...state.agents];
}

export function unknownPlaybook(owners: readonly Agent[], name: string): RoomError {
  const names = [...new Set(owners.flatMap((agent) => agent.playbooks.map((playbook) => playbook.name)))];
  const guess = nearMatch(name, names);
  const hint = guess ? `Did you mean "${guess}"?` : `The playbooks are: ${names.slice(0, 20).join(", ") || "none"}.`;
  return new RoomError("unknown-playbook", `There is no playbook or tool called "${name}". ${hint}`);
}

export function callPlaybook(
  decision: Decision,
  { agent, playbook }: Callee,
  given: Arguments,
  parent?: Work,
  quiet?: true,
): Frame {
  const { state } = decision;
  const callers = parent ? framesAbove(state, parent) : [];
  if (callers.length >= MAX_DEPTH) {
    throw new RoomError("too-deep", `Calls are nested ${MAX_DEPTH} deep at "${playbook.name}". Does it ever return?`);
  }
  const named = Object.fromEntries(Object.entries(given.named ?? {}).map(([key, value]) => [bareName(key), value]));
  const locals = bindArguments(playbook, given.args ?? [], named);

  const around = state.meetings.get(callers[0]?.meeting ?? "");
  const inherited = around && membersOf(around).includes(agent.name) ? around.id : undefined;
  const opened = playbook.meeting && openMeeting(decision, { agent, playbook }, named);
  const place = opened ? ({ meeting: opened, hosting: true } as const) : { meeting: inherited };
  const frame = decision.begin(
    "frame",
    { agent: agent.name, playbook: playbook.name, path: [0], ...place, quiet },
    parent,
  );
  for (const [name, value] of locals) setVariable(decision, frame, name, value);
  return frame;
}

function bindArguments(playbook: Playbook, args: readonly Json[], named: JsonObject): Map<string, Json> {
  const signature = `${playbook.name}(${playbook.params.map((param) => `$${param}`).join(", ")})`;
  const wrong = (why: string): RoomError => new RoomError("wrong-arguments", `${signature} ${why}.`);
  if (args.length > playbook.params.length) throw wrong(`was given ${args.length} arguments`);
  const accepted = [...playbook.params, ...(playbook.meeting ? MEETING_ARGUMENTS : [])];
  const unknown = Object.keys(named).find((key) => !accepted.includes(key));
  if (unknown !== undefined) throw wrong(`has no parameter "${unknown}"`);

  const locals = new Map<string, Json>(named.topic === undefined ? [] : [["topic", named.topic]]);
  const read = (name: string): Json | undefined => locals.get(bareName(name));
  const call = (): never => {
    throw wrong("cannot make a call in a default value");
  };
  playbook.params.forEach((param, index) => {
    const value = index < args.length ? args[index] : ownValue(named, param);
    const fallback = ownValue(playbook.defaults ?? {}, param);
    if (value !== undefined) locals.set(param, value);
    else if (fallback) locals.set(param, evaluate(fallback, { read, call }));
    else throw wrong(`needs a value for $${param}`);
  });
  return locals;
}

/** Attendees given to the call replace the playbook's lists. With neither, every person attends. */
function openMeeting(decision: Decision, { agent, playbook }: Callee, named: JsonObject): string {
  const { state } = decision;
  const given = named.required_attendees ?? named.attendees;
  const { required = [], optional = [] } = playbook.meeting ?? {};
  const listed = given === undefined || given === null ? [...required, ...optional] : toList(given).map(asText);
  const invited = listed.length > 0 ? listed.map((name) => resolveAgent(state.agents, name)) : humansOf(state);
  const attendees = [...new Set(namesOf(invited))].filter((name) => name !== agent.name);
  const id = decision.newId("meeting");
  decision.emit({ type: "meeting.opened", meeting: { id, name: playbook.name, host: agent.name, attendees } });
  return id;
}
