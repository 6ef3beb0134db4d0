import { sql } from 'kysely';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bulkDelete, bulkInsert, bulkUpdate } from './bulk.ts';
import { readTally, tableNames } from './migrations/migrate.ts';
import { instances } from './reads/instances.ts';
import { selfTest } from './self-test.ts';
import { temporaryFolder } from './testing/folders.testing.ts';
import { emptyPlace, usePostgres } from './testing/places.testing.ts';
import { initWorkspace, openWorkspace } from './workspace.ts';

const postgres = usePostgres();
const { LIUZHUAN_TEST_SQLSERVER } = process.env;

async function sqlServerPlace() {
  const { url, remove } = await emptyPlace(LIUZHUAN_TEST_SQLSERVER);
  onTestFinished(remove);
  return url;
}

const DATABASES = {
  SQLite: () => undefined,
  PostgreSQL: () => postgres.place(),
  ...(LIUZHUAN_TEST_SQLSERVER && { 'SQL Server': sqlServerPlace }),
};

const instance = (id, more = {}) => ({
  ...{ id, flow: 'memo', version: 1, state: 'running', title: id, urgency: 'normal', secrecy: 0, starter: 'clerk' },
  ...{ startedAt: 1, updatedAt: 1, revision: 1, body: '{}', businessKey: null, ...more },
});

