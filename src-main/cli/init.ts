import { resolve } from 'node:path';
import type { Command } from 'commander';
import { note, print, UsageError } from './output.ts';

export const DATABASE_HELP =
  'postgres://USER@HOST/NAME or sqlserver://USER@HOST/NAME, with the password in $LIUZHUAN_DATABASE_PASSWORD';

interface Options {
  sample?: boolean;
  test?: boolean;
  name?: string;
  owner?: string;
  timeZone?: string;
  database?: string;
}

async function init(folder: string, { database, sample = false, test, ...details }: Options, command: Command) {
  if (sample && Object.keys(details).length > 0) {
    throw new UsageError('The sample has its own name, owner and time zone. Give --sample alone.');
  }
  const { createWorkspace } = await import('../api/create.ts');
  const dir = resolve(folder);
  if (sample) note('Making the sample company and its documents…');
  await createWorkspace(dir, {
    sample,
    mode: test ? 'test' : undefined,
    database: /^sqlite:?$/i.test(database ?? '') ? undefined : database,
    ...details,
  });
  print(command, { workspace: dir, sample }, [`Made the workspace ${dir}`]);
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('make a workspace: settings, database and file zones')
    .argument('<dir>', 'its folder, which is made if need be')
    .option('--sample', 'fill it with a sample company, flows and documents')
    .option('--test', 'mark it as a test workspace, which captures messages and calls instead of sending them')
    .option('--name <name>', "its name (default: the folder's)")
    .option('--owner <name>', 'the name of its first person, an admin')
    .option('--time-zone <zone>', 'for years, months and working days (default: Asia/Shanghai)')
    .option('--database <url>', `${DATABASE_HELP} (default: SQLite in the folder)`)
    .action(init);
}
