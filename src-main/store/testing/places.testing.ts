import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { afterAll, beforeAll } from 'vitest';
import { withServer } from '../server-workspace.ts';
import { startCluster } from './cluster.testing.ts';

const execute = (url, text) => withServer(url, ({ writer }) => sql.raw(text).execute(writer));

/** An empty schema of PostgreSQL, or an empty database of SQL Server, on the server at `base`. */
export async function emptyPlace(base) {
  const name = `liuzhuan_test_${randomBytes(6).toString('hex')}`;
  const url = new URL(base);
  if (url.protocol === 'sqlserver:') {
    await execute(base, `create database ${name}`);
    url.pathname = name;
    const drop = `alter database ${name} set single_user with rollback immediate; drop database ${name}`;
    return { url: url.href, remove: () => execute(base, drop) };
  }
  await execute(base, `create schema ${name}`);
  url.searchParams.set('schema', name);
  return { url: url.href, remove: () => execute(base, `drop schema ${name} cascade`) };
}

/** A PostgreSQL for the tests of one file. `place()` gives the URL of an empty schema in it. */
export function usePostgres() {
  const postgres = { place: async () => (await emptyPlace(postgres.url)).url };
  beforeAll(async () => void Object.assign(postgres, await startCluster()), 600_000);
  afterAll(() => postgres.remove?.());
  return postgres;
}
