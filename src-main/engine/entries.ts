import type { Session } from '../store/bulk.ts';
import type { Db } from '../store/tables.ts';
import { type AuditContext, auditedWrite, type By } from './audit.ts';

/** Small JSON documents by kind and name, such as extensions and sessions. A write with `by` is audited. */
export class Entries {
  readonly #context: AuditContext;
  readonly #db: Db;

  constructor(context: AuditContext, db: Db) {
    this.#context = context;
    this.#db = db;
  }

  async list<Body>(kind: string): Promise<{ name: string; body: Body; updatedAt: number }[]> {
    const rows = await this.#db.selectFrom('T_Entry').selectAll().where('kind', '=', kind).orderBy('name').execute();
    return rows.map(({ name, body, updatedAt }) => ({ name, body: JSON.parse(body), updatedAt }));
  }

  async get<Body>(kind: string, name: string): Promise<Body | undefined> {
    const row = await this.#db
      .selectFrom('T_Entry')
      .select('body')
      .where((one) => one.and({ kind, name }))
      .executeTakeFirst();
    return row && JSON.parse(row.body);
  }

  put(kind: string, name: string, body: unknown, by?: By): Promise<void> {
    return this.#replace(kind, name, JSON.stringify(body), by);
  }

  /** For a running record: it is neither audited nor announced, and drops what is older than `keptFor`. */
  append(kind: string, body: unknown, keptFor: number): Promise<void> {
    const { writer, clock, sequence } = this.#context;
    return writer.write(async (session) => {
      await this.putWithin(session, kind, sequence.id(), body);
      const ofKind = session.db.deleteFrom('T_Entry').where('kind', '=', kind);
      await ofKind.where('updatedAt', '<', clock.now() - keptFor).execute();
    });
  }

  remove(kind: string, name: string, by?: By): Promise<void> {
    return this.#replace(kind, name, undefined, by);
  }

  #replace(kind: string, name: string, body: string | undefined, by?: By): Promise<void> {
    const note = by && { by, action: `${kind}.${body ? 'save' : 'remove'}`, subject: name };
    return auditedWrite(this.#context, 'entries', note, (session) => this.#write(session, kind, name, body));
  }

  /** As part of a larger transaction, which keeps its own record. */
  putWithin(session: Session, kind: string, name: string, body: unknown): Promise<void> {
    return this.#write(session, kind, name, JSON.stringify(body));
  }

  async #write({ db }: Session, kind: string, name: string, body: string | undefined): Promise<void> {
    await db
      .deleteFrom('T_Entry')
      .where((one) => one.and({ kind, name }))
      .execute();
    if (body)
      await db.insertInto('T_Entry').values({ kind, name, body, updatedAt: this.#context.clock.now() }).execute();
  }
}
