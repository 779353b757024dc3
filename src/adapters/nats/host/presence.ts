import type { Fields } from "../wire.js";

const PRESENT_MS = 10_000;
const TYPING_MS = 5000;

/** Who has the room open, and who is writing to whom. Both wear off unless they are said again. */
export class Presence {
  readonly #seenAt = new Map<string, number>();
  readonly #typing = new Map<string, { at: number; audience: readonly string[] }>();

  constructor(private readonly onChange: () => void) {}

  get empty(): boolean {
    return this.#seenAt.size === 0;
  }

  seen(name: string): void {
    if (!this.#seenAt.has(name)) this.onChange();
    this.#seenAt.set(name, performance.now());
  }

  left(name: string): void {
    if (this.#seenAt.delete(name)) this.onChange();
    this.stoppedTyping(name);
  }

  typing(name: string, audience: readonly string[]): void {
    this.#typing.set(name, { at: performance.now(), audience });
    this.onChange();
  }

  stoppedTyping(name: string): void {
    if (this.#typing.delete(name)) this.onChange();
  }

  expire(): void {
    const now = performance.now();
    for (const [name, at] of this.#seenAt) if (now - at > PRESENT_MS) this.left(name);
    for (const [name, { at }] of this.#typing) if (now - at > TYPING_MS) this.stoppedTyping(name);
  }

  asSeenBy(reader: string): Pick<Fields, "present" | "typing"> {
    const others = (names: Iterable<string>): string[] => [...names].filter((name) => name !== reader);
    return {
      present: others(this.#seenAt.keys()),
      typing: others(this.#typing.keys()).filter((name) => this.#typing.get(name)?.audience.includes(reader)),
    };
  }
}
