/** What the floor and the peers share, so that each sends the history that a room does. */
export const GOAL = "Plan the opening of a bakery.";
export const PERSONAS = {
  Manager: "You hand out the work.",
  Researcher: "You find things out.",
  Writer: "You write things up.",
};

export type Member = keyof typeof PERSONAS;

export interface Said {
  from: Member;
  text: string;
}

export interface Prompted {
  role: "user" | "assistant";
  content: string;
}

/** Runs the team for so many turns, each streamed and then saved to IndexedDB. Gives how many it took. */
export type RunTeam = (session: string, baseURL: string, turns: number) => Promise<number>;

/** Whoever the last message mentions, else the manager. */
export function nextSpeaker(lastText = ""): Member {
  return (/@(Researcher|Writer)/.exec(lastText)?.[1] as Member | undefined) ?? "Manager";
}

export function historyFor(member: Member, log: readonly Said[]): Prompted[] {
  const lines = log.map(
    ({ from, text }): Prompted =>
      from === member ? { role: "assistant", content: text } : { role: "user", content: `${from}: ${text}` },
  );
  return [{ role: "user", content: GOAL }, ...lines];
}

/** Gives a function that adds one row in one transaction. */
export async function openTable(name: string): Promise<(row: unknown) => Promise<void>> {
  const request = indexedDB.open(name);
  request.onupgradeneeded = (): void => void request.result.createObjectStore("rows", { autoIncrement: true });
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  return (row) =>
    new Promise((resolve, reject) => {
      const transaction = request.result.transaction("rows", "readwrite");
      transaction.objectStore("rows").add(row);
      transaction.oncomplete = (): void => resolve();
      transaction.onabort = (): void => reject(transaction.error);
    });
}
