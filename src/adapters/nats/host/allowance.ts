/** A token bucket: `burst` at once, and then `perSecond`. */
export class Allowance {
  #left: number;
  #at = performance.now();

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {
    this.#left = burst;
  }

  take(): boolean {
    const now = performance.now();
    this.#left = Math.min(Math.max(this.burst, 1), this.#left + ((now - this.#at) / 1000) * this.perSecond);
    this.#at = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}
