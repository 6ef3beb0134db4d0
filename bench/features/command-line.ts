import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { built } from '../../e2e/support/app.ts';
import type { Client } from '../../src-main/api/router.ts';
import { bpmn, descriptor, dump, flowFile, staffList } from './inputs.ts';
import type { Trial } from './trial.ts';

const wordsOf = ({ workspace }: Trial, words: string[]) => [
  built('cli.js'),
  '--workspace',
  workspace,
  '--json',
  ...words,
];

/** Throws if the command has anything to report. */
async function liuzhuan(trial: Trial, ...words: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, wordsOf(trial, words), { maxBuffer: 2 ** 26 });
  return JSON.parse(stdout);
}

/** `liuzhuan serve`, and a client of it with an admin's token. */
export async function serve(trial: Trial) {
  const { token } = await liuzhuan(trial, 'token', 'create', '--role', 'admin', '--name', 'bench');
  const server = spawn(process.execPath, wordsOf(trial, ['serve', '--port', '0']), {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const { url } = JSON.parse((await once(server.stdout, 'data')).join(''));
  const client: Client = createORPCClient(
    new RPCLink({ url: `${url}/rpc`, headers: { authorization: `Bearer ${token}` } }),
  );
  return {
    client,
    async [Symbol.asyncDispose]() {
      server.kill();
      await exited;
    },
  };
}

export async function savedDump(trial: Trial): Promise<{ folder: string; paths: string[] }> {
  const { entries } = trial.sizes;
  const folder = await mkdtemp(join(trial.folder, 'dump-'));
  const paths = dump(entries, trial.next() * entries).map((file) => trial.saved(file, folder));
  return { folder, paths: await Promise.all(paths) };
}

export async function onCommandLine(trial: Trial): Promise<void> {
  const { sizes, folder } = trial;
  const time = trial.timer('command line');
  const run = (feature: Parameters<typeof time>[0], ...words: string[]) =>
    time(feature, () => liuzhuan(trial, ...words));
  await run('Verify', 'verify');
  await run('Backup', 'backup', join(folder, 'backup'));
  await run('Proof, with the directory growing too', 'publish', await trial.saved(flowFile('typed', sizes.statuses)));
  for (const format of ['csv', 'xlsx'] as const) {
    const path = await trial.saved(await staffList(sizes.people, format, trial.next()));
    await run(format === 'csv' ? 'Import, staff CSV' : 'Import, staff XLSX', 'people', 'import', path);
  }
  await run('Import, OSWorkflow', 'convert', await trial.saved(descriptor(sizes.steps)), '--out', folder);
  await run('Import, BPMN', 'convert', await trial.saved(bpmn(sizes.steps)), '--out', folder);
}

export async function dataOnCommandLine(trial: Trial): Promise<void> {
  const { folder } = await savedDump(trial);
  await trial.timer('command line')('Import, OSWorkflow data', () => liuzhuan(trial, 'osworkflow', 'import', folder));
}
