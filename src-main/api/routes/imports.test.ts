import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { encode } from 'iconv-lite';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { liuzhuan, newWorkspace } from '../../cli/cli.testing.ts';
import { writeFlow } from '../../core/flow/file.ts';
import { dumpAsDatabase } from '../../interchange/osworkflow/dump.testing.ts';
import { startCluster } from '../../store/testing/cluster.testing.ts';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { openOffice } from '../office.testing.ts';

const fixture = (...path) => join(import.meta.dirname, '../../interchange/fixtures', ...path);
const DUMP = Object.fromEntries(
  readdirSync(fixture('dump')).map((name) => [name.replace('.csv', ''), readFileSync(fixture('dump', name), 'utf8')]),
);
const filesOf = (dump) => Object.entries(dump).map(([table, text]) => new File([text], `${table}.csv`));
const counts = ({ tables }, fate) => tables.map((account) => account[fate]);
const ROWS = [5, 2, 5, 1, 2, 7, 4, 1, 1];

async function officeWithContract() {
  const office = await openOffice();
  const { window, host } = office;
  const { flows } = await window.imports.convert({
    file: new File([readFileSync(fixture('contract.xml'))], 'contract.xml'),
  });
  await host.engine.catalog.publish([{ name: 'contract', text: writeFlow(flows[0]) }], { actor: 'root' });
  const run = async (input) => (await Array.fromAsync(await window.imports.osworkflow(input))).at(-1).report;
  async function entry(id) {
    const { engine } = host;
    const rows = engine.db.selectFrom('T_Instance').select('id').where('businessKey', '=', `osworkflow:${id}`);
    const row = await rows.executeTakeFirst();
    return row && engine.document(row.id, { admin: true });
  }
  return { ...office, run, entry };
}

test('every row arrives once, and an instance halfway through a split runs to its end', async () => {
  const { run, entry, act, window, service, host } = await officeWithContract();
  const files = filesOf(DUMP);
  expect(counts(await run({ files, dryRun: true }), 'imported')).toEqual(ROWS);
  expect([await entry(1), host.engine.catalog.directory.person('lee')]).toEqual([undefined, undefined]);
  expect(counts(await run({ files }), 'imported')).toEqual(ROWS);
  expect(counts(await run({ files }), 'already')).toEqual(ROWS);

  const all = await Promise.all([1, 2, 3, 4, 5].map(entry));
  expect(all.map(({ state }) => state)).toEqual(['running', 'completed', 'suspended', 'voided', 'draft']);
  expect(JSON.stringify([all, await window.directory.get()])).not.toContain('hash-of');
  const [{ id: instance, log, ...view }, done] = all;
  expect(view).toMatchObject({
    starter: 'amy',
    startedAt: Date.parse('2024-03-01T09:00:00+08:00'),
    fields: { amount: 8200.5, step2Status: 'Queued', step3Status: 'Finished' },
    todo: [{ person: 'lee', status: 'step2_Queued' }],
    places: [{ due: Date.parse('2024-03-08T18:00:00+08:00') }],
  });
  expect(log[0].imported.steps.map(({ id, previous, disposal, caller }) => [id, previous, disposal, caller])).toEqual([
    ['11', [], 'action11', 'amy'],
    ['14', ['11'], 'action31', '007'],
    ['13', ['11'], undefined, undefined],
  ]);
  expect(log[0].imported.properties.map(({ value }) => value)).toEqual([
    8200.5,
    '江海建设, 第二分公司',
    true,
    '9007199254740993',
    '2024-03-30T16:00:00.000Z',
    'aced0005',
  ]);
  expect((await service.lists.done({ person: 'boss' })).items).toHaveLength(2);
  expect(done.fields.signedBy).toBe('boss');
  expect((await window.workspace.verify()).problems).toEqual([]);

  await act('lee', 'send', { instance, disposal: 'action21' });
  expect((await act('lee', 'send', { instance, disposal: 'action22' })).todo).toMatchObject([{ person: 'boss' }]);
  await act('boss', 'send', { instance, disposal: 'action42' });
  await act('amy', 'send', { instance, disposal: 'action11', fields: { amount: 1 } });
  expect((await act('boss', 'send', { instance, disposal: 'action41' })).state).toBe('completed');
  await window.commands.submit({ id: 'r', actor: 'root', action: 'resume', instance: all[2].id });
  expect((await service.lists.todo({ person: 'amy' })).items).toHaveLength(1);
  expect((await window.workspace.verify()).problems).toEqual([]);
});

test('a row that cannot arrive is counted with its cause, and a later run brings it', async () => {
  const { run, entry } = await officeWithContract();
  const files = filesOf({
    ...DUMP,
    OS_WFENTRY: `${DUMP.OS_WFENTRY}6,Old Name,1\n7,contract,1\n8,contract,1\n9,contract,1\n1,contract,4\n`,
    OS_CURRENTSTEP: `${DUMP.OS_CURRENTSTEP}${[
      '61,6,2,,,,,,Queued,',
      '62,6,3,,007,,,,Underway,',
      '71,7,1,,ghost,,,,Underway,',
      '81,8,1,,amy,,,,Underway,',
      '82,8,4,,boss,,,,Underway,',
      '91,9,77,,,,,,Queued,',
      '99,404,1,,,,,,Queued,',
    ].join('\n')}`,
  });
  const report = await run({ files });
  expect(report.skipped.map(({ table, line, message }) => `${table}:${line} ${message.en}`)).toEqual([
    'OS_WFENTRY:11 row 2 has the same key',
    'OS_CURRENTSTEP:10 it belongs to "404", which is not there',
    expect.stringMatching(/:7 entry 6: no flow "Old_Name"/),
    expect.stringMatching(/:8 entry 7: .*"ghost"/),
    expect.stringMatching(/:9 entry 8: .*No split lets these be open together/),
    expect.stringMatching(/:10 entry 9: it stands at step 77/),
  ]);
  for (const { rows, imported, already, skipped } of report.tables) expect(imported + already + skipped).toBe(rows);
  expect((await run({ files, flows: { 'Old Name': 'memo' } })).workflows[1]).toEqual({ name: 'Old Name', entries: 1 });
  expect((await run({ files, flows: { 'Old Name': 'contract' } })).tables[0]).toMatchObject({
    imported: 1,
    already: 5,
  });
  expect((await entry(6)).todo.map(({ person }) => person)).toEqual(['lee', '007']);
});

