import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Engine } from './engine.ts';
import { openOffice, temporaryFolder } from './office.testing.ts';
import { verifyWorkspace } from './verify/verify.ts';

const KILLS = Number(process.env.LIUZHUAN_KILLS ?? 6);

async function loadThenKill(dir, round, journal) {
  const output = openSync(journal, 'a');
  const enough = statSync(journal).size + 30_000 + Math.random() * 200_000;
  const script = join(import.meta.dirname, 'load.testing.ts');
  const child = spawn(process.execPath, [script, dir, round], { stdio: ['ignore', 'inherit', 'inherit', output] });
  closeSync(output);
  onTestFinished(() => child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  await expect.poll(() => statSync(journal).size, { interval: 3, timeout: 50_000 }).toBeGreaterThan(enough);
  if (round === 0) await expect(Engine.open(dir)).rejects.toMatchObject({ code: 'locked' });
  child.kill('SIGKILL');
  expect(await exited).toEqual([null, 'SIGKILL']);
}

it('loses no answered command to SIGKILL under load, and applies none twice', { timeout: KILLS * 30_000 }, async () => {
  const office = await openOffice();
  const journal = join(temporaryFolder(), 'journal');
  await office.restart(async () => {
    for (let round = 0; round < KILLS; round++) await loadThenKill(office.dir, round, journal);
    expect((await verifyWorkspace(office.dir)).problems).toEqual([]);
  });
  await office.engine.idle();

  const lines = readFileSync(journal, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const answered = lines.filter(({ answer }) => answer);
  expect(new Set(answered.map(({ answer }) => answer.result))).toEqual(new Set(['applied', 'queued']));
  for (const { id, answer } of answered) {
    expect(await office.engine.lookUp('load', id)).toMatchObject(
      answer.result === 'queued' ? { result: 'applied' } : { answer },
    );
  }

  // A caller that heard nothing sends its command again. So, here, does every other.
  const commands = lines.flatMap(({ command }) => command ?? []);
  const repeats = await Promise.all(commands.map((command) => office.submit(command, { caller: 'load' })));
  expect(new Set(repeats.map(({ result }) => result))).toEqual(new Set(['applied']));
  const logged = office.sql("select entry ->> 'command' as id from T_Step").map(({ id }) => id);
  expect(logged.sort()).toEqual(commands.map(({ id }) => id).sort());
  await office.expectSound();
  expect(await office.queue()).toEqual([]);
});
