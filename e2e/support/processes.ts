import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';

/** Starts a program and gathers what it prints. `ended` waits for every process that inherited its output too. */
export function start(program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));

  async function signInLink() {
    const link = () => `${output.stdout}${output.stderr}`.match(/(http:\S+secret=\S+)\s/)?.[1];
    await expect.poll(link, { timeout: 90_000, message: 'a sign-in link is printed' }).toBeDefined();
    return link()!;
  }
  return { child, output, ended, signInLink };
}

/** Runs a program that must end with status 0, and gives its stdout. */
export async function succeed(program: string, args: string[], options: SpawnOptions = {}) {
  const { code, stdout, stderr } = await start(program, args, options).ended;
  expect(code, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}
