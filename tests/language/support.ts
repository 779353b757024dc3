import { memoryStore } from "playbook-rooms";
import { expect } from "vitest";

/** An agent whose `Main` runs these steps at the start. */
export const agent = (name, steps, more = "") =>
  `# ${name}\n## Main\n### Triggers\n- At the beginning\n### Steps\n${steps}\n\n${more}\n`;

export const playbook = (name, steps, { trigger = "", about = "" } = {}) =>
  `## ${name}\n${about}\n${trigger && `### Triggers\n- ${trigger}\n`}### Steps\n${steps}\n\n`;

export const lines = (room) => room.state.messages.map(({ from, text }) => `${from}: ${text}`);

export const jobs = (model) => model.calls.map(({ agent, job }) => `${agent} ${job}`);

export const call = (name, input = {}) => ({ calls: [{ name, input }] });

/** Runs `play(store)` once, then again from after each stored batch, and expects the same messages every time. */
export async function expectSameAfterAnyReload(play) {
  const batches = [];
  const inner = memoryStore();
  const append = (id, seq, events) => inner.append(id, seq, events).then(() => batches.push(events));
  const expected = lines(await play({ ...inner, append }));
  for (let kept = 1; kept <= batches.length; kept++) {
    const store = memoryStore();
    await store.append("s", 0, batches.slice(0, kept).flat());
    expect(lines(await play(store)), `after batch ${kept}`).toEqual(expected);
  }
  return expected;
}
