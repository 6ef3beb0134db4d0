import { sql } from 'kysely';
import { ConnectionError, RequestError } from 'tedious';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { BIZ_WF } from '../../reconcile/table.ts';
import { bulkDelete, bulkInsert, bulkUpdate } from '../bulk.ts';
import { TABLES } from '../migrations/001-tables.ts';
import { applyMigrations, tableNames } from '../migrations/migrate.ts';
import { createTable } from '../migrations/migration.ts';
import { selfTest } from '../self-test.ts';
import { writeDown } from '../testing/statements.testing.ts';
import { parseAddress } from './address.ts';
import { connectionsTo } from './servers.ts';
import { configurationOf, requestOf, server } from './sqlserver-link.ts';

const ADDRESS = parseAddress('sqlserver://oa:secret@localhost/office');

/** The real dialect, compiler and driver, with each statement kept in place of being sent. */
function recording(answer = () => []) {
  const sent = [];
  const link = {
    closed: false,
    async query(text, parameters) {
      sent.push({ text, parameters });
      writeDown(text);
      return { rows: answer(text, parameters) ?? [], numAffectedRows: 0n };
    },
    close: () => sent.push({ text: 'closed' }),
  };
  const connections = connectionsTo(server, { ...server.protocol(ADDRESS), open: async () => link });
  return { ...connections, sent, session: { db: connections.writer, dialect: connections.dialect } };
}

const refusal = (number) => Object.assign(new RequestError(`error ${number}`, 'EREQUEST'), { number });

describe('the tables', () => {
  it('have keys of at most 900 bytes if clustered, and 1,700 otherwise', async () => {
    const database = recording();
    for (const statement of database.dialect.prepare) await statement.execute(database.writer);
    await tableNames(database.session);
    await applyMigrations(database.session, 0);
    await createTable(database.writer, database.dialect, 'BIZ_WF', BIZ_WF);
    const texts = database.sent.map(({ text }) => text);
    const bytes = (table, column) => {
      const created = texts.find((text) => text.startsWith(`create table "${table}"`));
      const [, type, length] = created.match(new RegExp(`${column} (int|bigint|nvarchar)(?:\\((\\w+)\\))?`));
      return { int: 4, bigint: 8 }[type] ?? 2 * Number(length);
    };
    const KEY =
      /alter table "(\w+)"\s+add constraint "\w+" primary key (\w+) \((.*?)\)|index "\w+" on "(\w+)" \((.*?)\)/;
    const keys = texts.flatMap((text) => {
      const [found, keyed, kind, key, table = keyed, columns = key] = text.match(KEY) ?? [];
      if (!found) return [];
      const size = columns.split(', ').reduce((total, column) => total + bytes(table, column), 0);
      return { found, fits: size <= (kind === 'clustered' ? 900 : 1_700) };
    });
    const expected = [...Object.values(TABLES), BIZ_WF].flatMap(({ indexes = {} }) => ['key', ...Object.keys(indexes)]);
    expect(keys).toHaveLength(expected.length);
    expect(keys.filter(({ fits }) => !fits)).toEqual([]);
  });

  it('hold the longest id and name, and make no unique index treat nulls as equal', () => {
    const length = (type) => Number(server.dialect.types[type].match(/\d+/));
    expect(length('id')).toBeGreaterThanOrEqual(LIMITS.id);
    expect(length('name')).toBeGreaterThanOrEqual(LIMITS.name + LIMITS.id);
    for (const { columns, indexes = {} } of Object.values(TABLES)) {
      for (const { on, where } of Object.values(indexes).filter(({ unique }) => unique)) {
        for (const column of on.filter((name) => columns[name].endsWith('?'))) {
          expect(where).toMatch(new RegExp(`"?${column}"? is not null`));
        }
      }
    }
  });

  it('are written in statements of at most 2,098 parameters and 1,000 rows', async () => {
    for (const [table, { columns, key }] of Object.entries(TABLES)) {
      const { session, sent } = recording();
      const rest = Object.keys(columns).filter((column) => !key.includes(column));
      const rows = (width) => Array(2_500).fill(Array(width).fill(1));
      const width = key.length + rest.length;
      await bulkInsert(table, [...key, ...rest])(session, rows(width));
      if (rest.length > 0) await bulkUpdate(table, rest, key)(session, rows(width));
      await bulkDelete(table, key)(session, rows(key.length));
      for (const { text, parameters } of sent) {
        expect(text.match(/@\d+/g)).toHaveLength(parameters.length);
        expect(parameters.length).toBeLessThanOrEqual(2_098);
        expect(text.split('), (').length).toBeLessThanOrEqual(1_000);
      }
    }
  });
});

