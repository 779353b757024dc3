/**
 * Tells a team that is going nowhere from one that is merely taking long. Who speaks to whom says nothing, since a
 * good review also goes back and forth: what counts is whether turns bring anything new.
 */
import type { Decision } from "../core/engine/decision.js";
import type { State } from "../core/engine/journal.js";
import { displayName } from "../core/names.js";
import { halt, type Lead, recall, type Trouble, type Turn } from "./team.js";

const STALE_TURNS = 4;
const COMPARED_MESSAGES = 24;
/** The share of a message's words that may be new, and it still be a repeat. */
const NEW_WORDS = 0.1;
/** After this many turns, a nudge is taken to have worked. */
const NUDGE_LASTS = 20;
/** The manager's turns with subtasks open and no change to them or to a deliverable. */
const STALLED_TURNS = 10;
/** Courtesy and passing the floor. */
const EMPTY_WORDS =
  /^(?:a|again|agreed?|all|and|any|anytime|appreciated?|are|back|cheers|course|do|for|glad|go|good|great|happy|help|i|indeed|is|it|job|likewise|lot|m|me|much|my|no|noted|of|ok|okay|over|perfect|please|pleasure|problem|re|s|so|sounds|sure|thank|thanks|that|the|think|this|thoughts|to|too|turn|very|welcome|what|work|worries|you|your|\d{1,2})$/;

const CAUSES: Record<Trouble, string> = {
  silent: "its manager handed the work to nobody",
  circling: "its turns bring nothing new",
  stalled: "no subtask or deliverable has changed for a long time",
};

/** Judges a turn that has just ended, and nudges the leader or stops the room. */
export function watchForCircles(decision: Decision, lead: Lead, turn: Turn, texts: readonly string[]): void {
  const { state } = decision;
  const fresh = state.openTurns.get(turn.id)?.freshCall || saysSomethingNew(state, turn.agent, texts);
  const stale = fresh ? 0 : (lead.stale ?? 0) + 1;
  if (stale >= STALE_TURNS) {
    const again = lead.nudgedAt !== undefined && state.turns.length - lead.nudgedAt < NUDGE_LASTS;
    decision.update(lead, { stale: null, queue: null, nudgedAt: again ? null : state.turns.length });
    escalate(decision, lead, "circling", again);
  } else if (stale !== (lead.stale ?? 0)) {
    decision.update(lead, { stale: stale || null });
  }
  if (lead.parent || turn.agent !== lead.agent || lead.nudge) return;
  const idle = idleTurns(state, lead.agent);
  if (idle === STALLED_TURNS) decision.update(lead, { nudge: "stalled" });
  if (idle >= 2 * STALLED_TURNS) escalate(decision, lead, "stalled", true);
}

/** The first time the leader is nudged, and the second a person is asked. */
export function escalate(decision: Decision, lead: Lead, trouble: Trouble, again: boolean): void {
  decision.update(lead, { nudge: again ? null : trouble });
  recall(decision, lead);
  if (again) halt(decision, "stuck", `The team is stuck: ${CAUSES[trouble]}. Tell it how to go on.`);
}

function idleTurns(state: State, manager: string): number {
  if (![...state.progress.values()].some(({ status }) => status !== "complete")) return 0;
  return state.turns.slice(state.progressedAt).filter(({ agent }) => agent === manager).length;
}

function saysSomethingNew(state: State, agent: string, texts: readonly string[]): boolean {
  const words = wordsOf(texts.join(" "));
  const names = wordsOf(state.agents.map((member) => `${member.name} ${displayName(member)}`).join(" "));
  if (![...words].some((word) => !names.has(word) && !EMPTY_WORDS.test(word)) && !isBareNumber(words, names))
    return false;
  const own = state.messages.slice(-COMPARED_MESSAGES).filter(({ from }) => from === agent);
  // One new word in a long message may be the whole point, so a likeness counts only once it has been seen twice.
  let likenesses = 0;
  for (const { text } of own.slice(0, -texts.length).reverse()) {
    const earlier = wordsOf(text);
    const added = [...words].filter((word) => !earlier.has(word));
    if (added.length === 0) return false;
    if (added.length <= words.size * NEW_WORDS && !added.some((word) => /\d/.test(word))) likenesses++;
  }
  return likenesses < 2;
}

/** A number with no courtesy around it is an answer. */
function isBareNumber(words: ReadonlySet<string>, names: ReadonlySet<string>): boolean {
  const rest = [...words].filter((word) => !names.has(word));
  return rest.length > 0 && rest.every((word) => /^\d+$/.test(word));
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu));
}
