import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../store/testing/folders.testing.ts';

function start(args, env = {}) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'main.ts'), ...args], {
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  return { child, output, ended };
}

export const liuzhuan = (...args) => start(args).ended;

/** Resolves once it is serving. */
export async function serve(dir, env = {}) {
  const { child, output, ended } = start(['serve', '--port', '0'], { LIUZHUAN_WORKSPACE: dir, ...env });
  const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  failed.catch(() => {});
  while (!/secret=\S+\n/.test(output.stdout)) await Promise.race([once(child.stdout, 'data'), failed]);
  const [url, link] = output.stdout.match(/http:\S+/g);
  return { child, output, ended, url, link };
}

export async function newWorkspace() {
  const dir = join(temporaryFolder(), '工作区 one');
  await liuzhuan('init', dir);
  return { dir, serve: () => serve(dir), run: (...args) => liuzhuan(...args, '--workspace', dir) };
}
