/** When each entry goes. A person's entries go one at a time and in order, by a courier that is theirs alone. */
import type { Decision } from "../core/engine/decision.js";
import { findWork } from "../core/engine/work.js";
import { asText } from "../core/json.js";
import type { Agent } from "../core/program.js";
import { agentNamed } from "../core/session.js";
import { type Entry, nextInLine, type Progress, queueOf } from "./entries.js";
import { nextOpening } from "./hours.js";

const DEFAULT_BUFFER_SECONDS = 5;

declare module "../core/engine/work.js" {
  interface Works {
    /** Sends one person's entries, and ends when they have none left. */
    courier: { seat: string };
  }
}

declare module "../core/engine/journal.js" {
  interface State {
    /** The id of each person's latest courier. */
    couriers: Map<string, string>;
  }
}

export type Content = Pick<Entry, "kind" | "messageIds" | "meeting" | "requestId" | "options" | "context">;

/** The key of a person's handler in `channels`. */
export function channelOf({ metadata }: Agent): string {
  return (
    asText(metadata.delivery_channel === "custom" ? metadata.delivery_handler : metadata.delivery_channel) ||
    "streaming"
  );
}

/** The first moment from `time` on at which a person may be pushed. */
export function reachableAt({ hours, metadata }: Agent, time: number): number {
  const keepsHours = metadata.delivery_channel === "sms" || metadata.delivery_channel === "email";
  return hours && keepsHours ? nextOpening(hours, time) : time;
}

function timing(person: Agent, now: number, wait = 0, reason?: Entry["heldFor"]): Omit<Progress, "failures"> {
  const until = reachableAt(person, now + wait);
  const channel = channelOf(person);
  if (until <= now) return { channel, status: "sending" };
  return { channel, status: "held", heldFor: until > now + wait ? "hours" : reason, until };
}

/** Puts something at the end of a person's line. Whatever they have in their buffer goes ahead of it. */
export function enqueue(decision: Decision, person: Agent, content: Content): void {
  flushBuffer(decision, person);
  add(decision, person, content, 0);
}

/** Gathers messages into one push, which goes `buffer_timeout` after the first. */
export function buffer(decision: Decision, person: Agent, messageId: string): void {
  const open = openBuffer(decision, person);
  const { buffer_timeout: timeout } = person.metadata;
  const seconds = typeof timeout === "number" ? timeout : DEFAULT_BUFFER_SECONDS;
  if (open) decision.emit({ type: "delivery.extended", id: open.id, messageId });
  else add(decision, person, { kind: "message", messageIds: [messageId] }, seconds * 1000);
}

export function flushBuffer(decision: Decision, person: Agent): void {
  const open = openBuffer(decision, person);
  if (open) reschedule(decision, open);
}

function openBuffer({ state }: Decision, person: Agent): Entry | undefined {
  const last = person.metadata.buffer_messages === true ? queueOf(state, person.name).at(-1) : undefined;
  return last?.kind === "message" && !last.sealed ? last : undefined;
}

function add(decision: Decision, person: Agent, content: Content, wait: number): void {
  const id = decision.newId(`delivery-${decision.state.key}`);
  const entry = { id, seat: person.name, ...content, failures: 0, ...timing(person, decision.now, wait, "buffer") };
  decision.emit({ type: "delivery.queued", entry });
  dispatch(decision, person.name);
}

/** Has an entry go as soon as the person's hours allow, after `wait`. */
export function reschedule(decision: Decision, entry: Entry, wait = 0): void {
  const { failures, error } = entry;
  const person = agentNamed(decision.state, entry.seat);
  move(decision, entry, { failures, error, ...timing(person, decision.now, wait, "retry") });
}

export function settle(decision: Decision, entry: Entry, status: "sent" | "failed" | "withdrawn"): void {
  move(decision, entry, { channel: entry.channel, status, failures: entry.failures, error: entry.error });
}

function move(decision: Decision, { id, seat }: Entry, progress: Progress): void {
  decision.emit({ type: "delivery.moved", id, ...progress });
  dispatch(decision, seat);
}

/** Makes a person's courier due when the first entry in their line is. */
function dispatch(decision: Decision, seat: string): void {
  const { state } = decision;
  const next = nextInLine(state, seat);
  const courier = findWork(state, "courier", state.couriers.get(seat));
  if (!courier) {
    if (next) decision.begin("courier", { seat, due: next.until });
  } else if (!next) {
    decision.finish(courier);
  } else if (courier.due !== next.until) {
    decision.update(courier, { due: next.until ?? null });
  }
}
