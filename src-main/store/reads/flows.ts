import type { Db } from '../tables.ts';

/** Newest first. */
export function publications(db: Db, { key }: { key?: string }) {
  return db
    .selectFrom('T_Flow')
    .select(['key', 'version', 'publishedAt', 'publishedBy'])
    .where((eb) => eb.and({ key }))
    .orderBy('version', 'desc')
    .execute();
}

export async function flowText(db: Db, { key, version }: { key: string; version: number }): Promise<string> {
  const row = db.selectFrom('T_Flow').select('source').where('key', '=', key).where('version', '=', version);
  return (await row.executeTakeFirstOrThrow()).source;
}

/** Counts within the index of unended instances, so its cost does not grow with history. */
export function unendedByFlow(db: Db) {
  const unended = db.selectFrom('T_Instance').select('flow').where('endedAt', 'is', null);
  return db
    .with(
      (cte) => cte('unended').materialized(),
      () => unended,
    )
    .selectFrom('unended')
    .select(['flow', db.fn.countAll<number>().as('count')])
    .groupBy('flow')
    .execute();
}
