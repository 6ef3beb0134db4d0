import { existsSync } from 'node:fs';
import { cp, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dequal } from 'dequal';
import { sql } from 'kysely';
import { createWorkspace } from '../../src-main/api/create.ts';
import { inspectSqlite } from '../../src-main/store/dialects/sqlite.ts';
import { fill, type History } from './fill.ts';

export const databaseOf = (dir: string): string => join(dir, 'liuzhuan.db');
export const remove = (dir: string): Promise<void> => rm(dir, { recursive: true, force: true });

const schemaOf = (dir: string) =>
  inspectSqlite(databaseOf(dir), (db) => sql`select sql from sqlite_schema order by name`.execute(db));

/** A filled workspace in `folder`: the one from an earlier run, unless the tables have changed since. */
export async function kept(folder: string, history: History): Promise<string> {
  const dir = join(folder, `${history.instances}-${history.running}`);
  const unfinished = `${dir}.unfinished`;
  await remove(unfinished);
  await createWorkspace(unfinished, { sample: false });
  const isCurrent = existsSync(dir) && dequal(await schemaOf(dir), await schemaOf(unfinished));
  await remove(unfinished);
  if (isCurrent) return dir;
  console.error(`Filling ${dir}`);
  await remove(dir);
  await fill(unfinished, history);
  await rename(unfinished, dir);
  return dir;
}

/** Flushed, so that writing the copy out does not fall into a measurement. */
export async function copyOf(dir: string): Promise<string> {
  const copy = `${dir}.copy`;
  await remove(copy);
  await cp(dir, copy, { recursive: true });
  await using database = await open(databaseOf(copy), 'r+');
  await database.sync();
  return copy;
}
