import { type AgenticPart, agenticControls } from "./agentic/part.js";
import type { ResumeOptions, Room, RoomOptions, Seat } from "./core/api.js";
import { describePerson, type PersonReader } from "./core/conversation/people.js";
import { createSeat } from "./core/conversation/seat.js";
import { guide } from "./core/conversation/send.js";
import type { Decision } from "./core/engine/decision.js";
import { Handle } from "./core/engine/handle.js";
import { FORMAT } from "./core/engine/journal.js";
import { RoomError } from "./core/errors.js";
import { resolveAgent } from "./core/names.js";
import { systemClock } from "./core/ports/clock.js";
import type { Program } from "./core/program.js";
import { randomKey } from "./core/random-key.js";
import { humansOf, interrupt, pause, resume } from "./core/session.js";
import { languageControls } from "./core/steps/language.js";
import { start } from "./core/steps/start.js";
import { delegationControls } from "./delegation/controls.js";
import { prepareBindings } from "./delegation/options.js";
import type { DelegationPart } from "./delegation/part.js";
import { approvalControls } from "./delegation/tools/approvals.js";
import { humanControls, withDeliveries } from "./humans/controls.js";
import type { DeliveryPart } from "./humans/part.js";
import { lineupOf } from "./room-lineup.js";
import { checkOptions } from "./room-options.js";
import { memoryStore } from "./storage/memory.js";

interface Parts {
  agentic: AgenticPart;
  delivery: DeliveryPart;
  delegation: DelegationPart;
}

/** `openRoom`, given how its parts are loaded. */
export async function openWith(options: RoomOptions, parts: Parts): Promise<Room> {
  const { id = randomKey(), program, store = memoryStore(), clock = systemClock, people = {}, ...bindings } = options;
  checkOptions(id, program, bindings);
  await prepareBindings(bindings);
  const features = lineupOf({ agentic: [parts.agentic], delivery: [parts.delivery], delegation: [parts.delegation] });
  const handle = new Handle({ id, store, clock, features });
  const { runner } = handle.session;
  try {
    await runner.load();
    const given = Object.entries(bindings).filter(([, value]) => value !== undefined);
    await runner.bind(Object.fromEntries(given));
    if (runner.state.seq === 0 || Object.keys(people).length > 0) {
      const key = randomKey();
      const read = Object.keys(people).length > 0 ? await personReader() : undefined;
      await handle.submit((decision) => {
        if (decision.state.seq === 0) create(decision, id, key, program);
        for (const [who, given] of Object.entries(people)) {
          const person = resolveAgent(humansOf(decision.state), who);
          if (read) describePerson(decision, person, read(person, given));
        }
      });
    }
  } catch (error) {
    await handle.close();
    throw error;
  }
  handle.session.run();
  const programChanged = program !== undefined && JSON.stringify(program) !== JSON.stringify(runner.state.program);
  return roomOf(handle, parts, id, programChanged);
}

function roomOf(handle: Handle, parts: Parts, id: string, programChanged: boolean): Room {
  const { session } = handle;
  const { state } = session.runner;
  const seats = new Map<string, Seat>();
  const seat = (who = "User"): Seat => {
    const { name } = resolveAgent(humansOf(state), String(who));
    const found =
      seats.get(name) ??
      Object.assign(withDeliveries(createSeat(handle, name), handle), approvalControls(handle, parts.delegation, name));
    seats.set(name, found);
    return found;
  };
  return {
    id,
    programChanged,
    program: state.program,
    get agents(): Room["agents"] {
      return state.agents;
    },
    get state(): Room["state"] {
      return session.view;
    },
    get drafts(): Room["drafts"] {
      return session.drafts.all;
    },
    seat,
    on: (type, listener) => handle.on(type, listener),
    start: (playbook, args) => handle.submit((decision) => start(decision, playbook, args)),
    settled: () => session.settled(),
    pause: () => handle.submit(pause),
    async stop(): Promise<void> {
      await handle.submit(interrupt);
      // Text that was cut short is stored by an input of its own, which is now ahead of this one.
      await handle.submit(() => undefined);
    },
    resume(options: ResumeOptions = {}): Promise<void> {
      session.runner.saveAgain();
      return handle.submit((decision) => {
        if (decision.features.some((feature) => feature.resume?.(decision, options))) return;
        if (options.message !== undefined) guide(decision, options.message);
        resume(decision, options.skip);
      });
    },
    close: () => handle.close(),
    ...humanControls(handle, parts.delivery, seat, personReader),
    ...agenticControls(handle, parts.agentic),
    ...delegationControls(handle, parts.delegation),
    ...languageControls(handle),
  };
}

/** Checking what is said of a person takes part of the parser, which a room loads only when it needs it. */
async function personReader(): Promise<PersonReader> {
  return (await import("./parse/declare/person.js")).readPerson;
}

function create(decision: Decision, id: string, key: string, program: Program | undefined): void {
  if (!program) {
    const fix = "Give it a program; if `parse` gave none, its diagnostics say why.";
    throw new RoomError("no-program", `The store has no session "${id}" to resume. ${fix}`);
  }
  decision.emit({ type: "session.created", format: FORMAT, key, at: decision.now, program });
}
