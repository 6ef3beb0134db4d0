import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';

const PAGE_BYTES = 4_096;

export interface Spooled {
  caller: string;
  id: string;
  digest: string;
  at: number;
  body: string;
}

/** Commands kept on this machine while a database server is away. The machine's engines share it. */
export class SpoolFile {
  readonly #database: Database.Database;
  readonly #first: Database.Statement<[number], Spooled & { position: number }>;

  constructor(file: string, mostBytes = 256 * 1024 ** 2) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    this.#database = new Database(file);
    this.#database.exec(`pragma page_size = ${PAGE_BYTES}; pragma journal_mode = truncate; pragma synchronous = full;
      pragma fullfsync = on; pragma secure_delete = on;
      create table if not exists T_Spool (position integer primary key autoincrement, caller text, id text, digest text,
        at integer, body text, unique (caller, id));
      pragma max_page_count = ${Math.ceil(mostBytes / PAGE_BYTES)}`);
    this.#first = this.#database.prepare('select * from T_Spool order by position limit ?');
  }

  /** On disk when it returns. Gives for each the digest that its id has in the spool. */
  add(commands: readonly Spooled[]): string[] {
    const insert = this.#database.prepare<Spooled, string>(`insert into T_Spool (caller, id, digest, at, body)
      values (@caller, @id, @digest, @at, @body) on conflict do update set digest = digest returning digest`);
    return this.#database.transaction(() => commands.map((one) => insert.pluck().get(one) ?? '')).immediate();
  }

  first(count: number): (Spooled & { position: number })[] {
    return this.#first.all(count);
  }

  removeUpTo(position: number): void {
    this.#database.prepare('delete from T_Spool where position <= ?').run(position);
  }

  close(): void {
    this.#database.close();
  }
}
