import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Kysely, sql } from 'kysely';
import { bulkWrite, type Session } from './bulk.ts';
import type { Connections } from './dialects/dialect.ts';
import { tableNames } from './migrations/migrate.ts';
import { createTable, type TableDefinition } from './migrations/migration.ts';
import { messageOf } from './workspace-error.ts';

const ROWS = 600;
const INSTANT = 4_102_444_800_123;
const TEXT = `“公文”𠮷 'x' \\ %_[\0${'长'.repeat(5_000)}`;
const DEFINITION = {
  columns: { id: 'id', at: 'long', mark: 'id?', note: 'text?' },
  key: ['id'],
  indexes: { mark: { on: ['mark'], where: 'mark is not null', unique: true } },
} satisfies TableDefinition;

type Row = { id: string; at: number; mark: string | null; note: string | null };
type Own = Kysely<Record<string, Row>>;

type CheckName = 'tables' | 'text' | 'keys' | 'bulk' | 'transactions' | 'json' | 'cleanUp';

export interface SelfTest {
  database: string;
  holdsWorkspace: boolean;
  /** In order, up to the first that failed; `cleanUp` always follows. */
  checks: { name: CheckName; failure?: string }[];
}

function same(found: unknown, expected: unknown, what: string): void {
  if (!isDeepStrictEqual(found, expected)) throw new Error(`${what}: found ${JSON.stringify(found)?.slice(0, 80)}`);
}

/** The outcome of a statement that the database should refuse. */
const outcomeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'accepted',
    () => 'refused',
  );

function checksOn({ dialect, ...connections }: Connections, table: string) {
  const session: Session = { db: connections.writer, dialect };
  const [writer, reader] = [connections.writer, connections.reader] as unknown as [Own, Own];
  const insert = (db: Own, ...rows: Partial<Row>[]) =>
    db
      .insertInto(table)
      .values(rows.map((row) => ({ id: '', at: 0, mark: null, note: null, ...row })))
      .execute();
  const read = (id: string) => reader.selectFrom(table).selectAll().where('id', '=', id).executeTakeFirst();
  const ids = reader.selectFrom(table).select('id').orderBy('id');
  const idsIn = async (query: typeof ids) => (await query.execute()).map(({ id }) => id);

  return {
    async tables() {
      for (const statement of dialect.prepare) await statement.execute(session.db);
      await createTable(session.db, dialect, table, DEFINITION);
    },
    async text() {
      const row = { id: '文', at: INSTANT, mark: null, note: TEXT };
      await insert(writer, row);
      same({ ...(await read('文')) }, row, 'Chinese text and instants must come back unchanged');
    },
    async keys() {
      await insert(writer, { id: 'a', mark: 'm' }, { id: 'B', mark: 'M' }, { id: 'A' }, { id: 'Ａ' });
      same(await idsIn(ids.limit(3)), ['A', 'B', 'a'], 'keys must differ and sort by case and width');
      same(await idsIn(ids.where('mark', 'like', 'm')), ['B', 'a'], 'a search must ignore case');
      same(await outcomeOf(insert(writer, { id: 'c', mark: 'm' })), 'refused', 'a repeated key must be refused');
    },
    async bulk() {
      const keys = Array.from({ length: ROWS }, (_, index) => `n${index}`);
      for (let from = 0; from < ROWS; from += 300)
        await insert(writer, ...keys.slice(from, from + 300).map((id) => ({ id })));
      const { columns } = DEFINITION;
      const update = bulkWrite((_, count) => dialect.updateRows(table, ['id'], ['at', 'note'], count, columns));
      const remove = bulkWrite((_, count) => dialect.deleteRows(table, ['id'], count, columns));
      await update(
        session,
        keys.map((id) => [INSTANT, null, id]),
      );
      await remove(
        session,
        keys.slice(1).map((id) => [id]),
      );
      same(await idsIn(ids.where('id', 'in', keys).where('at', '=', INSTANT)), ['n0'], 'one row must be left');
    },
    async transactions() {
      const open = await writer.startTransaction().execute();
      try {
        await insert(open, { id: 'undone' });
        same(await read('undone'), undefined, 'a reader must not see what is not committed');
      } finally {
        await open.rollback().execute();
      }
      same(await read('undone'), undefined, 'a rollback must leave nothing');
    },
    async json() {
      await insert(writer, { id: 'json', note: JSON.stringify({ fields: { 金额: 12 } }) });
      const { rows } = await sql<{ key: string; value: string }>`select ${dialect.jsonText('f', 'key')} as "key",
        ${dialect.jsonText('f', 'value')} as "value" from (select note from ${sql.id(table)} where id = 'json') as t
        ${dialect.jsonMembers(sql`t.note`, ['fields'], 'f')}`.execute(reader);
      same(
        rows.map(({ key, value }) => `${key} ${value}`),
        ['金额 12'],
        'the reporting views must be able to read JSON',
      );
    },
  } satisfies Partial<Record<CheckName, () => Promise<void>>>;
}

/** Tries what the store needs of a database in a table of its own, which it then drops. Rejects if it cannot connect. */
export async function selfTest(connections: Connections): Promise<SelfTest> {
  const { writer: db, dialect } = connections;
  const holdsWorkspace = (await tableNames({ db, dialect })).has('T_Tally');
  const table = `T_SelfTest_${randomBytes(4).toString('hex')}`;
  const checks: SelfTest['checks'] = [];
  async function passes(name: CheckName, check: () => Promise<unknown>): Promise<boolean> {
    const failure = await check().then(() => undefined, messageOf);
    checks.push({ name, failure });
    return failure === undefined;
  }
  for (const [name, check] of Object.entries(checksOn(connections, table))) {
    if (!(await passes(name as CheckName, check))) break;
  }
  await passes('cleanUp', () => db.schema.dropTable(table).ifExists().execute());
  return { database: dialect.name, holdsWorkspace, checks };
}
