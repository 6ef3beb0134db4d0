export interface Clock {
  now(): number;
  /** Calls `wake` once it is `instant`, and never before returning. The result cancels that. */
  at(instant: number, wake: () => void): () => void;
}

/** Timers do not count the time that a computer sleeps, so a long wait looks at the time again. */
const LONGEST_TIMER = 30_000;

export const systemClock: Clock = {
  now: Date.now,
  at(instant, wake) {
    const wait = () => setTimeout(check, Math.max(0, Math.min(instant - Date.now(), LONGEST_TIMER))).unref();
    let timer = wait();
    function check() {
      if (Date.now() >= instant) wake();
      else timer = wait();
    }
    return () => clearTimeout(timer);
  },
};

/** Time that moves only when told to. */
export class ManualClock implements Clock {
  #now: number;
  readonly #alarms = new Set<{ instant: number; wake: () => void }>();

  constructor(now: number) {
    this.#now = now;
  }

  now(): number {
    return this.#now;
  }

  at(instant: number, wake: () => void): () => void {
    const alarm = { instant, wake };
    this.#alarms.add(alarm);
    return () => this.#alarms.delete(alarm);
  }

  /** Stops at each alarm on the way, and waits there for `idle`. */
  async advanceTo(instant: number, idle: () => Promise<void>): Promise<void> {
    for (;;) {
      await idle();
      const [next] = [...this.#alarms].sort((one, other) => one.instant - other.instant);
      if (!next || next.instant > instant) break;
      this.#alarms.delete(next);
      this.#now = Math.max(this.#now, next.instant);
      next.wake();
    }
    this.#now = Math.max(this.#now, instant);
  }
}
