import { parentPort, workerData } from 'node:worker_threads';
import * as documents from '../store/reads/documents.ts';
import * as flows from '../store/reads/flows.ts';
import * as lists from '../store/reads/lists.ts';
import * as numbers from '../store/reads/numbers.ts';
import type { Db } from '../store/tables.ts';
import { closeReader, openReader } from '../store/workspace.ts';

const dir: string = workerData;

const reads = {
  ...lists,
  ...documents,
  ...flows,
  ...numbers,
  verify: async (_db: Db, _query: object) => (await import('../engine/verify/verify.ts')).verifyWorkspace(dir),
};
export type Reads = typeof reads;

export interface Request {
  id: number;
  name: keyof Reads;
  query: unknown;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: Error;
}

const db = openReader(dir);
const reply = (message: Reply) => parentPort?.postMessage(message);

parentPort?.on('message', async (request: Request | 'close') => {
  if (request === 'close') return closeReader(db).finally(() => process.exit());
  const { id, name, query } = request;
  try {
    reply({ id, result: await reads[name](db, query as never) });
  } catch (error) {
    // SQLite's own class of error loses its message between threads.
    reply({ id, error: new Error(`Reading ${name} failed: ${error}`) });
  }
});
