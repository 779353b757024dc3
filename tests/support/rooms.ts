import { memoryStore, openRoom, parse } from "playbook-rooms";
import { onTestFinished } from "vitest";

export function programOf(source: string) {
  const { program, diagnostics } = parse(source);
  if (!program) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
  return program;
}

function deepFreeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Freezes what it is given, so that a fold which changes an event fails in every test. */
function freezingStore() {
  const store = memoryStore();
  return { ...store, append: (id, seq, events) => store.append(id, seq, deepFreeze(events)) };
}

/** A room that is closed when the test ends. */
export async function open(source: string | undefined, options = {}) {
  const program = source === undefined ? undefined : programOf(source);
  const room = await openRoom({ program, store: freezingStore(), ...options });
  onTestFinished(() => room.close());
  return room;
}

/** Opens a room, starts it, and waits for it to settle. */
export async function run(source: string, options = {}) {
  const room = await open(source, options);
  await room.start();
  await room.settled();
  return room;
}

/** A program in which `Host` runs these steps with `Ana`; `more` follows them. */
export const hostSteps = (steps: string, more = "") => `# Ana:Human\n\n# Host\n## Main\n### Steps\n${steps}\n\n${more}`;

export const texts = (holder) => (holder.messages ?? holder.state.messages).map(({ text }) => text);

/** A promise that the test settles by hand. */
export function deferred() {
  const handle = {};
  handle.promise = new Promise((resolve, reject) => Object.assign(handle, { resolve, reject }));
  return handle;
}

/** Resolves at the first change, or at once, when `test` holds. */
export function until(room, test) {
  return new Promise<void>((resolve) => {
    const check = () => {
      if (!test(room.state)) return;
      off();
      resolve();
    };
    const off = room.on("change", check);
    check();
  });
}
