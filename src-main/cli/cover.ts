import type { Command } from 'commander';
import { counted, EXIT, print } from './output.ts';
import { searchProgress } from './progress.ts';

async function cover(paths: string[], options: { directory: string; out: string }, command: Command) {
  const { coverFiles } = await import('../interchange/cover.ts');
  const flows = await coverFiles(paths, options, searchProgress);
  const written = flows.reduce((sum, { scenarios }) => sum + scenarios, 0);
  print(command, { out: written > 0 ? options.out : null, flows }, [
    ...flows.map(({ key, disposals, missed }) => {
      const rest = missed.length > 0 ? `; no way was found to take ${missed.join(', ')}` : '';
      return `${key}: takes ${disposals - missed.length} of ${counted(disposals, 'disposal')}${rest}`;
    }),
    written > 0 ? `Wrote ${counted(written, 'scenario')} to ${options.out}` : 'Wrote nothing',
  ]);
  if (flows.some(({ missed }) => missed.length > 0)) process.exitCode = EXIT.findings;
}

export function addCover(program: Command): void {
  program
    .command('cover')
    .description('write a scenario file that takes every disposal; needs no workspace')
    .argument('<flow...>', '*.flow.yaml files')
    .requiredOption('--directory <file>', 'the staff list whose people take the steps')
    .requiredOption('--out <file>', 'the *.scenarios.yaml file to write')
    .action(cover);
}
