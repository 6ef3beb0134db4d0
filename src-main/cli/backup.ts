import type { Command } from 'commander';
import type { Copy } from '../engine/backup.ts';
import { counted, EXIT, print } from './output.ts';
import { BY_COMMAND_LINE, noteUnaudited } from './upkeep.ts';
import { workspaceOf } from './workspace.ts';

function report(command: Command, copy: Copy, done: string, withoutDatabase: string): void {
  const { folder, contents, bytes, database, damaged, unaudited } = copy;
  noteUnaudited(unaudited);
  print(command, copy, [
    ...damaged.map((path) => `missing or altered: ${path}`),
    `${done} ${folder}: ${database ? 'the database and ' : ''}${counted(contents, 'file')}, ${counted(bytes, 'byte')}`,
    ...(database ? [] : [withoutDatabase]),
    ...(damaged.length > 0 ? ['Run "liuzhuan verify --repair" in the workspace.'] : []),
  ]);
  if (damaged.length > 0) process.exitCode = EXIT.findings;
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('copy the database, Store/ and the zones to a new folder, while the engine runs')
    .argument('<folder>', 'new or empty, and outside the workspace')
    .action(async (folder: string, _options, command: Command) => {
      const { backUpWorkspace } = await import('../engine/backup.ts');
      const copy = await backUpWorkspace(workspaceOf(command), folder, BY_COMMAND_LINE);
      report(command, copy, 'Backed up to', 'The database is on a server. Keep this with a dump taken before it.');
    });

  program
    .command('restore')
    .description('make a new workspace from a backup')
    .argument('<backup>', 'a folder made by "liuzhuan backup"')
    .argument('<folder>', 'the new workspace: a new or empty folder')
    .action(async (backup: string, folder: string, _options, command: Command) => {
      const { restoreWorkspace } = await import('../engine/backup.ts');
      const copy = await restoreWorkspace(backup, folder, BY_COMMAND_LINE);
      report(command, copy, 'Restored to', 'Restore the server\'s dump, then run "liuzhuan verify --repair".');
    });
}
