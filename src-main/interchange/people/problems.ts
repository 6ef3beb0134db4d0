import { InputError, type InputProblem, inputError } from '../../core/input/error.ts';

const MOST_SHOWN = 100;

/** Gathers everything that is wrong with one file, so that it can all be mended at once. */
export class Problems {
  readonly file: string;
  readonly #found: InputProblem[] = [];

  constructor(file: string) {
    this.file = file;
  }

  add(line: number | undefined, en: string, zh: string): undefined {
    this.#found.push({ file: this.file, line, message: { en, zh } });
  }

  /** For a cause that leaves nothing further to read. */
  fatal(line: number | undefined, en: string, zh: string): InputError {
    return inputError(en, zh, { file: this.file, line });
  }

  throwIfAny(): void {
    if (this.#found.length === 0) return;
    const shown = this.#found.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)).slice(0, MOST_SHOWN);
    const more = this.#found.length - shown.length;
    if (more > 0) shown.push({ file: this.file, message: { en: `and ${more} more`, zh: `另有 ${more} 处问题` } });
    throw new InputError(shown);
  }
}
