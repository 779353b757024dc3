/**
 * Features that many rooms never use join a session only when it needs them, so a page need not fetch their code.
 *
 * 1. Until a part is needed, none of its features would do anything, and their slices of state are as they began.
 * 2. It joins before any event that needs it is applied. A decision that turns out to need it is made again.
 * 3. An event that no present feature knows brings in every part, so any tab can follow any journal.
 */
import type { Bindings } from "../api.js";
import { messageOf, RoomError } from "../errors.js";
import type { StoredEvent } from "../ports/store.js";
import type { Feature } from "./feature.js";
import { type JournalEvent, type State, unknownIn } from "./journal.js";

export interface PartCode {
  readonly features: readonly Feature[];
}

export interface Part<Code extends PartCode = PartCode> extends Required<Pick<Feature, "view">> {
  /** Completes "the code for …". */
  readonly name: string;
  load(): Promise<Code>;
  /** Whether, from this event on, its features may act without being called. */
  neededBy(event: JournalEvent): boolean;
  neededWith?(bindings: Bindings): boolean;
}

/** A room's features in order, with each part where its own will be. Until then the part gives their view. */
export type Lineup = readonly (Feature | Part)[];

export async function codeOf<Code extends PartCode>(part: Part<Code>): Promise<Code> {
  try {
    return await part.load();
  } catch (cause) {
    const fix = "Check the connection, then try again or reload the page.";
    throw new RoomError("not-loaded", `The code for ${part.name} did not load (${messageOf(cause)}). ${fix}`, {
      cause,
    });
  }
}

export function absentParts(lineup: Lineup): Part[] {
  return lineup.filter((feature) => "load" in feature);
}

/** The parts to bring in next for these events. Those may know what seemed unknown, so ask again until there are none. */
export function partsFor(lineup: Lineup, events: readonly StoredEvent[]): Part[] {
  const absent = absentParts(lineup);
  if (absent.length === 0) return absent;
  try {
    const needed = absent.filter((part) => events.some((event) => part.neededBy(event as JournalEvent)));
    return needed.length === 0 && events.some((event) => unknownIn(lineup, event)) ? absent : needed;
  } catch {
    // An event is damaged, which applying it will report.
    return absent;
  }
}

/** Puts a part's features in its place, and gives `state` their slices. Harmless if it has joined already. */
export function joined(lineup: Lineup, { name }: Part, { features }: PartCode, state: State): Lineup {
  const place = lineup.findIndex((feature) => "load" in feature && feature.name === name);
  if (place < 0) return lineup;
  for (const feature of features) Object.assign(state, feature.initial?.());
  return lineup.toSpliced(place, 1, ...features);
}
