import type { Command } from 'commander';
import type { CheckedFile } from '../interchange/check.ts';
import { counted, EXIT, located, print, printMeanwhile } from './output.ts';
import { searchProgress } from './progress.ts';

function verdictOf({ searched, exhaustive, states, starterClasses }: CheckedFile, hasPeople: boolean): string {
  if (!searched) return 'not searched until its errors are mended';
  if (!exhaustive) return `NOT exhaustive: the search stopped after ${counted(states, 'state')}, which proves nothing`;
  const people = hasPeople
    ? counted(starterClasses, 'class of starter', 'classes of starter')
    : 'handler rules not tried without --directory';
  return `searched exhaustively (${counted(states, 'state')}, ${people})`;
}

async function check(paths: string[], options: { directory?: string }, command: Command) {
  const { checkFiles } = await import('../interchange/check.ts');
  const directory =
    options.directory === undefined
      ? undefined
      : await (await import('../interchange/scenarios.ts')).loadDirectory(options.directory);
  const files: CheckedFile[] = [];
  // A sub-flow's fault is found again through each flow that starts it.
  const told = new Map<string, string>();
  for await (const checked of checkFiles(paths, directory, searchProgress)) {
    files.push(checked);
    const lines = checked.findings.flatMap(({ file, line, severity, rule, message }) => {
      const text = `${located(file, line)}: ${severity}: ${message.en} [${rule}]`;
      if (told.has(text)) return [];
      told.set(text, severity);
      return text;
    });
    const failed = checked.findings.some(({ severity }) => severity === 'error');
    const verdict = `${failed ? 'FAIL' : checked.exhaustive ? 'ok  ' : '?   '} ${checked.file}: ${verdictOf(checked, directory !== undefined)}`;
    printMeanwhile(command, [...lines, verdict]);
  }
  const errors = [...told.values()].filter((severity) => severity === 'error').length;
  const warnings = told.size - errors;
  print(command, { errors, warnings, files }, [`${counted(errors, 'error')}, ${counted(warnings, 'warning')}`]);
  if (errors > 0) process.exitCode = files.some(({ unusable }) => unusable) ? EXIT.unusable : EXIT.findings;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description("check flows' design, and try their every route; needs no workspace")
    .argument('<flow...>', '*.flow.yaml files')
    .option('--directory <file>', 'the staff list to try handler rules against')
    .action(check);
}
