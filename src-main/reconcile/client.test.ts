import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { failureOf } from '../api/office.testing.ts';
import { liuzhuan } from '../cli/cli.testing.ts';
import { usePostgres } from '../store/testing/places.testing.ts';
import { BusinessClient } from './client.ts';
import { readLogs } from './log-reader.ts';
import { openTaxOffice } from './tax-office.testing.ts';

const postgres = usePostgres();
const filing = (number, rest = {}) => ({
  ...{ id: `file/${number}`, actor: 'counter', action: 'start', flow: 'tax', disposal: 'submit', title: '申报' },
  ...{ businessKey: number, fields: { amount: '12.50' }, business: { matter: 'TAX01', event: 7 }, ...rest },
});
const keyOf = (businessKey) => ({ matter: 'TAX01', businessKey });

async function open(place) {
  const office = await openTaxOffice();
  const { proxy, logs, secret: token } = office;
  const database = (await place?.()) ?? office.database;
  async function connect(options = {}) {
    const client = await BusinessClient.open({ url: proxy.url, token, database, logs, ...options });
    onTestFinished(() => client.close());
    return client;
  }
  const client = await connect();
  async function sendThrough(fault, task) {
    proxy.fault = () => fault;
    return client.send(task).finally(() => Object.assign(proxy, { fault: () => undefined }));
  }
  return { ...office, client, connect, sendThrough, source: async () => ({ ...(await office.source()), database }) };
}

describe.each([
  ['SQLite', undefined],
  ['PostgreSQL', () => postgres.place()],
])('with BIZ_WF in %s', (_, place) => {
  test('opening a task settles it, and a redo repeats only the engine call', async () => {
    const { client, proxy, sendThrough, logs, window, connect } = await open(place);
    expect(await client.check(keyOf('A'))).toBeUndefined();
    expect((await sendThrough('answer', filing('A'))).status).toBe('unknown');
    const { record } = await client.check(keyOf('A'));
    expect(record).toMatchObject({ state: 0, event: '7', operation: 1, instance: expect.any(String) });
    expect(await client.check({ instance: record.instance })).toBeUndefined();

    await sendThrough('late', filing('B'));
    expect(await client.check(keyOf('B'))).toMatchObject({
      status: 'failed',
      record: { form: { fields: { amount: '12.50' } } },
    });
    expect((await proxy.deliverLate())[0][0]).toBe(422);
    const redone = await Promise.all([client.redo('file/B'), client.redo('file/B', { title: '另一份' })]);
    expect(redone.map(({ record }) => record.state)).toEqual([3, 3]);

    const refused = await client.send(filing('C', { fields: { amount: 'much' } }));
    expect(refused).toMatchObject({ status: 'failed', record: { message: expect.stringContaining('应纳税额') } });
    expect((await client.redo('file/C', { fields: { amount: '1' } })).status).toBe('done');
    expect((await window.instances.list({})).items).toHaveLength(3);

    const [name] = await readdir(logs);
    expect(name).toMatch(/^bizlog_\d{8}_01\.log$/);
    const files = await Promise.all((await readdir(logs)).map((one) => readFile(join(logs, one), 'utf8')));
    const lines = files
      .join('')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines.filter(({ id }) => id === 'file/C').map(({ kind, state }) => `${kind}:${state}`)).toEqual([
      '1:1',
      '1:2',
      '2:3',
    ]);

    proxy.fault = () => 'silence';
    expect((await (await connect({ timeout: 50 })).send(filing('D'))).status).toBe('unknown');
  });

  test('work commits with its record, or not at all, and never twice', async () => {
    const { client } = await open(place);
    await sql`create table paid (amount integer)`.execute(client.db);
    const pay = (db) => db.insertInto('paid').values({ amount: 1 }).execute();
    await expect(client.send(filing('A'), (db) => pay(db).then(() => Promise.reject(new Error('no'))))).rejects.toThrow(
      'no',
    );
    expect(await client.check(keyOf('A'))).toBeUndefined();
    expect((await client.send(filing('A'), pay)).status).toBe('done');
    await expect(client.send(filing('A'), pay)).rejects.toThrow(/unique/i);
    expect(await client.db.selectFrom('paid').selectAll().execute()).toHaveLength(1);
  });

  test('an admin previews, applies and resubmits a range', async () => {
    const { client, sendThrough, window, source, token } = await open(place);
    await client.send(filing('A'));
    for (const [fault, number] of Object.entries({ answer: 'B', request: 'C', late: 'D' }))
      await sendThrough(fault, filing(number));
    await client.db.deleteFrom('BIZ_WF').where('id', '=', 'file/D').execute();
    const sides = ({ rows }) =>
      rows.map((row) => [row.businessKey, row.log, row.table, row.engine, row.finding].join()).sort();
    const expected = ['A,,0,applied,agreed', 'B,2,2,applied,settle', 'C,2,2,unseen,settle', 'D,2,,unseen,add'];

    await token('service', 'other');
    expect(await failureOf(window.reconcile.apply({ ...(await source()), system: 'other' }))).toBe('invalid-input');
    expect(await window.reconcile.apply({ ...(await source()), to: 1_000 })).toMatchObject({ total: 0, changed: 0 });
    for (const _ of [1, 2]) expect(sides(await window.reconcile.preview(await source()))).toEqual(expected);
    expect(await window.reconcile.apply(await source())).toMatchObject({
      changed: 3,
      counts: { agreed: 2, failed: 2 },
    });
    expect(await window.reconcile.resubmit({ ...(await source()), id: 'file/C' })).toMatchObject({
      changed: 1,
      counts: { failed: 1 },
    });
    expect((await client.check(keyOf('C'))).record.state).toBe(3);
  });
});

