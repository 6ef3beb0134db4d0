import type { Words } from '../words.ts';

export interface InputProblem {
  file?: string;
  line?: number;
  message: Words;
}

/** A user's file that cannot be used, with every cause that was found. */
export class InputError extends Error {
  readonly problems: InputProblem[];

  constructor(problems: InputProblem[]) {
    super(problems.map(describeProblem).join('\n'));
    this.name = 'InputError';
    this.problems = problems;
  }
}

export const inputError = (en: string, zh: string, where: Omit<InputProblem, 'message'> = {}): InputError =>
  new InputError([{ ...where, message: { en, zh } }]);

function describeProblem({ file, line, message }: InputProblem): string {
  const where = [file, line].filter((part) => part !== undefined).join(':');
  return where ? `${where}: ${message.en}` : message.en;
}
