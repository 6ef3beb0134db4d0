import type { Session } from '../store/bulk.ts';
import type { Db } from '../store/tables.ts';
import { type AuditContext, type AuditNote, auditedWrite, type By } from './audit.ts';
import type { AuditedKind } from './audit-actions.ts';

/** Neither audits nor announces what it writes. */
export function entriesOn(db: Db, { clock }: AuditContext) {
  const store = {
    async list<Body>(kind: string): Promise<{ name: string; body: Body; updatedAt: number }[]> {
      const rows = await db.selectFrom('T_Entry').selectAll().where('kind', '=', kind).orderBy('name').execute();
      return rows.map(({ name, body, updatedAt }) => ({ name, body: JSON.parse(body), updatedAt }));
    },

    async get<Body>(kind: string, name: string): Promise<Body | undefined> {
      const row = await db
        .selectFrom('T_Entry')
        .select('body')
        .where((one) => one.and({ kind, name }))
        .executeTakeFirst();
      return row && JSON.parse(row.body);
    },

    async put(kind: string, name: string, body: unknown): Promise<void> {
      await store.remove(kind, name);
      await db
        .insertInto('T_Entry')
        .values({ kind, name, body: JSON.stringify(body), updatedAt: clock.now() })
        .execute();
    },

    async remove(kind: string, name: string): Promise<void> {
      await db
        .deleteFrom('T_Entry')
        .where((one) => one.and({ kind, name }))
        .execute();
    },

    async removeWhere<Body>(kind: string, matches: (body: Body, name: string) => boolean): Promise<void> {
      const found = (await store.list<Body>(kind)).filter(({ body, name }) => matches(body, name));
      for (const { name } of found) await store.remove(kind, name);
    },

    async removeOlder(kind: string, than: number): Promise<void> {
      await db.deleteFrom('T_Entry').where('kind', '=', kind).where('updatedAt', '<', than).execute();
    },
  };
  return store;
}

/** The entries, within one transaction. */
export type EntryStore = ReturnType<typeof entriesOn>;

/** Small JSON documents by kind and name, such as extensions and sessions. A write with `by` is audited. */
export class Entries {
  readonly list: EntryStore['list'];
  readonly get: EntryStore['get'];
  readonly #context: AuditContext;

  constructor(context: AuditContext, db: Db) {
    this.#context = context;
    ({ list: this.list, get: this.get } = entriesOn(db, context));
  }

  /** Reads and writes in one transaction, which no other engine's comes between. */
  change<T>(work: (store: EntryStore) => Promise<T>, note?: AuditNote): Promise<T> {
    return auditedWrite(this.#context, 'entries', note, ({ db }) => work(entriesOn(db, this.#context)));
  }

  put(kind: AuditedKind<'save'>, name: string, body: unknown, by: By): Promise<void> {
    return this.change((store) => store.put(kind, name, body), { by, action: `${kind}.save`, subject: name });
  }

  /** For a running record: it is neither audited nor announced, and drops what is older than `keptFor`. */
  append(kind: string, body: unknown, keptFor: number): Promise<void> {
    const { writer, clock, sequence } = this.#context;
    return writer.write(async ({ db }) => {
      const store = entriesOn(db, this.#context);
      await store.put(kind, sequence.id(), body);
      await store.removeOlder(kind, clock.now() - keptFor);
    });
  }

  remove(kind: AuditedKind<'remove'>, name: string, by: By): Promise<void> {
    return this.change((store) => store.remove(kind, name), { by, action: `${kind}.remove`, subject: name });
  }

  /** As part of a larger transaction, which keeps its own record. */
  putWithin({ db }: Session, kind: string, name: string, body: unknown): Promise<void> {
    return entriesOn(db, this.#context).put(kind, name, body);
  }
}
