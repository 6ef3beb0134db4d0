import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { Log } from './log.ts';

test('the log rotates, and keeps five older files', async () => {
  const dir = temporaryFolder();
  for (let round = 0; round < 8; round++) {
    const log = new Log(dir, undefined, '1K');
    log.note('x'.repeat(1_100), { round });
    await log.close();
  }
  const older = [1, 2, 3, 4, 5].map((number) => `engine.log.${number}`);
  expect(await readdir(join(dir, 'logs'))).toEqual(['engine.log', ...older]);
  expect(JSON.parse(await readFile(join(dir, 'logs/engine.log.1'), 'utf8'))).toMatchObject({ round: 7 });
});

test("a fault is written once, without a path, an address or an extension's own words", async () => {
  const dir = temporaryFolder();
  const log = new Log(dir);
  for (const name of ['甲', '乙']) log.fault(await readFile(join(dir, `机密${name}.docx`)).catch((error) => error));
  log.fault(new Error('postgres://oa:机密@db/oa is away'));
  log.fault(new Error('The extension "budget" threw: no account 机密\n    at 机密'));
  await log.close();
  const text = await readFile(join(dir, 'logs/engine.log'), 'utf8');
  expect(text).not.toContain('机密');
  expect(
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toEqual(["ENOENT: no such file or directory, open '…'", '… is away', 'The extension "budget" failed']);
});

test('a log that cannot be written stops nothing', async () => {
  const dir = temporaryFolder();
  await writeFile(join(dir, 'logs'), '');
  const log = new Log(dir);
  log.note('opened');
  await nextTurn();
  await expect(log.close()).resolves.toBeUndefined();
  expect(() => log.note('late')).not.toThrow();
});

test('the log is written again once it can be', async () => {
  const dir = temporaryFolder();
  const complaint = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => complaint.mockRestore());
  await writeFile(join(dir, 'logs'), '');
  const log = new Log(dir);
  await vi.waitUntil(() => complaint.mock.calls.length > 0, { timeout: 50_000 });
  await rm(join(dir, 'logs'));
  log.note('mended');
  await log.close();
  expect(JSON.parse(await readFile(join(dir, 'logs/engine.log'), 'utf8'))).toMatchObject({ msg: 'mended' });
});
