// Plays one scenario to its end, a random move at a time, and throws if an invariant breaks on the way.
import { ok } from "node:assert/strict";
import { setImmediate as quiet } from "node:timers/promises";
import { openRoom, replaySession } from "playbook-rooms";
import { programOf } from "../support/rooms.js";
import { World } from "./world.js";

const MAX_MOVES = 5000;
/** How far the clock jumps while nothing else can happen. A room that sits through all of these has hung. */
const WAITS_MS = [1e3, 4e3, 1e4, 6e4, 6e5, 36e5, 7 * 864e5];
const EXPECTED_REFUSALS = ["storage-failed", "unknown-question"];
const ABOUT_A_CUT = /outcome is unknown|^It went through$|^Run it again$|^May I run/;

const programs = new Map();

/** One tab: it opens the session, and people do one thing at a time in it. */
function openTab(world, leads, run) {
  const { source } = world.scenario;
  if (!programs.has(source)) programs.set(source, programOf(source));
  const page = world.page({ leads });
  const tab = { page, busy: false };
  tab.do = (action) => {
    tab.busy = true;
    action()
      .catch((error) => EXPECTED_REFUSALS.includes(error.code) || run.errors.push(error))
      .then(() => Object.assign(tab, { busy: false }));
  };
  tab.open = async () => {
    tab.room = await openRoom({ ...page.options, program: programs.get(source) });
  };
  return tab;
}

/** What a person would do about a question. Asked whether a tool ran, they look at the outside world. */
function replyTo(request, { room }, world, run) {
  const { scenario } = world;
  const seat = room.seat(request.to);
  // An answer would withdraw a notification that is to be tried again, and the runs would then differ.
  if (seat.deliveries.some(({ requestId, status }) => requestId === request.id && status !== "sent")) return undefined;
  if (request.approval) {
    const approves = scenario.approves(request.approval);
    return approves === undefined ? undefined : () => (approves ? seat.approve(request.id) : seat.refuse(request.id));
  }
  const [, name, amount] = /^(\w+) was cut off.*\n- amount: (\d+)$/.exec(request.question) ?? [];
  if (name && run.rivals && world.inFlight.length > 0) return undefined;
  const ran = world.acts.some(([what]) => what === `${name} ${amount}`);
  const { messages } = room.state;
  const before = messages.slice(
    0,
    messages.findIndex(({ id }) => id === request.messageId),
  );
  const text = name ? (ran ? "It went through" : "Run it again") : scenario.answer(request, before);
  // A question stays open while its reply is being read.
  const key = `${request.id} ${request.messageId}`;
  if (text === undefined || run.acknowledged.some((sent) => sent.key === key)) return undefined;
  return async () => {
    const { id } = await seat.send(text, { replyTo: request.id, id: key });
    run.acknowledged.push({ id, text, key });
  };
}

function movesIn(tab, world, run) {
  if (tab.busy) return [];
  const { room } = tab;
  if (!room) return [tab.open];
  const { scenario } = world;
  const { state } = room;
  if (!(tab.begun && (scenario.begun?.(state) ?? true))) {
    return [() => scenario.begin(room).then(() => Object.assign(tab, { begun: true }))];
  }
  const answers = state.requests.flatMap((request) => replyTo(request, tab, world, run) ?? []);
  const replies = [...answers, ...(scenario.page?.(room) ?? [])];
  if (["paused", "interrupted"].includes(state.stop?.reason) || state.stop?.code === "cut-off") {
    return [...replies, () => room.resume()];
  }
  if (state.stop?.code === "storage-failed")
    return [...replies, () => room.resume()].slice(0, run.ended ? 0 : Infinity);
  if (state.status === "running" && world.fault()) return [world.pick([room.pause, room.stop])];
  return replies;
}

