import { setTimeout as sleep } from 'node:timers/promises';

/** Commands count as coming for this long after the last. */
const LULL_MS = 50;
const SLICE_BYTES = 256 * 1024;
const PAUSE_MS = 2;

/** While commands are coming, all transfers together move one short slice between pauses. Otherwise none waits. */
export class Pace {
  #lastCommandAt = Number.NEGATIVE_INFINITY;
  #moved = 0;
  #pause?: Promise<void>;

  noteCommand(): void {
    this.#lastCommandAt = performance.now();
  }

  get busy(): boolean {
    return performance.now() - this.#lastCommandAt < LULL_MS;
  }

  /** Call it after moving that many bytes. */
  async giveWay(bytes: number): Promise<void> {
    if (!this.busy) return;
    this.#moved += bytes;
    if (this.#moved < SLICE_BYTES) return;
    this.#pause ??= sleep(PAUSE_MS).then(() => {
      this.#moved = 0;
      this.#pause = undefined;
    });
    await this.#pause;
  }
}
