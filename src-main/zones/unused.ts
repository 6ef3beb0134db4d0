import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Db } from '../store/tables.ts';
import { isContentPath, type Stored } from './contents.ts';
import { type Site, storeRoot } from './layout.ts';
import { filesBelow } from './walk.ts';

const AT_ONCE = 500;
const HASHES = /[0-9a-f]{64}/g;

/** Gives those of `contents` that no instance, step or queued work so much as mentions, as of one moment. */
export function unnamedAmong(db: Db, contents: readonly string[]): Promise<string[]> {
  const left = new Set(contents);
  const strike = (rows: { text: string }[]) => {
    for (const { text } of rows) for (const [content] of text.matchAll(HASHES)) left.delete(content);
  };
  return db.transaction().execute(async (db) => {
    for (let after = 0; left.size > 0; ) {
      const queued = db.selectFrom('T_Queue').select(['id', 'body as text']).where('id', '>', after);
      const rows = await queued.orderBy('id').limit(AT_ONCE).execute();
      const last = rows.at(-1);
      if (!last) break;
      strike(rows);
      after = last.id;
    }
    for (let after = ''; left.size > 0; ) {
      const instances = db.selectFrom('T_Instance').select(['id', 'body as text']).where('id', '>', after);
      const rows = await instances.orderBy('id').limit(AT_ONCE).execute();
      const last = rows.at(-1);
      if (!last) break;
      strike(rows);
      const steps = db.selectFrom('T_Step').select('entry as text').where('entry', 'like', '%"content":%');
      strike(await steps.where('instance', '>', after).where('instance', '<=', last.id).execute());
      after = last.id;
    }
    return [...left];
  });
}

/** Content that was last uploaded before `before`, and that nothing refers to. */
export async function unusedContents(db: Db, { site, before }: { site: Site; before: number }): Promise<Stored[]> {
  const sizes = new Map<string, number>();
  for (const names of filesBelow(storeRoot(site))) {
    const status = isContentPath(names)
      ? statSync(join(storeRoot(site), ...names), { throwIfNoEntry: false })
      : undefined;
    if (status && status.ctimeMs < before) sizes.set(names[1] ?? '', status.size);
  }
  const unnamed = await unnamedAmong(db, [...sizes.keys()]);
  return unnamed.map((content) => ({ content, size: sizes.get(content) ?? 0 }));
}

/** The instances that ended before `before` without being archived, and still have working files or snapshots. */
export async function leftovers(db: Db, { before }: { before: number }) {
  const rows = await db
    .selectFrom('T_Folder as f')
    .innerJoin('T_Instance as i', 'i.id', 'f.instance')
    .select(['i.id as instance', 'i.title', 'i.secrecy', 'i.state', 'i.revision', 'f.files', 'f.bytes'])
    .where('f.zone', 'in', ['working', 'backup'])
    .where('f.instance', 'is not', null)
    .where('i.endedAt', '<', before)
    .where('i.id', 'not in', (query) => query.selectFrom('T_Queue').select('instance').where('kind', '=', 'files'))
    .orderBy('i.id')
    .execute();
  return [...Map.groupBy(rows, ({ instance }) => instance).values()].map((folders) =>
    folders.reduce((one, other) =>
      Object.assign(other, { files: one.files + other.files, bytes: one.bytes + other.bytes }),
    ),
  );
}
