import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import { Pool } from 'tarn';
import { messageOf } from '../workspace-error.ts';
import { DatabaseAway } from './dialect.ts';

export const CONNECT_TIMEOUT = 5_000;
/** A writer that hears nothing for this long takes the server to be away. */
export const WRITE_TIMEOUT = 30_000;
const READERS = 4;

export type Role = 'writer' | 'reader';

/** One connection to a server. */
export interface Link {
  readonly closed: boolean;
  query(text: string, parameters: readonly unknown[]): Promise<QueryResult<unknown>>;
  close(): void;
}

export interface Protocol {
  open(role: Role): Promise<Link>;
  begin: Record<Role, string>;
  rollback: string;
  /** Whether the statement is blameless, and may well succeed later. */
  isPassing(error: unknown): boolean;
}

class Connection implements DatabaseConnection {
  readonly #link: Link;
  readonly #protocol: Protocol;
  #dropped = false;

  constructor(link: Link, protocol: Protocol) {
    this.#link = link;
    this.#protocol = protocol;
  }

  get usable(): boolean {
    return !this.#dropped && !this.#link.closed;
  }

  /** The server rolls back whatever was open. */
  drop(): void {
    if (!this.#dropped) this.#link.close();
    this.#dropped = true;
  }

  async run(text: string, parameters: readonly unknown[] = []): Promise<QueryResult<unknown>> {
    if (!this.usable) throw new DatabaseAway('the connection was lost');
    try {
      return await this.#link.query(text, parameters);
    } catch (error) {
      if (this.usable && !this.#protocol.isPassing(error)) throw error;
      this.drop();
      throw new DatabaseAway(messageOf(error));
    }
  }

  executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    return this.run(sql, parameters) as Promise<QueryResult<Row>>;
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }
}

/** Unlike Kysely's own drivers, it tells an outage from a failed statement, and no rollback hides either. */
export class PoolDriver implements Driver {
  readonly #protocol: Protocol;
  readonly #role: Role;
  readonly #pool: Pool<Connection>;

  constructor(protocol: Protocol, role: Role) {
    this.#protocol = protocol;
    this.#role = role;
    this.#pool = new Pool({
      min: 0,
      max: role === 'writer' ? 1 : READERS,
      propagateCreateError: true,
      createRetryIntervalMillis: 20,
      create: async () => new Connection(await protocol.open(role), protocol),
      validate: (connection) => connection.usable,
      destroy: (connection) => connection.drop(),
    });
  }

  async init(): Promise<void> {}

  acquireConnection(): Promise<Connection> {
    return this.#pool.acquire().promise.catch((error) => {
      throw new DatabaseAway(messageOf(error instanceof AggregateError ? error.errors[0] : error));
    });
  }

  async beginTransaction(connection: Connection): Promise<void> {
    await connection.run(this.#protocol.begin[this.#role]);
  }

  async commitTransaction(connection: Connection): Promise<void> {
    await connection.run('commit');
  }

  async rollbackTransaction(connection: Connection): Promise<void> {
    await connection.run(this.#protocol.rollback).catch(() => connection.drop());
  }

  async releaseConnection(connection: Connection): Promise<void> {
    this.#pool.release(connection);
  }

  async destroy(): Promise<void> {
    await this.#pool.destroy();
  }
}
