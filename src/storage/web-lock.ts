import type { Claim, Lock } from "./election.js";

/** A Web Lock, which the browser frees by itself when a tab closes or crashes. */
export function webLock(name: string): Lock {
  return (_token: string, onChange: (held: boolean) => void): Claim => {
    let current: AbortController;

    function request(steal: boolean): void {
      const attempt = new AbortController();
      const { signal } = attempt;
      let granted = false;
      current = attempt;

      async function hold(): Promise<void> {
        if (signal.aborted) return;
        granted = true;
        const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
        // Apart from this callback, so that a listener that throws does not free the lock.
        queueMicrotask(() => signal.aborted || onChange(true));
        await released;
      }

      navigator.locks.request(name, steal ? { steal } : { signal }, hold).catch(() => {
        // A refusal, as where site data is blocked, leaves the next try to the election.
        if (signal.aborted || !granted) return;
        attempt.abort();
        request(false);
        onChange(false);
      });
    }

    request(false);
    return {
      steal(): void {
        current.abort();
        request(true);
      },
      release: (): void => current.abort(),
    };
  };
}
