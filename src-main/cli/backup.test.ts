import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { liuzhuan, newWorkspace } from './cli.testing.ts';

test('a workspace is backed up while it is served, restored elsewhere, and repaired', async () => {
  const { dir, run, serve } = await newWorkspace();
  await serve();
  const [backup, restored] = [temporaryFolder(), temporaryFolder()];
  expect(await run('backup', backup)).toMatchObject({ status: 0, stdout: expect.stringContaining('the database') });
  expect(await run('backup', backup)).toMatchObject({ status: 2, stderr: expect.stringContaining('new or empty') });
  expect(await liuzhuan('restore', backup, restored)).toMatchObject({ status: 0 });

  writeFileSync(join(restored, 'Doc/stray.txt'), 'stray');
  const verify = (...more) => liuzhuan('verify', '--workspace', restored, ...more);
  expect(await verify()).toMatchObject({ status: 1, stdout: expect.stringContaining('stray.txt') });
  expect(await verify('--repair')).toMatchObject({ status: 0, stdout: expect.stringContaining('1 set aside') });

  const audited = (folder) => {
    const database = new Database(join(folder, 'liuzhuan.db'));
    const rows = database
      .prepare("select action, subject from T_Audit where credential = 'command-line' order by id")
      .all();
    database.close();
    return rows.filter(({ action }) => /^(workspace|files)\./.test(action));
  };
  expect(audited(dir)).toEqual([{ action: 'workspace.backup', subject: backup }]);
  expect(audited(restored)).toEqual([
    { action: 'workspace.restore', subject: backup },
    { action: 'files.repair', subject: null },
  ]);
});

test('a module that is a symbolic link is backed up as the file that the engine would run', async () => {
  const { dir, run } = await newWorkspace();
  const [source, backup] = [join(temporaryFolder(), 'budget.mjs'), temporaryFolder()];
  writeFileSync(source, 'module');
  mkdirSync(join(dir, 'extensions'));
  symlinkSync(source, join(dir, 'extensions/budget.mjs'));
  expect((await run('backup', backup)).status).toBe(0);
  rmSync(source);
  expect(readFileSync(join(backup, 'extensions/budget.mjs'), 'utf8')).toBe('module');
});
