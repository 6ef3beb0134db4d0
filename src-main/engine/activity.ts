/** Counts the work under way, so that one can wait for all of it. */
export class Activity {
  #count = 0;
  #waiting: (() => void)[] = [];
  readonly #failed: (error: unknown) => void;

  constructor(failed: (error: unknown) => void) {
    this.#failed = failed;
  }

  async track(work: Promise<unknown>): Promise<void> {
    this.#count++;
    await work.catch(this.#failed);
    if (--this.#count === 0) for (const resume of this.#waiting.splice(0)) resume();
  }

  async idle(): Promise<void> {
    while (this.#count > 0) await new Promise<void>((resume) => this.#waiting.push(resume));
  }
}
