import { resolve } from 'node:path';
import type { Command } from 'commander';
import { DATABASE_HELP } from './init.ts';
import { EXIT, note, print } from './output.ts';
import { reportVerification } from './verify.ts';
import { workspaceOf } from './workspace.ts';

const STAGES = { files: 'Copying files', rows: 'Copying and comparing rows', verify: 'Verifying' };

async function test(url: string, _options: object, command: Command) {
  const { testServer } = await import('../api/databases.ts');
  const result = await testServer(url);
  print(command, result, [
    `${result.database}, ${result.holdsWorkspace ? 'which holds a workspace' : 'with no workspace yet'}`,
    ...result.checks.map(({ name, failure }) => (failure ? `FAIL ${name}: ${failure}` : `ok   ${name}`)),
  ]);
  if (result.checks.some(({ failure }) => failure)) process.exitCode = EXIT.findings;
}

async function move(url: string, folder: string, _options: object, command: Command) {
  const { moveToServer } = await import('../api/databases.ts');
  let noted = '';
  const result = await moveToServer(workspaceOf(command), resolve(folder), url, ({ stage, done, total }) => {
    const line = `${STAGES[stage]}: ${Math.floor((4 * done) / total) * 25}%`;
    if (line !== noted) note(line);
    noted = line;
  });
  note(`Made the workspace ${resolve(folder)}. The original is unchanged, and will not follow it.`);
  reportVerification(command, result);
}

export function addDatabase(program: Command): void {
  const database = program.command('database').description('PostgreSQL and SQL Server');
  database
    .command('test')
    .description("connect, and run the store's self-test in a table of its own")
    .argument('<url>', DATABASE_HELP)
    .action(test);
  database
    .command('move')
    .description('copy the closed SQLite workspace to a database server, and verify the copy')
    .argument('<url>', DATABASE_HELP)
    .argument('<dir>', 'a new folder for its settings and files')
    .action(move);
}
