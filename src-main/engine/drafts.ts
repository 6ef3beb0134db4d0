import type { Db, DraftTable } from '../store/tables.ts';
import { type AuditContext, auditedWrite, type By } from './audit.ts';

export type Draft<Body> = Omit<DraftTable, 'body'> & { body: Body };

const parsed = <Body>(row: DraftTable): Draft<Body> => ({ ...row, body: JSON.parse(row.body) });

/** Flows being designed. A draft need not be a valid flow. */
export class Drafts {
  readonly #context: AuditContext;
  readonly #db: Db;

  constructor(context: AuditContext, db: Db) {
    this.#context = context;
    this.#db = db;
  }

  async list<Body>(): Promise<Draft<Body>[]> {
    return (await this.#db.selectFrom('T_Draft').selectAll().orderBy('key').execute()).map(parsed<Body>);
  }

  async get<Body>(key: string): Promise<Draft<Body> | undefined> {
    const row = await this.#db.selectFrom('T_Draft').selectAll().where('key', '=', key).executeTakeFirst();
    return row && parsed(row);
  }

  save(key: string, body: unknown, by: By): Promise<void> {
    const stamp = { updatedAt: this.#context.clock.now(), updatedBy: by.actor ?? by.credential ?? null };
    return auditedWrite(this.#context, 'drafts', undefined, async ({ db }) => {
      await db.deleteFrom('T_Draft').where('key', '=', key).execute();
      await db
        .insertInto('T_Draft')
        .values({ key, body: JSON.stringify(body), ...stamp })
        .execute();
    });
  }

  /** Without `by` the draft has become a version, which is no discard to put on record. */
  async remove(key: string, by?: By): Promise<void> {
    if (!(await this.get(key))) return;
    await auditedWrite(this.#context, 'drafts', by && { by, action: 'draft.remove', subject: key }, ({ db }) =>
      db.deleteFrom('T_Draft').where('key', '=', key).execute(),
    );
  }
}