test('a record that only the log has is found again after a restart', async () => {
  const { client, sendThrough, connect } = await open();
  await sendThrough('answer', filing('A', { title: '乱码\uFFFD' }));
  await client.db.deleteFrom('BIZ_WF').execute();
  expect((await (await connect()).check(keyOf('A'))).status).toBe('done');
});

test('a torn or foreign line is reported by line, and the rest are used', async () => {
  const { sendThrough, source } = await open();
  await sendThrough('request', filing('甲'));
  const good = (await (await source()).logs[0].text()).trim();
  const [before, after] = good.split(/甲(.*)/s);
  const parts = [
    `\uFEFF${good}\r\n\r\n${good.slice(0, 40)}\nINFO started\n{"id":"x"}\nnull\n`,
    before,
    Buffer.from([0xbc, 0xd7]),
    after,
    `\n${good}`,
  ];
  const { records, problems } = await readLogs([new File(parts, 'a.log')]);
  expect(records.map(({ id }) => id)).toEqual(['file/甲', 'file/甲']);
  expect(problems.map(({ file, line, message }) => `${file}:${line} ${message.en}`)).toEqual(
    [/a.log:3 .*torn/, /:4 .*not a record/, /:5 .*Missing or wrong: attempt/, /:6 .*not a record/, /:7 .*UTF-8/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
});

test.each([
  ['state = 7', 'state'],
  ["state = 1, code = ''", 'code'],
  ["form = 'null'", 'form'],
  ["form = '{'", 'form'],
  ["at = '2027-01-04 09:00:00'", 'at'],
  ['at = at * 1000', 'at'],
  ["commandId = '.'", 'commandId'],
  ["commandId = cast(x'c9eab1a8' as text)", 'commandId'],
])('a row that another program wrote with %s is named, and not passed over', async (change, column) => {
  const { client, sendThrough, window, source } = await open();
  await sendThrough('request', filing('A'));
  await sql.raw(`update BIZ_WF set ${change}`).execute(client.db);
  const range = { ...(await source()), logs: [], to: Date.now() + 1 };
  await expect(window.reconcile.preview(range)).rejects.toThrow(`"file/A" in BIZ_WF has a missing or wrong ${column}`);
});

test('a business database that cannot be written is named as the cause', async () => {
  const { client, sendThrough, window, source } = await open();
  await sendThrough('request', filing('A'));
  await sql`create trigger closed before update on BIZ_WF begin select raise(abort, 'read only'); end`.execute(
    client.db,
  );
  await expect(window.reconcile.apply(await source())).rejects.toThrow('business database cannot be used: read only');
});

test('the command line reconciles, exports, and names what it cannot use', async () => {
  const { dir, data, logs, database, sendThrough } = await open();
  await sendThrough('request', filing('=1+1'));
  const run = (...args) =>
    liuzhuan('reconcile', '--workspace', dir, '--system', 'tax', '--database', database, ...args);
  const sheet = join(data, 'out.csv');
  expect(await run(logs, '--resubmit', '--from', '2020-01-01', '--export', sheet)).toMatchObject({
    status: 0,
    stdout: '1 task, 1 agreed, 0 open; 1 changed, 1 resubmitted; 0 unusable lines\n',
  });
  expect(await readFile(sheet, 'utf8')).toMatch(/,TAX01,'=1\+1,.*,Start,林晓,Unknown,Resubmitted,Applied,Agreed/);
  await appendFile(join(logs, (await readdir(logs))[0]), '{"kind":1,');
  const [torn, absent] = await Promise.all([run(logs), run('--database', join(data, 'none.db'))]);
  expect(torn).toMatchObject({ status: 1, stdout: expect.stringContaining('_01.log:2: The line is torn') });
  expect(absent).toMatchObject({ status: 2, stderr: expect.stringContaining('business database cannot be used') });
});