test('dumps read the same as Oracle and Excel save them, and an unreadable cell refuses them all', async () => {
  const { run, entry } = await officeWithContract();
  const broken = { ...DUMP, OS_HISTORYSTEP: DUMP.OS_HISTORYSTEP.replace('2023-11-20 09:00:00', '01/02/2023') };
  await expect(run({ files: filesOf(broken) })).rejects.toThrow(/OS_HISTORYSTEP.csv:4: START_DATE is "01\/02\/2023"/);
  await expect(run({ files: filesOf(DUMP).slice(1) })).rejects.toThrow(/no file is named after OS_CURRENTSTEP;/);
  expect(await entry(1)).toBeUndefined();

  const files = Object.entries(DUMP).map(([table, text]) => {
    const [header, ...rows] = parse(text);
    const lines = [header.map((name) => name.toLowerCase()), ...rows].map((cells) =>
      cells
        .toReversed()
        .map((cell) => `"${cell || '(null)'}"`)
        .join(';'),
    );
    return new File(
      [encode(['导出', '', ...lines, '', '9 rows selected.'].join('\r\n'), 'gbk')],
      `${table.toLowerCase()}_data.csv`,
    );
  });
  expect(counts(await run({ files }), 'imported')).toEqual(ROWS);
  expect((await entry(1)).log[0].imported.properties[1].value).toBe('江海建设, 第二分公司');
});

test('the tables are read from PostgreSQL, with times in the zone that is given', async () => {
  const [cluster, { run, entry }] = await Promise.all([startCluster(), officeWithContract()]);
  onTestFinished(cluster.remove);
  const client = new pg.Client(cluster.url);
  await client.connect();
  const typeOf = (column) =>
    [
      [/DATE/, 'timestamp'],
      [/^DATA/, 'bytea'],
      [/FLOAT/, 'float8'],
      [/ID$|STATE|TYPE|NUMBER/, 'bigint'],
    ].find(([pattern]) => pattern.test(column))?.[1] ?? 'varchar(255)';
  for (const [table, text] of Object.entries(DUMP)) {
    const [header, ...rows] = parse(text);
    await client.query(`create table ${table} (${header.map((column) => `${column} ${typeOf(column)}`)})`);
    const insert = `insert into ${table} values (${header.map((_, index) => `$${index + 1}`)})`;
    for (const row of rows)
      await client.query(
        insert,
        row.map((cell) => cell || null),
      );
  }
  await client.end();

  await expect(run({ database: cluster.url.replace(/:[^:]*@/, ':wrong@') })).rejects.toThrow(
    /cannot be read.*password/,
  );
  expect(counts(await run({ database: cluster.url, timeZone: 'UTC' }), 'imported')).toEqual(ROWS);
  const { startedAt, log } = await entry(1);
  expect([startedAt, log[0].imported.properties[3].value]).toEqual([
    Date.parse('2024-03-01T09:00:00Z'),
    '9007199254740993',
  ]);
});

test('the command line converts a file, and imports from a SQLite database', async () => {
  const [folder, { run }] = [temporaryFolder(), await newWorkspace()];
  writeFileSync(join(folder, 'old.db'), dumpAsDatabase());

  const converting = ['contract.xml', 'loan.bpmn', 'dump/OS_USER.csv'].map((name) =>
    liuzhuan('convert', fixture(name), '--out', folder),
  );
  expect((await Promise.all(converting)).map(({ status }) => status)).toEqual([0, 1, 2]);
  expect(JSON.parse(readFileSync(join(folder, 'loan.report.json'))).flows[0].file).toBe(
    join(folder, 'borrow.flow.yaml'),
  );
  expect(await run('osworkflow', 'import', fixture('dump'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('no flow "contract"'),
  });
  expect(await run('publish', join(folder, 'contract.flow.yaml'))).toMatchObject({ status: 0 });
  const { status, stdout } = await run('osworkflow', 'import', join(folder, 'old.db'), '--json');
  expect([status, counts(JSON.parse(stdout), 'imported')]).toEqual([0, [...ROWS.slice(0, 6), 0, 0, 0]]);
  expect((await run('verify')).status).toBe(0);
});

test('an import that is stopped says so, and the next run brings the rest', async () => {
  const { window, run } = await officeWithContract();
  const stop = new AbortController();
  const events = await window.imports.osworkflow({ files: filesOf(DUMP) }, { signal: stop.signal });
  expect((await events.next()).value).toEqual({ done: 0, total: 5 });
  stop.abort();
  await expect(events.next()).rejects.toThrow('the import was stopped');
  expect((await run({ files: filesOf(DUMP) })).tables[0]).toMatchObject({ imported: 5, already: 0 });
});
