import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, globSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ManualClock } from '../engine/clock.ts';
import { Engine } from '../engine/engine.ts';
import { flowText, MINUTE, openOffice, temporaryFolder } from '../engine/office.testing.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { BEGINNING, playStory } from './faults.testing.ts';

const BRIEF = flowText(
  'brief',
  `statuses:
  - { key: draft, kind: start }
  - { key: done, kind: end, distribute: { copy: { people: [chief] } } }
disposals: [{ key: issue, from: draft, to: done }]`,
);

async function prepare() {
  const office = await openOffice({ flows: [BRIEF] });
  await office.engine.close();
  const folder = temporaryFolder();
  const fresh = (name) => {
    cpSync(office.dir, join(folder, name), { recursive: true });
    return join(folder, name);
  };
  const operations = [];
  const note = (name, operate) => operations.push(name) && operate();
  await playStory(fresh('whole'), note, () => {});
  expect([...new Set(operations)].sort()).toEqual('chmod link mkdir open rename rm rmdir writeFile'.split(' '));
  return { folder, fresh, operations };
}

async function expectRecovery(dir, answers, label) {
  const engine = await Engine.open(dir, { clock: new ManualClock(BEGINNING + 6 * MINUTE) });
  try {
    await engine.idle();
    expect((await engine.queues.list({})).items, label).toEqual([]);
    for (const { instance, text } of answers) {
      const { log } = await engine.document(instance, { admin: true });
      const named = log.flatMap((entry) => entry.attachments?.added ?? []).map(({ content }) => content);
      expect(named, label).toContain(hash('sha256', text));
      expect(await (await engine.contents.open(hash('sha256', text))).text(), label).toBe(text);
    }
  } finally {
    await engine.close();
  }
  expect((await verifyWorkspace(dir)).problems, label).toEqual([]);
  expect(globSync('Store/incoming/*', { cwd: dir }), label).toEqual([]);
  rmSync(dir, { recursive: true });
}

test('each file operation fails in turn, and nothing is lost', { timeout: 300_000 }, async () => {
  const { fresh, operations } = await prepare();
  for (const [point, name] of operations.entries()) {
    const [dir, answers] = [fresh(`${point}`), []];
    let seen = 0;
    const full = Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    const around = (_name, operate) => (seen++ === point ? Promise.reject(full) : operate());
    await playStory(dir, around, (answer) => answers.push(answer));
    expect([seen > point, answers.length]).toEqual([true, 2]);
    await expectRecovery(dir, answers, `${name} ${point} failed`);
  }
});

test('the process is killed before and after each, and nothing is lost', { timeout: 600_000 }, async () => {
  const { folder, fresh, operations } = await prepare();
  // A flush changes nothing that a killed process leaves behind.
  const points = operations.flatMap((name, point) => (name === 'open' ? [] : [point]));
  const env = { ...process.env, NODE_COMPILE_CACHE: join(folder, 'cache') };
  const script = join(import.meta.dirname, 'faults.testing.ts');
  const play = (...args) => spawn(process.execPath, [script, ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  // Only a process that lives to the end fills the cache, which halves the time that the others take to start.
  expect(await once(play(fresh('spared'), '-1'), 'exit')).toEqual([0, null]);

  const killAtEach = async (when) => {
    for (const point of points) {
      const dir = fresh(`${when} ${point}`);
      const child = play(dir, `${point}`, when);
      const [printed, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
      expect(code).toBe(process.platform === 'win32' ? 1 : null);
      const answers = (printed.match(/.+/g) ?? []).map((line) => JSON.parse(line));
      await expectRecovery(dir, answers, `killed ${when} ${operations[point]} ${point}`);
    }
  };
  await Promise.all(['before', 'after'].map(killAtEach));
});
