import Database from 'better-sqlite3';
import { parse } from 'csv-parse/sync';
import { fixture } from '../convert/converted.testing.ts';
import { TABLE_NAMES } from './tables.ts';

/** The sample dump, as the bytes of a SQLite file. */
export function dumpAsDatabase() {
  const database = new Database(':memory:');
  for (const table of TABLE_NAMES) {
    const [header, ...rows] = parse(fixture(`dump/${table}.csv`));
    database.exec(`create table ${table} (${header})`);
    const insert = database.prepare(`insert into ${table} values (${header.map(() => '?')})`);
    for (const row of rows) insert.run(row.map((cell) => cell || null));
  }
  const bytes = database.serialize();
  database.close();
  return bytes;
}