describe.each(Object.keys(DATABASES))('the store on %s', (name) => {
  async function open() {
    const dir = temporaryFolder();
    await initWorkspace(dir, { database: await DATABASES[name]() });
    const workspace = await openWorkspace(dir);
    onTestFinished(workspace.close);
    return { ...workspace, session: { db: workspace.writer, dialect: workspace.dialect } };
  }

  it('passes its self-test beside a workspace, and leaves no table', async () => {
    const workspace = await open();
    const before = await tableNames(workspace.session);
    expect(await selfTest(workspace)).toEqual({
      database: name,
      holdsWorkspace: true,
      checks: ['tables', 'text', 'keys', 'bulk', 'transactions', 'json', 'cleanUp'].map((name) => ({ name })),
    });
    expect(await tableNames(workspace.session)).toEqual(before);
  });

  it('fails the self-test, by name, where the database does not do as it should', async () => {
    const workspace = await open();
    const careless = {
      ...workspace.dialect,
      deleteRows: (...given) => sql`${workspace.dialect.deleteRows(...given)} and 1 = 0`,
    };
    const { checks } = await selfTest({ ...workspace, dialect: careless });
    expect(checks.slice(-2)).toEqual([
      { name: 'bulk', failure: expect.stringMatching(/one row/) },
      { name: 'cleanUp' },
    ]);
  });

  it('writes, changes and deletes more rows than one statement holds, with nulls and compound keys', async () => {
    const { session, reader } = await open();
    const keys = Array.from({ length: 3_000 }, (_, index) => [`i${index % 7}`, `人${index}`]);
    const columns = ['instance', 'person', 'standing', 'lastSend', 'at', 'endedAt'];
    await bulkInsert('T_Participant', columns)(
      session,
      keys.map((key) => [...key, 1, 0, 2 ** 52, 5]),
    );
    await bulkUpdate(
      'T_Participant',
      ['endedAt'],
      ['instance', 'person'],
    )(
      session,
      keys.map((key) => [null, ...key]),
    );
    await bulkDelete('T_Participant', ['instance', 'person'])(session, keys.slice(2));
    const people = keys.map(([, person]) => person);
    const left = reader.selectFrom('T_Participant').select(['person', 'at', 'endedAt']).orderBy('person');
    expect(await left.where('person', 'in', people).where('instance', 'not in', []).execute()).toEqual([
      { person: '人0', at: 2 ** 52, endedAt: null },
      { person: '人1', at: 2 ** 52, endedAt: null },
    ]);
    expect(await left.where('person', 'in', []).execute()).toEqual([]);
  });

  it('keeps any text that is written in bulk, and undoes a transaction at its first failure', async () => {
    const { writer, reader, dialect } = await open();
    const insert = bulkInsert('T_Record', ['key', 'revision', 'body']);
    const bodies = ['', 'NULL', '{"a":"\\"\\\\"}', "𠮷\0'\n"];
    const attempt = (...keys) =>
      writer.transaction().execute(async (db) => {
        for (const [index, key] of keys.entries()) await insert({ db, dialect }, [[key, index, bodies[index % 4]]]);
      });
    await expect(attempt('a', 'b', 'a', 'c')).rejects.toThrow(/unique|duplicate/i);
    await expect(attempt('a', 'a', ...Array.from({ length: 99 }, (_, n) => `n${n}`))).rejects.toThrow(
      /unique|duplicate/i,
    );
    await attempt('a', 'b', 'c', 'd');
    const rows = await reader
      .selectFrom('T_Record')
      .select('body')
      .where('key', 'in', [...'abcd'])
      .orderBy('key')
      .execute();
    expect(rows.map(({ body }) => body)).toEqual(bodies);
  });

  it('keeps a business key to one unvoided instance of a flow', async () => {
    const { writer } = await open();
    const insert = (...rows) => writer.insertInto('T_Instance').values(rows).execute();
    await insert(
      instance('a'),
      instance('b'),
      instance('c', { businessKey: 'k' }),
      instance('d', { businessKey: 'K' }),
    );
    await insert(instance('e', { businessKey: 'k', state: 'voided' }), instance('f', { businessKey: 'k', flow: 'x' }));
    await expect(insert(instance('g', { businessKey: 'k' }))).rejects.toThrow(/unique/i);
  });

  it("searches without regard to case, takes a user's wildcards as text, and pages", async () => {
    const { writer, reader } = await open();
    const titles = ['Budget 100%', 'budget 1000', 'BUDGET [a]', '预算_一', '预算表一'];
    await writer
      .insertInto('T_Instance')
      .values(titles.map((title, index) => instance(`${index}`, { title })))
      .execute();
    const page = (search, after = undefined) => instances(reader, { clearance: 0, search, limit: 2, after });
    const found = async (...query) => (await page(...query)).items.map(({ title }) => title);
    expect(await found('budget')).toEqual(['BUDGET [a]', 'budget 1000']);
    expect(await found('budget', (await page('budget')).last)).toEqual(['Budget 100%']);
    expect([await found('100%'), await found('[a]'), await found('算_')].flat()).toEqual([
      titles[0],
      titles[2],
      titles[3],
    ]);
  });

  it('refuses to change the log, or to write through a view', async () => {
    const { writer, reader } = await open();
    await writer.insertInto('T_Step').values({ instance: 'a', step: 1, entry: '{}', record: '{}' }).execute();
    await writer.insertInto('T_Instance').values(instance('a')).execute();
    await expect(writer.deleteFrom('T_Step').execute()).rejects.toThrow(/only ever appended to/);
    await expect(writer.updateTable('T_Step').set({ step: 2 }).execute()).rejects.toThrow(/only ever appended to/);
    await expect(writer.updateTable('V_Instance').set({ title: 'x' }).execute()).rejects.toThrow(/view/);
    await expect(writer.deleteFrom('V_Done').execute()).rejects.toThrow(/view/);
    expect(await reader.selectFrom('V_Instance').select('title').execute()).toEqual([{ title: 'a' }]);
  });

  it("shows a reader's transaction one moment", async () => {
    const { writer, reader } = await open();
    const seen = await reader.transaction().execute(async (db) => {
      const before = await readTally(db, 'applied');
      await writer.updateTable('T_Tally').set({ value: 7 }).where('name', '=', 'applied').execute();
      return [before, await readTally(db, 'applied')];
    });
    expect([...seen, await readTally(reader, 'applied')]).toEqual([0, 0, 7]);
  });
});
