import { MssqlAdapter, MssqlIntrospector, type QueryResult } from 'kysely';
import { Connection, type ConnectionConfiguration, ISOLATION_LEVEL, Request, RequestError, TYPES } from 'tedious';
import type { Address } from './address.ts';
import { CONNECT_TIMEOUT, type Link, type Role, WRITE_TIMEOUT } from './pool.ts';
import type { Server } from './servers.ts';
import { SqlServerCompiler, sqlServer } from './sqlserver.ts';

/** A deadlock, a lock time-out, a shutdown, a killed session, a full disk or log, and a database that is not online. */
const PASSING = new Set([1205, 1222, 6005, 596, 1105, 9002, 3906, 921, 922, 927, 942, 976, 40197, 40501, 40613]);

/** A reader sees the last commit, and neither waits for the writer nor holds it up. */
const ISOLATION = { writer: ISOLATION_LEVEL.READ_COMMITTED, reader: ISOLATION_LEVEL.SNAPSHOT };

export function configurationOf(address: Address, role: Role): ConnectionConfiguration {
  const { host, port, instance, database, user: userName, password = '', domain, tls } = address;
  return {
    server: host,
    authentication: domain
      ? { type: 'ntlm', options: { userName, password, domain } }
      : { type: 'default', options: { userName, password } },
    options: {
      ...(instance ? { instanceName: instance } : { port: port ?? 1433 }),
      database,
      appName: 'liuzhuan',
      encrypt: tls !== 'off',
      trustServerCertificate: tls === 'trust',
      connectTimeout: CONNECT_TIMEOUT,
      requestTimeout: role === 'writer' ? WRITE_TIMEOUT : 0,
      connectionIsolationLevel: ISOLATION[role],
      rowCollectionOnRequestCompletion: true,
    },
  };
}

function typeOf(value: unknown) {
  if (typeof value !== 'number') return TYPES.NVarChar;
  if (!Number.isInteger(value)) return TYPES.Float;
  return Math.abs(value) < 2 ** 31 ? TYPES.Int : TYPES.BigInt;
}

interface Cell {
  value: unknown;
  metadata: { colName: string; type: { name: string } };
}

/** The driver gives a `bigint` as a string. */
const entryOf = ({ value, metadata: { colName, type } }: Cell) => [
  colName,
  typeof value === 'string' && /^(IntN|BigInt)$/.test(type.name) ? Number(value) : value,
];

/** `settle` gets the first error: those after it only say that the statement was ended. */
export function requestOf(
  text: string,
  parameters: readonly unknown[],
  settle: Pick<PromiseWithResolvers<QueryResult<unknown>>, 'resolve' | 'reject'>,
): Request {
  const request = new Request(text, (error, count, rows: Cell[][] = []) => {
    if (error) settle.reject(error instanceof AggregateError ? error.errors[0] : error);
    else {
      const objects = rows.map((cells) => Object.fromEntries(cells.map(entryOf)));
      settle.resolve({ rows: objects, numAffectedRows: BigInt(count ?? 0) });
    }
  });
  for (const [index, value] of parameters.entries()) request.addParameter(`${index + 1}`, typeOf(value), value);
  return request;
}

async function open(address: Address, role: Role): Promise<Link> {
  const connection = new Connection(configurationOf(address, role));
  const link = {
    closed: false,
    query(text: string, parameters: readonly unknown[]) {
      const answer = Promise.withResolvers<QueryResult<unknown>>();
      const request = requestOf(text, parameters, answer);
      // Parameters go through `sp_executesql`, which may not begin or end a transaction.
      if (parameters.length > 0) connection.execSql(request);
      else connection.execSqlBatch(request);
      return answer.promise;
    },
    close: () => connection.close(),
  };
  const lost = () => {
    link.closed = true;
  };
  connection.on('error', lost).on('end', lost);
  try {
    await new Promise<void>((resolve, reject) => connection.connect((error) => (error ? reject(error) : resolve())));
    return link;
  } catch (error) {
    link.close();
    throw error;
  }
}

export const server: Server = {
  dialect: sqlServer,
  protocol: (address) => ({
    open: (role) => open(address, role),
    begin: { writer: 'begin transaction', reader: 'begin transaction' },
    // A deadlock or a trigger's refusal has rolled back already.
    rollback: 'if @@trancount > 0 rollback',
    isPassing: (error) =>
      !(error instanceof RequestError) || error.code !== 'EREQUEST' || PASSING.has(error.number ?? 0),
  }),
  compiler: () => new SqlServerCompiler(),
  adapter: () => new MssqlAdapter(),
  introspector: (db) => new MssqlIntrospector(db),
};
