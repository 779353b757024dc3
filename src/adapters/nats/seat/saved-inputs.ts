/** A page keeps what has not been answered in `localStorage`, so that closing it while offline loses nothing. */
import type { Command } from "../wire.js";

export interface Input {
  key: string;
  command: Command;
}

/** Reads and writes at once, because other tabs of the same seat share the list. */
export function changeSaved(subject: string, change: (inputs: Input[]) => Input[]): Input[] {
  if (!globalThis.document) return [];
  const name = `playbook-rooms:inputs:${subject}`;
  try {
    const inputs = change(JSON.parse(localStorage.getItem(name) ?? "[]")).filter(({ key, command }) => key && command);
    if (inputs.length > 0) localStorage.setItem(name, JSON.stringify(inputs));
    else localStorage.removeItem(name);
    return inputs;
  } catch {
    // Where storage is full or blocked, inputs last as long as the page.
    return [];
  }
}
