import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import { Pool } from 'tarn';
import { messageOf } from '../workspace-error.ts';
import { DatabaseAway, UNREAD } from './dialect.ts';

export const CONNECT_TIMEOUT = 5_000;
/** A writer that hears nothing for this long takes the server to be away. */
export const WRITE_TIMEOUT = 30_000;
const READERS = 4;
/** So that a long run of writes, such as a copy, waits for the server and does not pile up in memory. */
const MOST_UNANSWERED = 24;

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
  /** It takes statements before it has answered earlier ones, and runs none of a transaction's after one fails. */
  pipelined?: boolean;
  /** Whether the statement is blameless, and may well succeed later. */
  isPassing(error: unknown): boolean;
}

class Connection implements DatabaseConnection {
  readonly #link: Link;
  readonly #protocol: Protocol;
  #dropped = false;
  /** The open transaction, with the first failure of a statement that was not waited for. */
  #transaction?: { unanswered: number; failure?: unknown };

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

  async #send(text: string, parameters: readonly unknown[] = []): Promise<QueryResult<unknown>> {
    if (!this.usable) throw new DatabaseAway('the connection was lost');
    try {
      return await this.#link.query(text, parameters);
    } catch (error) {
      if (this.usable && !this.#protocol.isPassing(error)) throw error;
      this.drop();
      throw new DatabaseAway(messageOf(error));
    }
  }

  /** Answers come in order, so by the time that this one has come, every earlier failure is known. */
  async #run(text: string, parameters?: readonly unknown[]): Promise<QueryResult<unknown>> {
    const transaction = this.#transaction;
    const result = await this.#send(text, parameters).catch((error) => {
      throw transaction?.failure ?? error;
    });
    if (transaction?.failure) throw transaction.failure;
    return result;
  }

  async begin(role: Role): Promise<void> {
    await this.#send(this.#protocol.begin[role]);
    this.#transaction = { unanswered: 0 };
  }

  async commit(): Promise<void> {
    const committed = this.#run('commit');
    this.#transaction = undefined;
    await committed;
  }

  async rollBack(): Promise<void> {
    this.#transaction = undefined;
    await this.#send(this.#protocol.rollback).catch(() => this.drop());
  }

  async executeQuery<Row>({ sql, parameters, queryId }: CompiledQuery): Promise<QueryResult<Row>> {
    const transaction = this.#transaction;
    if (queryId !== UNREAD || !transaction || !this.#protocol.pipelined || ++transaction.unanswered > MOST_UNANSWERED) {
      if (transaction) transaction.unanswered = 0;
      return this.#run(sql, parameters) as Promise<QueryResult<Row>>;
    }
    this.#send(sql, parameters).catch((error) => {
      transaction.failure ??= error;
    });
    return { rows: [] };
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }
}

/** Unlike Kysely's own drivers, it tells an outage from a failed statement, and no rollback hides either. */
export class PoolDriver implements Driver {
  readonly #role: Role;
  readonly #pool: Pool<Connection>;

  constructor(protocol: Protocol, role: Role) {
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

  beginTransaction(connection: Connection): Promise<void> {
    return connection.begin(this.#role);
  }

  commitTransaction(connection: Connection): Promise<void> {
    return connection.commit();
  }

  rollbackTransaction(connection: Connection): Promise<void> {
    return connection.rollBack();
  }

  async releaseConnection(connection: Connection): Promise<void> {
    this.#pool.release(connection);
  }

  async destroy(): Promise<void> {
    await this.#pool.destroy();
  }
}