/** With `rivals`, both tabs believe that they lead, as a hung leader does for a moment after it wakes. */
export async function simulate(scenario, { rivals = false, ...conditions } = {}) {
  const world = new World(scenario, conditions);
  const run = { acknowledged: [], errors: [], rivals, ended: false };
  let tabs = [];
  let waits = 0;
  for (let moves = 0; ; moves++) {
    await quiet();
    if (run.errors.length > 0) throw run.errors[0];
    ok(moves < MAX_MOVES, "hang: the room never comes to an end");
    if (tabs[0]?.page.dead !== false) {
      world.inFlight = [];
      tabs = [openTab(world, true, run), openTab(world, rivals, run)];
    }
    run.ended = tabs.some(({ room }) => room && scenario.finished(room.state));
    const own = tabs.flatMap((tab) => movesIn(tab, world, run).map((move) => () => tab.do(move)));
    const outside = world.inFlight.map((_, index) => () => world.inFlight.splice(index, 1)[0]());
    const move = world.pick([...own, ...outside]);
    if (move) {
      waits = 0;
      move();
    } else if (run.ended && tabs[0].room.state.deliveries.every(({ status }) => status === "sent")) {
      break;
    } else {
      const { status, stop } = tabs[0].room?.state ?? {};
      ok(waits < WAITS_MS.length, `hang: nothing is left to happen, and the room is ${status} ${stop?.message ?? ""}`);
      world.clock.advance(WAITS_MS[waits++]);
    }
  }
  const state = await replaySession(world.store, "session");
  checkInvariants(state, world, run);
  return { outcome: outcomeOf(state, world), batches: world.batches, lives: world.pages.length / 2 };
}

function checkInvariants({ messages, toolCalls }, world, { acknowledged }) {
  for (const { id, text } of acknowledged) {
    ok(
      messages.some((message) => message.id === id && message.text === text),
      `lost: the acknowledged message "${text}"`,
    );
  }
  const done = world.acts.map(([what, key]) => (what.startsWith("stamp") ? key : undefined) ?? what);
  const repeat = done.find((one, index) => /^(pay|refund) /.test(one) && done.indexOf(one) < index);
  ok(!repeat, `twice: ${repeat}`);
  ok(new Set(done).size <= world.scenario.acts.length, `twice: under another key, among ${done}`);
  const unsettled = toolCalls.map(({ status }) => status).filter((status) => !["done", "refused"].includes(status));
  ok(
    unsettled.length === (world.scenario.withdrawn ?? 0) && unsettled.every((status) => status === "cancelled"),
    `unpaired: tool calls are left ${unsettled}`,
  );
  for (const request of world.requests) {
    for (const [index, { toolCalls: made = [] }] of request.messages.entries()) {
      const paired = made.every(({ id }, nth) => {
        const next = request.messages[index + 1 + nth];
        return next?.toolCallId === id && next.content !== "";
      });
      ok(paired, "unpaired: a model was shown a call without its result");
    }
  }
}

/** What must not depend on crashes, faults or order. Talk about the faults themselves is left out. */
function outcomeOf({ messages, variables, deliverables, delegations, progress }, world) {
  const spoken = messages.filter(({ system, interrupted, text }) => !system && !interrupted && !ABOUT_A_CUT.test(text));
  const notifications = [
    ...new Map(world.notifications.map((notification) => [notification.id, notification])).values(),
  ];
  return {
    said: spoken.map(({ from, to, text }) => `${from} to ${to}: ${text}`).sort(),
    variables,
    acts: [...new Set(world.acts.map(([what]) => what))].sort(),
    notifications: notifications
      .filter(({ text }) => !ABOUT_A_CUT.test(text))
      .map(({ seat, kind, text }) => `${seat} ${kind}: ${kind === "digest" ? "" : text}`)
      .sort(),
    deliverables: deliverables.map(({ name, version, content }) => [name, version, content]),
    progress: progress.map(({ subtask, status }) => [subtask, status]),
    tasks: delegations.map(({ to, status, result }) => `${to} ${status}: ${result}`).sort(),
  };
}
