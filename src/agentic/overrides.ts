/** What people can do to a team. */
import { post } from "../core/conversation/messages.js";
import { checkText } from "../core/conversation/send.js";
import type { Decision } from "../core/engine/decision.js";
import { allWork } from "../core/engine/work.js";
import { invalidOption } from "../core/errors.js";
import { resolveAgent } from "../core/names.js";
import { resume } from "../core/session.js";
import type { Actor, Override } from "./api.js";
import { deliverableNamed, saveDeliverable } from "./deliverables.js";
import { giveFloor } from "./floor.js";
import { convene } from "./goal.js";
import { changeSubtask, keyOf, STATUSES } from "./progress.js";
import { personNamed } from "./settings.js";
import { goalOf, type Lead, recall, rootLead, turnsUnderWay } from "./team.js";

export function override(decision: Decision, given: Override): void {
  const person = personNamed(decision.state, given?.by);
  const lead = convene(decision);
  const tell = (text: string): void => void post(decision, person, { meeting: lead.meeting }, text);
  if (decision.state.stop?.reason === "stuck") resume(decision);
  switch (given?.type) {
    case "reassign":
      return reassign(decision, lead, given, tell);
    case "subtask": {
      const { subtask, status, notes } = given;
      if (status && !STATUSES.includes(status))
        throw invalidOption(`\`status\` must be one of: ${STATUSES.join(", ")}.`);
      changeSubtask(decision, { subtask, status, notes: notes === undefined ? undefined : String(notes) });
      tell(`I have changed the subtask "${subtask}"${status ? ` to ${status}` : ""}. ${notes ?? ""}`.trim());
      break;
    }
    case "reject": {
      checkText(given.reason);
      const { name } = deliverableNamed(decision.state, given.deliverable);
      decision.emit({ type: "deliverable.judged", name, at: decision.now, verdict: { rejected: given.reason } });
      tell(`I reject "${name}": ${given.reason}`);
      break;
    }
    case "reopen":
      checkText(given.reason);
      tell(given.reason);
      break;
    default:
      throw invalidOption("An override's `type` must be one of: reassign, subtask, reject, reopen.");
  }
  recall(decision, lead);
}

function reassign(
  decision: Decision,
  lead: Lead,
  { to, from, subtask }: Extract<Override, { type: "reassign" }>,
  tell: (text: string) => void,
): void {
  const { state } = decision;
  const team = state.agents.filter(({ name }) => goalOf(state).team.includes(name));
  const { name: owner } = resolveAgent(team, String(to));
  if (from === undefined && subtask === undefined)
    throw invalidOption("Say what to reassign, with `subtask` or `from`.");
  const former = from === undefined ? state.progress.get(keyOf(String(subtask)))?.owner : resolveAgent(team, from).name;
  if (subtask !== undefined) changeSubtask(decision, { subtask, status: "in_progress", owner });
  for (const work of [...turnsUnderWay(state), ...allWork(state, "lead")]) {
    if (work.agent === former) decision.cancel(work);
  }
  for (const other of allWork(state, "lead")) {
    const queue = other.queue?.filter((agent) => agent !== former) ?? [];
    decision.update(other, { queue: queue.length > 0 ? queue : null, completing: null });
    decision.wake(other);
  }
  tell(
    `@${owner}, take over ${subtask === undefined ? "the work" : `"${subtask}"`}${former ? ` from ${former}` : ""}.`,
  );
  giveFloor(decision, lead, [owner]);
}

export function edit(decision: Decision, name: string, content: string, { by }: Actor = {}): void {
  const { state } = decision;
  const author = personNamed(state, by);
  const before = deliverableNamed(state, name);
  const { version } = saveDeliverable(decision, { name, type: before.type, content, author, turn: state.turns.length });
  const meeting = rootLead(state)?.meeting;
  if (meeting && version > before.version) post(decision, author, { meeting }, `I have edited "${before.name}".`);
}

export function rate(decision: Decision, name: string, rating: number): void {
  if (![1, 2, 3, 4, 5].includes(rating)) throw invalidOption("A rating must be a whole number from 1 to 5.");
  const deliverable = deliverableNamed(decision.state, name);
  decision.emit({ type: "deliverable.judged", name: deliverable.name, at: decision.now, verdict: { rating } });
}
