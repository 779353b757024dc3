import type { Clock } from "../../core/ports/clock.js";

/** Ends a request when the caller cancels or the server goes silent. */
export interface Watchdog {
  readonly signal: AbortSignal;
  /** Waits for the server, and rejects once the request has ended even if `work` ignores the signal. */
  guard<Result>(work: Promise<Result>): Promise<Result>;
  /** Allows only this much silence from now on. */
  shorten(ms: number): void;
  readonly timedOut: boolean;
  /** Also hangs up, since a server may leave a finished stream open. */
  stop(): void;
}

export function startWatchdog(clock: Clock, idleMs: number, caller?: AbortSignal): Watchdog {
  const controller = new AbortController();
  const { signal } = controller;
  let allowedMs = idleMs;
  let timedOut = false;
  /** Ends the wait that is under way. A request waits for one thing at a time. */
  let interrupt: (() => void) | undefined;

  function stop(): void {
    caller?.removeEventListener("abort", stop);
    controller.abort();
    interrupt?.();
  }
  caller?.addEventListener("abort", stop);

  return {
    signal,
    guard<Result>(work: Promise<Result>): Promise<Result> {
      return new Promise((resolve, reject) => {
        const cancelTimer = clock.at(clock.now() + allowedMs, () => {
          timedOut = true;
          stop();
        });
        interrupt = (): void => {
          cancelTimer();
          reject(signal.reason);
        };
        work.then(cancelTimer, cancelTimer);
        work.then(resolve, reject);
        if (signal.aborted) interrupt();
      });
    },
    shorten(ms: number): void {
      allowedMs = Math.min(allowedMs, ms);
    },
    get timedOut(): boolean {
      return timedOut;
    },
    stop,
  };
}
