import { PostgresAdapter, PostgresIntrospector } from 'kysely';
import pg from 'pg';
import type { Address } from './address.ts';
import { CONNECT_TIMEOUT, type Link, type Role, WRITE_TIMEOUT } from './pool.ts';
import { PostgresCompiler, postgres } from './postgres.ts';
import type { Server } from './servers.ts';

/** Connection, rollback, resource and shutdown errors, a lock or idle time-out, and a server that only reads. */
const PASSING = /^(08|40|53|57|55P03|25P03|25006)/;

/** PostgreSQL's text cannot hold NUL, so a noncharacter stands for it. */
const NUL_STAND_IN = '\uFFFF';
const storedText = (text: string) => text.replaceAll('\0', NUL_STAND_IN);

/** A `text[]` in the server's binary form. The driver's own form escapes every quotation mark, and JSON is full of them. */
function textArray(values: readonly unknown[]): Buffer {
  const texts = values.map((value) => (value === null ? null : storedText(`${value}`)));
  const header = [1, 1, pg.types.builtins.TEXT, texts.length, 1];
  const bytes = Buffer.allocUnsafe(texts.reduce((size, text) => size + 4 + 3 * (text?.length ?? 0), 4 * header.length));
  let at = header.reduce((offset, word) => bytes.writeInt32BE(word, offset), 0);
  for (const text of texts) {
    const length = text === null ? 0 : bytes.write(text, at + 4);
    at = bytes.writeInt32BE(text === null ? -1 : length, at) + length;
  }
  return bytes.subarray(0, at);
}

function stored(value: unknown): unknown {
  if (Array.isArray(value)) return textArray(value);
  return typeof value === 'string' ? storedText(value) : value;
}

/** The writer has the server keep the plans of this many statements. */
const MOST_PREPARED = 1_000;

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);
types.setTypeParser(pg.types.builtins.TEXT, (text) => text.replaceAll(NUL_STAND_IN, '\0'));

/** The server notices within seconds that an engine's machine is gone, and frees the lock that it held. */
const SETTINGS = `set tcp_keepalives_idle = 3; set tcp_keepalives_interval = 1; set tcp_keepalives_count = 3;
  set random_page_cost = 1.1; set jit = off;`;
const SETTINGS_OF = {
  // The writer reaches rows by key. A plan that it made while a table was small must still suit it when it is large.
  writer: `set idle_in_transaction_session_timeout = ${WRITE_TIMEOUT}; set plan_cache_mode = force_generic_plan;
    set enable_seqscan = off; set enable_hashjoin = off; set enable_mergejoin = off;
    select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off';`,
  reader: 'set default_transaction_read_only = on;',
};

async function open({ host, port, database, user, password, tls, schema }: Address, role: Role): Promise<Link> {
  const client = new pg.Client({
    ...{ host, port: port ?? 5432, database, user, types },
    password: () => password ?? Promise.reject(new Error('the server asks for a password, and none was given')),
    ssl: tls !== 'off' && { rejectUnauthorized: tls === 'verify' },
    pipeline: role === 'writer',
    application_name: 'liuzhuan',
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT,
    connectionTimeoutMillis: CONNECT_TIMEOUT,
    query_timeout: role === 'writer' ? WRITE_TIMEOUT : undefined,
  });
  const names = new Map<string, string>();
  function nameOf(text: string): string | undefined {
    if (role === 'writer' && names.size < MOST_PREPARED && !names.has(text)) names.set(text, `s${names.size}`);
    return names.get(text);
  }
  const link = {
    closed: false,
    async query(text: string, parameters: readonly unknown[]) {
      const name = parameters.length > 0 ? nameOf(text) : undefined;
      const { rows, rowCount } = await client.query({ text, name, values: parameters.map(stored) });
      return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
    },
    close: () => void client.end(),
  };
  client.on('error', () => {
    link.closed = true;
  });
  try {
    await client.connect();
    await client.query(`${SETTINGS} ${SETTINGS_OF[role]} ${schema ? `set search_path = "${schema}"` : ''}`);
    return link;
  } catch (error) {
    link.close();
    throw error;
  }
}

export const server: Server = {
  dialect: postgres,
  protocol: (address) => ({
    open: (role) => open(address, role),
    begin: { writer: 'begin isolation level read committed', reader: 'begin isolation level repeatable read' },
    rollback: 'rollback',
    pipelined: true,
    isPassing: (error) => !(error instanceof pg.DatabaseError) || PASSING.test(error.code ?? ''),
  }),
  compiler: () => new PostgresCompiler(),
  adapter: () => new PostgresAdapter(),
  introspector: (db) => new PostgresIntrospector(db),
};
