import {
  chmodSync,
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { contentPath } from '../zones/layout.ts';
import { addStandardTemplates } from '../zones/templates.ts';
import { backUpWorkspace, restoreWorkspace } from './backup.ts';
import { Engine } from './engine.ts';
import { openOffice } from './office.testing.ts';
import { repairWorkspace } from './verify/repair.ts';
import { verifyWorkspace } from './verify/verify.ts';

const POOL = { flow: 'committee', disposal: 'toPool' };

test('a backup taken under load restores to a workspace that verifies clean', async () => {
  const office = await openOffice({ settings: { zones: { root: temporaryFolder() } } });
  await addStandardTemplates(office.engine.site);
  mkdirSync(join(office.dir, 'extensions'));
  writeFileSync(join(office.dir, 'extensions/a.mjs'), 'module');
  const answered = [];
  let loaded = true;
  async function client(number) {
    for (let round = 0; loaded; round++) {
      const file = await office.attach('正文.txt', `${number} ${round}`);
      const instance = await office.begin({ ...POOL, attachments: [file] });
      answered.push({ instance, content: file.content });
      if (round % 3) await office.apply({ actor: 'finHead', action: 'send', instance, disposal: 'handled' });
    }
  }
  const load = Promise.all([0, 1, 2, 3].map(client));
  await expect.poll(() => answered.length, { timeout: 30_000 }).toBeGreaterThan(30);
  const before = [...answered];
  const [backup, restored] = [temporaryFolder(), temporaryFolder()];
  const copy = await backUpWorkspace(office.dir, backup).finally(() => {
    loaded = false;
  });
  expect([answered.length > before.length, copy.damaged]).toEqual([true, []]);
  await load;

  await expect(Engine.open(backup)).rejects.toMatchObject({ code: 'not-a-workspace' });
  await restoreWorkspace(backup, restored);
  expect((await verifyWorkspace(restored)).problems).toEqual([]);
  const engine = await Engine.open(restored);
  onTestFinished(() => engine.close());
  await engine.idle();
  expect([(await verifyWorkspace(restored)).problems, (await engine.queues.list({})).items]).toEqual([[], []]);
  for (const { instance, content } of before) {
    expect((await engine.document(instance, { admin: true })).attachments).toMatchObject([{ content }]);
  }
  expect(engine.fingerprint).not.toBe(office.engine.fingerprint);
  expect(readFileSync(join(restored, 'extensions/a.mjs'), 'utf8')).toBe('module');
  expect(readdirSync(join(restored, 'Mode'))).toHaveLength(2);
  const [working] = globSync('Temp/**/正文.txt', { cwd: restored });
  expect(statSync(join(restored, working)).nlink).toBeGreaterThan(1);
});

test('a backup names damaged content, and neither it nor a restore writes over anything', async () => {
  const office = await openOffice();
  const file = await office.attach('a.txt');
  await office.begin({ attachments: [file] });
  await office.engine.idle();
  const stored = contentPath(office.engine.site, file.content);
  chmodSync(stored, 0o644);
  writeFileSync(stored, 'forged');
  const backup = temporaryFolder();
  expect((await backUpWorkspace(office.dir, backup)).damaged).toEqual([stored]);

  const inside = join(office.dir, 'Temp/copy');
  const link = join(temporaryFolder(), 'link');
  symlinkSync(office.dir, link, 'junction');
  await expect(backUpWorkspace(link, inside)).rejects.toMatchObject({ code: 'not-empty' });
  for (const target of [backup, inside, join(link, 'Temp/copy'), stored]) {
    await expect(backUpWorkspace(office.dir, target)).rejects.toMatchObject({ code: 'not-empty' });
  }
  await expect(restoreWorkspace(backup, office.dir)).rejects.toMatchObject({ code: 'not-empty' });
  await expect(restoreWorkspace(office.dir, temporaryFolder())).rejects.toMatchObject({ code: 'not-a-backup' });
  expect([existsSync(inside), existsSync(join(backup, 'backup.json'))]).toEqual([false, true]);
});

test("a backup keeps a zone's sound copy of damaged content, and a restore names what the backup has lost", async () => {
  const office = await openOffice();
  const [forged, lost] = [await office.attach('forged'), await office.attach('lost')];
  await office.begin({ attachments: [forged, lost] });
  await office.engine.idle();
  const { settings } = office.engine.site;
  rmSync(contentPath(office.engine.site, forged.content));
  writeFileSync(contentPath(office.engine.site, forged.content), 'other bytes');
  const [backup, restored] = [temporaryFolder(), temporaryFolder()];
  await backUpWorkspace(office.dir, backup);

  const inBackup = ({ content }) => contentPath({ dir: backup, settings }, content);
  rmSync(inBackup(lost));
  expect((await restoreWorkspace(backup, restored)).damaged).toEqual([forged, lost].map(inBackup).sort());
  expect(await repairWorkspace(restored)).toMatchObject({ restored: 2, problems: [] });
});

test('a backup stands when the audit list cannot be written', async () => {
  const office = await openOffice();
  office.sql("create trigger refuse before insert on T_Audit begin select raise(abort, 'disk I/O error'); end");
  const backup = temporaryFolder();
  expect(await backUpWorkspace(office.dir, backup)).toMatchObject({ unaudited: 'disk I/O error' });
  expect(existsSync(join(backup, 'backup.json'))).toBe(true);
});
