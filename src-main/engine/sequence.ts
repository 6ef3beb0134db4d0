import { randomBytes } from 'node:crypto';

/** Keys that rise with time, so that new rows go to the end of their indexes. */
export class Sequence {
  #last: number;
  readonly #mark = randomBytes(2).toString('hex');

  /** Every number is above `floor`, even if the computer's clock has been set back. */
  constructor(floor: number) {
    this.#last = floor;
  }

  raise(floor: number): void {
    this.#last = Math.max(this.#last, floor);
  }

  next(): number {
    this.#last = Math.max(this.#last + 1, Date.now() * 1_000);
    return this.#last;
  }

  /** Lower-case letters and digits, and so also a folder name on any file system. */
  readonly id = (): string => this.next().toString(36).padStart(11, '0') + this.#mark;
}
