import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openOffice, pass } from '../../engine/office.testing.ts';
import { verifyWorkspace } from '../../engine/verify/verify.ts';
import { readSettings, writeSettings } from '../settings.ts';
import { temporaryFolder } from '../testing/folders.testing.ts';
import { usePostgres } from '../testing/places.testing.ts';
import { databaseFile, inspectWorkspace, openWorkspace } from '../workspace.ts';
import { laterMigration } from './later.testing.ts';
import { MIGRATIONS, tableNames } from './migrate.ts';

const postgres = usePostgres();
const VERSION = MIGRATIONS.length;
const BACKUP = `liuzhuan.db.v${VERSION}.bak`;

/** The product, for as long as `work` takes, is a later version that has these migrations too. */
async function asLaterVersion(migrations, work) {
  MIGRATIONS.push(...migrations);
  return work().finally(() => MIGRATIONS.splice(VERSION));
}

const openAndClose = async (dir) => (await openWorkspace(dir)).close();
const copiesIn = (dir) => readdirSync(dir).filter((name) => name.startsWith('liuzhuan.db.v'));

/** Every row of every table, but the turn, which an upgrade takes. */
const contentsOf = (dir) =>
  inspectWorkspace(dir, async (db, version, dialect) => {
    const tables = {};
    for (const table of await tableNames({ db, dialect })) {
      const rows = await db.selectFrom(table).selectAll().execute();
      tables[table] = new Set(rows.filter(({ name }) => name !== 'turn'));
    }
    return { version, tables };
  });

async function restored(dir) {
  const copy = join(temporaryFolder(), 'restored');
  cpSync(dir, copy, { recursive: true });
  renameSync(join(copy, BACKUP), databaseFile(copy));
  await writeSettings(copy, { ...(await readSettings(dir)), database: undefined });
  return copy;
}

describe.each([
  ['SQLite', async () => undefined],
  ['PostgreSQL', () => postgres.place()],
])('an upgrade on %s', (_, place) => {
  async function usedWorkspace() {
    const office = await openOffice({ settings: { database: await place() } });
    const instance = await office.begin({ attachments: [await office.attach('正文.txt')], opinion: 'NUL \0 𠮷' });
    await office.apply(pass(instance));
    await office.engine.idle();
    await office.engine.close();
    return { dir: office.dir, before: await contentsOf(office.dir) };
  }

  async function expectUpgrade(dir, before, open = openAndClose) {
    const after = await asLaterVersion([laterMigration], () => open(dir).then(() => contentsOf(dir)));
    expect(after).toMatchObject({ version: VERSION + 1, tables: { T_Later: new Set(), T_Command: new Set() } });
    expect(after.tables.T_Step).toEqual(before.tables.T_Step);
    expect(copiesIn(dir)).toEqual([BACKUP]);
    expect(await contentsOf(await restored(dir))).toEqual(before);
  }

  it('changes nothing if it fails half-way or is killed, and then runs whole, leaving a backup that works', async () => {
    const { dir, before } = await usedWorkspace();
    const failing = (db) => db.selectFrom('T_Missing').selectAll().execute();
    await expect(asLaterVersion([laterMigration, failing], () => openAndClose(dir))).rejects.toMatchObject({
      code: 'migration-failed',
      message: expect.stringContaining('T_Missing'),
    });
    expect(await contentsOf(dir)).toEqual(before);

    const child = spawn(process.execPath, [join(import.meta.dirname, 'dying.testing.ts'), dir], {
      env: { ...process.env, LIUZHUAN_DATABASE_PASSWORD: postgres.password },
      stdio: 'inherit',
    });
    onTestFinished(() => child.kill('SIGKILL'));
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    expect(await contentsOf(dir)).toEqual(before);

    writeFileSync(join(dir, `liuzhuan.db.v${VERSION}.partial`), 'what a kill in the middle of the backup leaves');
    await expectUpgrade(dir, before);
    expect(await verifyWorkspace(await restored(dir))).toEqual({ instances: 1, problems: [] });
  });

  it('does not begin unless its backup is whole', async () => {
    const { dir, before } = await usedWorkspace();
    mkdirSync(join(dir, BACKUP));
    await expect(asLaterVersion([laterMigration], () => openAndClose(dir))).rejects.toMatchObject({
      code: 'migration-failed',
      message: expect.stringContaining(`${BACKUP} cannot be written`),
    });
    rmdirSync(join(dir, BACKUP));
    expect([copiesIn(dir), await contentsOf(dir)]).toEqual([[], before]);
  });

  it('runs once when two engines start together', async () => {
    const { dir, before } = await usedWorkspace();
    const open = () => openAndClose(dir).catch((error) => expect(error.code).toBe('locked'));
    await expectUpgrade(dir, before, () => Promise.all([open(), open()]));
  });
});

it('an engine of the old version stops writing to a server that a newer one has upgraded', async () => {
  const office = await openOffice({ settings: { database: await postgres.place() } });
  const instance = await office.begin();
  await office.engine.idle();
  const todo = office.todo(instance);
  office.sql("update T_Tally set value = value + 1 where name in ('schema', 'turn')");
  expect(await office.submit(pass(instance))).toEqual({ result: 'spooled' });
  await expect(office.engine.audit({ by: {}, action: 'test' })).rejects.toThrow('must be upgraded');
  expect(office.todo(instance)).toEqual(todo);
});
