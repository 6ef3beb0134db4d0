import { existsSync, globSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { usePostgres } from '../store/testing/places.testing.ts';
import { zoneFolder, zoneSearch } from '../zones/browser.ts';
import { leftovers, unusedContents } from '../zones/unused.ts';
import { backUpWorkspace, restoreWorkspace } from './backup.ts';
import { openOffice, pass } from './office.testing.ts';
import { repairWorkspace } from './verify/repair.ts';

const postgres = usePostgres();

test('on a server, the files are browsed, backed up, and made to match the database again', async () => {
  const office = await openOffice({ settings: { database: await postgres.place() } });
  const { db, site } = office.engine;
  const instance = await office.begin({ attachments: [await office.attach('预算.txt', '12345')] });
  const unused = await office.attach('unused');
  await office.expectSound();
  const backup = temporaryFolder();
  expect(await backUpWorkspace(office.dir, backup)).toMatchObject({ database: false, contents: 2 });
  await office.apply(pass(instance));
  await office.apply({ actor: 'root', action: 'void', instance });
  await office.expectSound();

  const { files, size } = await zoneFolder(db, { zone: 'backup', path: [] });
  expect([files > 1, size]).toEqual([true, files * 5]);
  const words = [{ word: '预算', people: ['clerk'] }];
  expect((await zoneSearch(db, { zone: 'working', clearance: 0, words, limit: 5 })).entries).toMatchObject([
    { instance },
  ]);
  const before = Number.MAX_SAFE_INTEGER;
  expect(await leftovers(db, { before })).toMatchObject([{ instance, files: files + 1 }]);
  expect(await unusedContents(db, { site, before })).toEqual([{ content: unused.content, size: 6 }]);

  const restored = temporaryFolder();
  await restoreWorkspace(backup, restored);
  const audited = await db.selectFrom('T_Audit').select('action').where('action', 'like', 'workspace.%').execute();
  expect(audited.map(({ action }) => action).sort()).toEqual(['workspace.backup', 'workspace.restore']);
  expect(existsSync(join(restored, 'liuzhuan.db'))).toBe(false);
  expect(await repairWorkspace(restored)).toMatchObject({ restored: files - 1, problems: [] });
  expect(globSync('backup/**/预算.txt', { cwd: restored })).toHaveLength(files);

  renameSync(join(office.dir, 'Store'), join(office.dir, 'unmounted'));
  await expect(backUpWorkspace(office.dir, temporaryFolder())).rejects.toThrow(/Store/);
  renameSync(join(office.dir, 'unmounted'), join(office.dir, 'Store'));
});
