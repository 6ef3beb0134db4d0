import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { flowText, staff } from '../engine/office.testing.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { initWorkspace } from '../store/workspace.ts';
import { copyOf, LATER, openDesk, workspaceIn } from './desk.testing.ts';
import { failing, interceptFiles, watch } from './faults.testing.ts';
import { flowsOf, JOBS } from './jobs.testing.ts';
import { filesBelow } from './walk.ts';

const SLOW = { timeout: 600_000 };
// A killed process loses nothing that it wrote, so the thousands of flushes need not wait for a disk.
const memory = existsSync('/dev/shm') && statfsSync('/dev/shm');
const folder = mkdtempSync(join(memory && memory.bavail * memory.bsize > 2 ** 30 ? '/dev/shm' : tmpdir(), 'liuzhuan-'));
const scenes = new Map(Object.keys(JOBS).map((job, index) => [job, join(folder, `scene ${index}`)]));

beforeAll(async () => {
  const people = staff(2).map((person, index) => ({ ...person, id: ['clerk', 'chief'][index] }));
  for (const [job, root] of scenes) {
    await initWorkspace(workspaceIn(root));
    const desk = await openDesk(root);
    await desk.engine.catalog.changeDirectory((data) => ({ ...data, people }), {});
    await desk.engine.catalog.publish(
      flowsOf(JOBS[job]).map(([key, body]) => flowText(key, body)),
      {},
    );
    await JOBS[job].prepare?.(desk);
    await desk.engine.close();
  }
  return interceptFiles();
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function expectSound({ engine, dir, told }) {
  await engine.idle();
  expect((await engine.queues.list({})).items).toEqual([]);
  expect((await verifyWorkspace(dir)).problems).toEqual([]);
  expect(['incoming', 'purging'].flatMap((name) => [...filesBelow(join(dir, 'Store', name))])).toEqual([]);
  for (const { instance, content } of told.filter((news) => news.content)) {
    const { log } = await engine.document(instance, { admin: true });
    expect(log.flatMap((entry) => entry.attachments?.added ?? []).map((file) => file.content)).toContain(content);
    expect(hash('sha256', await (await engine.contents.open(content)).bytes())).toBe(content);
  }
}

async function expectRecovery(job, root, told, label) {
  const desk = await openDesk(root, { ...JOBS[job], told, after: 2 * LATER });
  try {
    if (desk.engine) await expectSound(desk);
    await JOBS[job].check?.(desk);
  } catch (cause) {
    throw new Error(`${job}: no recovery from ${label}`, { cause });
  } finally {
    await desk.engine?.close();
  }
  rmSync(root, { recursive: true });
}

test.for([...scenes])('each file operation of %s fails in turn, and nothing is lost', SLOW, async ([job, scene]) => {
  const failed = new Set();
  for (let point = 0; ; point++) {
    const root = copyOf(scene, `failed ${point}`);
    const desk = await openDesk(root, JOBS[job]);
    const watcher = failing(point);
    const unwatch = watch(root, watcher, JOBS[job]);
    await JOBS[job].play(desk).finally(() => {
      unwatch();
      return desk.engine?.close();
    });
    await expectRecovery(job, root, desk.told, `a failure of ${watcher.failed}, operation ${point}`);
    if (!watcher.failed) break;
    failed.add(watcher.failed);
  }
  expect([...failed]).toEqual(expect.arrayContaining(['mkdir', 'open', 'sync', 'close', ...JOBS[job].writes]));
});

test('the process is killed before, during and after each, and nothing is lost', SLOW, async () => {
  const record = join(folder, 'killed.json');
  const script = join(import.meta.dirname, 'desk.testing.ts');
  const child = spawn(process.execPath, [script, JSON.stringify([...scenes]), record], { stdio: 'inherit' });
  expect(await once(child, 'exit')).toEqual(process.platform === 'win32' ? [1, null] : [null, 'SIGKILL']);
  const copies = JSON.parse(readFileSync(record, 'utf8'));
  for (const { job, root, instant, told } of copies)
    await expectRecovery(job, root, told, `a kill ${instant}, ${root}`);
  for (const [job, own] of Map.groupBy(copies, (copy) => copy.job)) {
    expect(
      own.map(({ instant }) => instant),
      job,
    ).toEqual(expect.arrayContaining(['after mkdir', ...JOBS[job].writes.map((name) => `after ${name}`)]));
  }
});
