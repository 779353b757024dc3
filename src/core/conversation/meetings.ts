import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { Meeting, RoomState } from "../view.js";

declare module "../engine/journal.js" {
  interface Events {
    "meeting.opened": { meeting: Meeting };
    "meeting.closed": { id: string };
  }
  interface State {
    /** The open ones, oldest first. Each is replaced, never changed in place. */
    meetings: Map<string, Meeting>;
  }
}

export const meetings: Feature = {
  initial: (): Partial<State> => ({ meetings: new Map() }),
  apply: {
    "meeting.opened"(state, { meeting }): void {
      state.meetings.set(meeting.id, meeting);
    },
    "meeting.closed"(state, { id }): void {
      state.meetings.delete(id);
    },
  },
  view: (state: State): Partial<RoomState> => ({ meetings: [...state.meetings.values()] }),
};

export function membersOf(meeting: Meeting): string[] {
  return [meeting.host, ...meeting.attendees];
}

/** The meeting that someone joined last, of those still open. */
export function currentMeeting(state: State, name: string): Meeting | undefined {
  return [...state.meetings.values()].findLast((meeting) => membersOf(meeting).includes(name));
}
