import { type DialectAdapter, Kysely, type Dialect as KyselyDialect, type QueryCompiler } from 'kysely';
import type { Tables } from '../tables.ts';
import { type Address, parseAddress, passwordFor } from './address.ts';
import type { Connections, Dialect } from './dialect.ts';
import { PoolDriver, type Protocol, type Role } from './pool.ts';

/** One kind of database server. */
export interface Server {
  dialect: Dialect;
  protocol(address: Address): Protocol;
  compiler(): QueryCompiler;
  adapter(): DialectAdapter;
  introspector: KyselyDialect['createIntrospector'];
}

export function connectionsTo(server: Server, protocol: Protocol): Connections {
  const open = (role: Role) =>
    new Kysely<Tables>({
      dialect: {
        createDriver: () => new PoolDriver(protocol, role),
        createQueryCompiler: server.compiler,
        createAdapter: server.adapter,
        createIntrospector: server.introspector,
      },
    });
  return { dialect: server.dialect, writer: open('writer'), reader: open('reader') };
}

/** Nothing is sent before the first query. A driver is loaded only for its own kind of URL. */
export async function connect(url: string, password?: string): Promise<Connections> {
  const address = parseAddress(url);
  const { server } = await (address.kind === 'postgres' ? import('./postgres-link.ts') : import('./sqlserver-link.ts'));
  return connectionsTo(server, server.protocol({ ...address, password: password ?? passwordFor(address) }));
}

export async function disconnect({ reader, writer }: Connections): Promise<void> {
  await Promise.all([reader.destroy(), writer.destroy()]);
}
