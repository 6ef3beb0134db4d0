import type { Command } from 'commander';

export const EXIT = { fine: 0, findings: 1, unusable: 2 } as const;

/** Something given on the command line that cannot be used. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Users' text must not reach the terminal as control sequences. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

const wantsJson = (command: Command): boolean => Boolean(command.optsWithGlobals().json);

export function print(command: Command, result: unknown, lines: readonly string[]): void {
  if (wantsJson(command)) console.log(JSON.stringify(result, null, 2));
  else if (lines.length > 0) console.log(printable(lines.join('\n')));
}

/** Lines ahead of the result, which is all that `--json` prints. */
export function printMeanwhile(command: Command, lines: readonly string[]): void {
  if (!wantsJson(command)) print(command, undefined, lines);
}

/** `path:line`, or the path alone. */
export const located = (path: string | undefined, line?: number): string => (line ? `${path}:${line}` : `${path}`);

export const note = (text: string): void => console.error(printable(text));

export const table = (rows: readonly (readonly unknown[])[]): string[] =>
  rows.map((cells) => cells.map((cell) => String(cell ?? '').replace(/[\t\n]/g, ' ')).join('\t'));

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Told apart by name, because importing these classes would load the engine. */
const INPUT_ERRORS = ['UsageError', 'InputError', 'WorkspaceError'];

interface Failure extends Error {
  code?: string;
  /** Of a failure of the router. */
  status?: number;
  data?: { problems?: unknown };
  problems?: unknown;
  syscall?: string;
}

export function reportFailure(command: Command, error: unknown): number {
  const { name, message, stack, code, status, data, problems = data?.problems, syscall } = error as Failure;
  const unusable = INPUT_ERRORS.includes(name) || syscall !== undefined || (status !== undefined && status < 500);
  note(unusable || status !== undefined ? message : (stack ?? String(error)));
  print(command, { error: { code: code ?? (unusable ? 'invalid-input' : 'internal'), message, problems } }, []);
  return unusable && code !== 'flow-has-errors' ? EXIT.unusable : EXIT.findings;
}