it('writes in T-SQL what the other databases take as it is', () => {
  const ids = recording().reader.selectFrom('T_Token').select('id');
  const textOf = (query) => {
    const { sql: text } = query.compile();
    writeDown(text);
    return text.trim();
  };
  expect(textOf(ids.limit(5))).toBe('select top(5) "id" from "T_Token"');
  expect(textOf(ids.orderBy('id').offset(5).limit(5))).toMatch(/offset @1 rows fetch next @2 rows only$/);
  expect(textOf(ids.where('id', '=', 'a').forUpdate())).toMatch(/"T_Token" with \(updlock, rowlock\) where "id" = @1$/);
  expect(textOf(ids.where('name', '=', sql.lit("财'务")))).toMatch(/= N'财''务'$/);
  expect(textOf(ids.where('name', 'like', 'a%'))).toMatch(/"name" collate \w+_CI_AS like @1$/);
  expect(textOf(ids.where('id', 'in', []))).toMatch(/where 1 = 0$/);
  expect(textOf(ids.where('id', 'in', Array(5_000).fill('a')))).toMatch(/in \(select "value" .* openjson\(@1\)\)$/);
  expect(textOf(ids.where('createdAt', 'in', Array(5_000).fill(1)))).toMatch(/as bigint\) from openjson\(@1\)\)$/);
});

it('sends every statement of the self-test', async () => {
  let first;
  const answers = [[{ id: 'A' }, { id: 'B' }, { id: 'a' }], [{ id: 'B' }, { id: 'a' }], [{ id: 'n0' }]];
  const database = recording((text, parameters) => {
    if (text.startsWith('insert')) first ??= parameters;
    if (parameters[0] === 'c') throw refusal(2601);
    if (text.startsWith('select *') && parameters[0] === '文')
      return [{ id: '文', at: first[1], mark: null, note: first[3] }];
    if (text.includes('cross apply')) return [{ key: '金额', value: '12' }];
    return /^select (top\(3\) )?"id"/.test(text) ? answers.shift() : [];
  });
  expect((await selfTest(database)).checks.filter(({ failure }) => failure)).toEqual([]);
});

describe('the driver', () => {
  const failing = async (error) => {
    const { writer, sent } = recording((text) => {
      if (text.startsWith('delete') || text.includes('rollback'))
        throw text.startsWith('delete') ? error : refusal(3903);
    });
    const thrown = await writer
      .transaction()
      .execute((db) => db.deleteFrom('T_Draft').execute())
      .catch((cause) => cause);
    return [thrown.name, thrown.message, sent.at(-1).text];
  };

  it('blames no statement for a deadlock or a lost connection, and lets no failed rollback hide an error', async () => {
    expect(await failing(refusal(1205))).toEqual(['DatabaseAway', 'error 1205', 'closed']);
    expect(await failing(new ConnectionError('lost', 'ESOCKET'))).toEqual(['DatabaseAway', 'lost', 'closed']);
    expect(await failing(refusal(2627))).toEqual([expect.not.stringMatching('Away'), 'error 2627', 'closed']);
  });

  it('binds text as NVARCHAR and instants as BIGINT, and reads BIGINT as a number', async () => {
    const answer = Promise.withResolvers();
    const request = requestOf('select 1', ['文', null, 7, 2 ** 42, 0.5], answer);
    request.validateParameters(undefined);
    expect(request.makeParamsParameter(request.parameters)).toBe(
      '@1 nvarchar(1), @2 nvarchar(1), @3 int, @4 bigint, @5 float',
    );
    const cell = (colName, name) => ({ value: '42', metadata: { colName, type: { name } } });
    request.userCallback(null, 1, [[cell('at', 'BigInt'), cell('endedAt', 'IntN'), cell('id', 'NVarChar')]]);
    expect(await answer.promise).toEqual({ rows: [{ at: 42, endedAt: 42, id: '42' }], numAffectedRows: 1n });
  });

  it('gives the first of several errors', async () => {
    const answer = Promise.withResolvers();
    requestOf('select 1', [], answer).userCallback(new AggregateError([refusal(1205), refusal(3621)]));
    await expect(answer.promise).rejects.toMatchObject({ number: 1205 });
  });

  it('checks the certificate off loopback, and takes a named instance and a Windows account', () => {
    const address = parseAddress('sqlserver://oa:p%40ss@db.example/公文?instance=OA&domain=CORP');
    expect(configurationOf(address, 'reader')).toMatchObject({
      server: 'db.example',
      authentication: { type: 'ntlm', options: { userName: 'oa', password: 'p@ss', domain: 'CORP' } },
      options: { instanceName: 'OA', database: '公文', encrypt: true, trustServerCertificate: false },
    });
  });
});
