import { resolve } from 'node:path';
import type { Kysely } from 'kysely';
import { makeFolder } from '../store/durable.ts';
import { type Gateway, type Keep, redo, send, settle } from './fate.ts';
import { httpGateway } from './http-gateway.ts';
import { LogWriter, loadFile, logFilesIn } from './log-files.ts';
import { KINDS, type LogLine, readLogs } from './log-reader.ts';
import { type BizRecord, isUnsettled, latestOf, recordOf, STATES, supersedes, type Task } from './record.ts';
import { type BizDb, BizTable, type Lookup } from './table.ts';

export { OPERATIONS, STATES } from './record.ts';
export type { BizRecord, LogLine, Lookup, Task };

const DEFAULT_TIMEOUT = 10_000;
const DAYS_REPLAYED = 2;

export interface ClientOptions {
  /** The engine, such as `https://oa.example.com`. */
  url: string;
  /** A `service` token. Its name scopes the command ids. */
  token: string;
  /** The business system's own database: a `postgres://` or `sqlserver://` URL, or a SQLite file. */
  database: string;
  /** The folder of the daily log files. */
  logs: string;
  /** Milliseconds to wait for the engine; 10,000 by default. */
  timeout?: number;
  /** Called once a line is on disk, before `BIZ_WF` is written. */
  onLogged?(line: LogLine): void;
}

/** `done`: the engine has applied it. `failed`: it never will, so call `redo`. `unknown`: check again later. */
export interface Outcome {
  status: 'done' | 'failed' | 'unknown';
  record: BizRecord;
}

function outcomeOf(record: BizRecord): Outcome {
  if (isUnsettled(record)) return { status: 'unknown', record };
  return { status: record.state === STATES.failed ? 'failed' : 'done', record };
}

/** A business system's way to the engine. `Tables` describes its own tables, for `db` and `work`. */
export class BusinessClient<Tables = unknown> {
  /** The business system's database. */
  readonly db: Kysely<Tables>;
  readonly #table: BizTable;
  readonly #gateway: Gateway;
  readonly #log: LogWriter;
  readonly #onLogged: ClientOptions['onLogged'];
  /** What the table could not take when it was written. */
  readonly #unsaved = new Set<BizRecord>();

  /** Makes `BIZ_WF` if need be, and adds to it whatever a crash left only in the latest log files. */
  static async open<Tables = unknown>(options: ClientOptions): Promise<BusinessClient<Tables>> {
    const gateway = httpGateway(options.url, options.token, options.timeout ?? DEFAULT_TIMEOUT);
    const folder = resolve(options.logs);
    await makeFolder(folder);
    const files = await Promise.all((await logFilesIn(folder)).slice(-DAYS_REPLAYED).flat().map(loadFile));
    const logged = latestOf((await readLogs(files)).records);
    const table = await BizTable.open(options.database, { create: true });
    try {
      const stored = await table.getMany([...logged.keys()]);
      for (const record of logged.values()) {
        const row = stored.get(record.id);
        if (!row || supersedes(record, row)) await table.keep(record);
      }
    } catch (error) {
      await table.close();
      throw error;
    }
    return new BusinessClient(table, gateway, new LogWriter(folder), options.onLogged);
  }

  private constructor(table: BizTable, gateway: Gateway, log: LogWriter, onLogged: ClientOptions['onLogged']) {
    this.db = table.db as unknown as Kysely<Tables>;
    this.#table = table;
    this.#gateway = gateway;
    this.#log = log;
    this.#onLogged = onLogged;
  }

  /** Run this when someone opens a task. Undefined: there is no record, so handle it as usual. */
  async check(lookup: Lookup): Promise<Outcome | undefined> {
    await this.#catchUp();
    const record = await this.#table.find(lookup);
    return record && outcomeOf(await settle(this.#gateway, this.#keep, record));
  }

  /**
   * Sends the command for business work that is committed. Or give that `work` here: it then commits together with the
   * task's record, so that no crash parts them, and a second call with the same id throws before doing it again.
   */
  async send(task: Task, work?: (transaction: Kysely<Tables>) => Promise<unknown>): Promise<Outcome> {
    const record = recordOf(task, Date.now());
    if (work) {
      await this.db.transaction().execute(async (transaction) => {
        await new BizTable(transaction as unknown as BizDb).insert(record);
        await work(transaction);
      });
    }
    return outcomeOf(await send(this.#gateway, this.#keep, record));
  }

  /** Repeats only the engine call of a failed task, with its saved form and any corrections to it. */
  async redo(id: string, changes?: Partial<Omit<Task, 'id' | 'actor' | 'action' | 'visit'>>): Promise<Outcome> {
    await this.#catchUp();
    const record = await this.#table.get(id);
    if (!record) throw new Error(`BIZ_WF has no task "${id}"`);
    return outcomeOf(await redo(this.#gateway, this.#keep, record, changes));
  }

  async close(): Promise<void> {
    await this.#log.close();
    await this.#table.close();
  }

  /** Log first. Either copy is enough, so this throws only when neither could be written. */
  readonly #keep: Keep = async (record) => {
    const line = { kind: record.state === STATES.resubmitted ? KINDS.cleared : KINDS.saved, ...record };
    const append = () => this.#log.append(line).then(() => true);
    const logged = record.state !== STATES.normal && (await append().catch(warn));
    if (logged) this.#onLogged?.(line);
    try {
      await this.#table.keep(record);
    } catch (error) {
      warn(error);
      this.#unsaved.add(record);
      if (!logged) await append();
    }
  };

  async #catchUp(): Promise<void> {
    for (const record of this.#unsaved) {
      await this.#table.keep(record);
      this.#unsaved.delete(record);
    }
  }
}

const warn = (error: unknown): void => process.emitWarning(error as Error);
