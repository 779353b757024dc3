/** The right to run, which goes round in the order it was asked for. */
export class Baton {
  readonly #waiting: (() => void)[] = [];
  #held = false;

  async take(): Promise<void> {
    if (this.#held) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.#held = true;
  }

  release(): void {
    const next = this.#waiting.shift();
    this.#held = next !== undefined;
    next?.();
  }

  /** Lets all who wait have their go, and then takes it back. */
  pass(): Promise<void> {
    this.release();
    return this.take();
  }
}
