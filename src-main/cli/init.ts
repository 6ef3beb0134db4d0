import { resolve } from 'node:path';
import type { Command } from 'commander';
import { note, print, UsageError } from './output.ts';

interface Options {
  sample?: boolean;
  name?: string;
  owner?: string;
  timeZone?: string;
  database?: string;
}

async function init(folder: string, { database, sample = false, ...details }: Options, command: Command) {
  if (database !== undefined && !/^sqlite:?$/i.test(database)) {
    // The URL may hold a password, so it is not repeated.
    throw new UsageError('This version stores a workspace in SQLite only, inside its folder. Leave out --database.');
  }
  if (sample && Object.keys(details).length > 0) {
    throw new UsageError('The sample has its own name, owner and time zone. Give --sample alone.');
  }
  const { createWorkspace } = await import('../api/host.ts');
  const dir = resolve(folder);
  if (sample) note('Making the sample company and its documents…');
  await createWorkspace(dir, { sample, ...details });
  print(command, { workspace: dir, sample }, [`Made the workspace ${dir}`]);
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('make a workspace: settings, database and file zones')
    .argument('<dir>', 'its folder, which is made if need be')
    .option('--sample', 'fill it with a sample company, flows and documents')
    .option('--name <name>', "its name (default: the folder's)")
    .option('--owner <name>', 'the name of its first person, an admin')
    .option('--time-zone <zone>', 'for years, months and working days (default: Asia/Shanghai)')
    .option('--database <url>', 'only "sqlite"')
    .action(init);
}
