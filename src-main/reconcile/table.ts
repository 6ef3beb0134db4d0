import { setImmediate as breathe } from 'node:timers/promises';
import { Kysely, SqliteDialect } from 'kysely';
import { instantSchema } from '../core/names.ts';
import { WordedError } from '../core/words.ts';
import { parseAddress } from '../store/dialects/address.ts';
import type { Dialect } from '../store/dialects/dialect.ts';
import { connect } from '../store/dialects/servers.ts';
import { tableNames } from '../store/migrations/migrate.ts';
import { createTable, type TableDefinition } from '../store/migrations/migration.ts';
import type { Db } from '../store/tables.ts';
import { type BizRecord, faultyKeys, OPERATIONS, recordSchema, STATES, supersedes } from './record.ts';

const NAME = 'BIZ_WF';
const BUSY_TIMEOUT = 2_000;
/** Well within every database's limit on parameters. */
export const PAGE = 250;

export const BIZ_WF: TableDefinition = {
  columns: {
    ...{ id: 'id', attempt: 'int', commandId: 'id', at: 'long', matter: 'id', businessKey: 'id?', instance: 'id?' },
    ...{ visit: 'int?', item: 'id?', event: 'name?', operation: 'int', operator: 'id', post: 'name?' },
    ...{ organisation: 'name?', state: 'int', code: 'id?', message: 'text?', form: 'text' },
  },
  key: ['id'],
  indexes: { task: { on: ['instance', 'item'] }, start: { on: ['matter', 'businessKey'] }, time: { on: ['at', 'id'] } },
};

type Row = Omit<BizRecord, 'form'> & { form: string };
export type BizDb = Kysely<{ BIZ_WF: Row }>;

/** A start is found by its matter code and business key, and anything else by its instance and work item. */
export type Lookup = { matter: string | number; businessKey: string } | { instance: string; item?: string };

const rowOf = (record: BizRecord): Row => ({ ...record, form: JSON.stringify(record.form) });

function formIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Programs in other languages write this table too, so nothing in it is taken on trust. */
function recordIn(row: Row): BizRecord {
  const { data, error } = recordSchema.safeParse({ ...row, form: formIn(row.form) });
  if (data) return data;
  const keys = faultyKeys(error);
  throw new WordedError(
    `the row "${row.id}" in ${NAME} has a missing or wrong ${keys.join(', ')}`,
    `${NAME} 中的记录“${row.id}”缺少 ${keys.join('、')}，或其值有误`,
  );
}

export const isServerUrl = (database: string): boolean => /^[a-z]{2,}:\/\//i.test(database.trim());

/** The database is not ours, so none of its settings is changed, and the workspace's password is never offered to it. */
async function open(
  database: string,
  fileMustExist: boolean,
  password?: string,
): Promise<{ db: Db; dialect: Dialect }> {
  if (isServerUrl(database)) {
    const { writer, dialect } = await connect(database, parseAddress(database).password ?? password ?? '');
    return { db: writer, dialect };
  }
  const [{ default: Database }, { sqlite }] = await Promise.all([
    import('better-sqlite3'),
    import('../store/dialects/sqlite.ts'),
  ]);
  const file = new Database(database, { fileMustExist, timeout: BUSY_TIMEOUT });
  return { db: new Kysely({ dialect: new SqliteDialect({ database: file }) }), dialect: sqlite };
}

/** `BIZ_WF`, in a business system's own database. */
export class BizTable {
  readonly db: BizDb;

  constructor(db: BizDb) {
    this.db = db;
  }

  /** `database` is a server's URL or a SQLite file. With `create`, the table is made if it is not there. */
  static async open(database: string, { create = false, password }: { create?: boolean; password?: string } = {}) {
    const { db, dialect } = await open(database, !create, password);
    try {
      if (!(await tableNames({ db, dialect })).has(NAME)) {
        if (!create) throw new WordedError(`it has no table ${NAME}`, `其中没有 ${NAME} 表`);
        await db.transaction().execute((within) => createTable(within, dialect, NAME, BIZ_WF));
      }
      return new BizTable(db as unknown as BizDb);
    } catch (error) {
      await db.destroy();
      throw error;
    }
  }

  async insert(record: BizRecord): Promise<void> {
    await this.db.insertInto(NAME).values(rowOf(record)).execute();
  }

  /** Leaves a row that is further on as it is, whoever else is writing. */
  readonly keep = async (record: BizRecord): Promise<void> => {
    const { id, ...row } = rowOf(record);
    const { numUpdatedRows } = await this.db
      .updateTable(NAME)
      .set(row)
      .where('id', '=', id)
      .where((eb) => {
        const unsettled = eb('state', '=', STATES.unknown).or(eb('state', '=', STATES.failed).and('code', 'is', null));
        return eb.or([eb('attempt', '<', row.attempt), eb.and([eb('attempt', '=', row.attempt), unsettled])]);
      })
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0) return;
    try {
      await this.insert(record);
    } catch (error) {
      const present = await this.get(id);
      if (!present) throw error;
      if (supersedes(record, present)) await this.keep(record);
    }
  };

  async get(id: string): Promise<BizRecord | undefined> {
    return (await this.getMany([id])).get(id);
  }

  async getMany(ids: readonly string[]): Promise<Map<string, BizRecord>> {
    const found = new Map<string, BizRecord>();
    for (let start = 0; start < ids.length; start += PAGE) {
      if (start > 0) await breathe();
      const page = ids.slice(start, start + PAGE);
      const rows = await this.db.selectFrom(NAME).selectAll().where('id', 'in', page).execute();
      for (const row of rows) found.set(row.id, recordIn(row));
    }
    return found;
  }

  /** The task's latest record. */
  async find(lookup: Lookup): Promise<BizRecord | undefined> {
    const all = this.db.selectFrom(NAME).selectAll();
    const starts = 'matter' in lookup;
    const ofTask = starts
      ? all.where((eb) => eb.and({ matter: String(lookup.matter), businessKey: lookup.businessKey }))
      : all.where((eb) => eb.and({ instance: lookup.instance, item: lookup.item ?? null }));
    const rows = await ofTask.where('operation', starts ? '=' : '<>', OPERATIONS.start).execute();
    // Sorted here: given `order by`, SQLite may walk the index on time instead.
    const row = rows.sort((one, other) => other.at - one.at)[0];
    return row && recordIn(row);
  }

  /** Oldest first, a page at a time. `to` is exclusive. Throws for a row whose time fits no range at all. */
  async *between(from: number, to: number): AsyncGenerator<BizRecord[]> {
    const all = this.db.selectFrom(NAME).selectAll();
    for (const outside of [all.where('at', '<', 0), all.where('at', '>', instantSchema.maxValue)])
      for (const row of await outside.limit(1).execute()) recordIn(row);
    const range = all.where('at', '<', to).orderBy('at').orderBy('id').limit(PAGE);
    let rows = await range.where('at', '>=', from).execute();
    for (let last = rows.at(-1); last; last = rows.at(-1)) {
      yield rows.map(recordIn);
      await breathe();
      const { at, id } = last;
      rows = await range
        .where('at', '>=', at)
        .where((eb) => eb('at', '>', at).or('id', '>', id))
        .execute();
    }
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}
