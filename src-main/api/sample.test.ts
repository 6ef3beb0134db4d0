import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { closeReader, initWorkspace, openReader } from '../store/workspace.ts';
import { fillSample } from './sample.ts';

// Its deadlines and numbers depend on the day that it is made.
test.each([
  ['an ordinary morning', '2026-07-15T10:20:00+08:00'],
  ['the end of a week of holidays', '2026-10-07T23:00:00+08:00'],
  ['the turn of the year', '2027-01-06T09:05:00+08:00'],
])('the sample made at %s is whole, and lively', async (_, time) => {
  const dir = temporaryFolder();
  const now = Date.parse(time);
  await initWorkspace(dir, { sample: true });
  await fillSample(dir, now);

  expect((await verifyWorkspace(dir)).problems).toEqual([]);
  for (const zone of ['Temp', 'backup', 'Doc', 'OAMail', 'Mode']) {
    expect(globSync('**/*.{docx,xlsx}', { cwd: join(dir, zone) }), zone).not.toEqual([]);
  }

  const db = await openReader(dir);
  onTestFinished(() => closeReader(db));
  const all = (table) => db.selectFrom(table).selectAll().execute();
  const instances = await all('T_Instance');
  expect(await all('T_Queue')).toEqual([]);
  expect(new Set(instances.map(({ state }) => state))).toEqual(new Set(['draft', 'running', 'completed', 'voided']));
  expect(new Set(instances.map(({ flow }) => flow)).size).toBe(6);
  expect(instances.filter(({ updatedAt }) => updatedAt > now)).toEqual([]);
  expect(instances.map(({ documentNumber }) => documentNumber)).toContain('江通〔2026〕138号');
  expect((await all('T_WorkItem')).filter(({ person }) => person === 'wangfang').length).toBeGreaterThan(8);
});
