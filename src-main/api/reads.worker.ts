import { parentPort, workerData } from 'node:worker_threads';
import { withinClearance } from '../engine/verify/secrecy.ts';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import { captures } from '../store/reads/captures.ts';
import * as documents from '../store/reads/documents.ts';
import * as flows from '../store/reads/flows.ts';
import { instances } from '../store/reads/instances.ts';
import { isInDocuments } from '../store/reads/involvement.ts';
import * as lists from '../store/reads/lists.ts';
import * as numbers from '../store/reads/numbers.ts';
import { deliveries, queueCauses, queueIds } from '../store/reads/queues.ts';
import type { Db } from '../store/tables.ts';
import { closeReader, openReader } from '../store/workspace.ts';
import * as zones from '../zones/browser.ts';
import * as unused from '../zones/unused.ts';
import * as surveys from './operations/surveys.ts';

const dir: string = workerData;

const reads = {
  captures,
  deliveries,
  instances,
  isInDocuments,
  queueCauses,
  queueIds,
  ...lists,
  ...documents,
  ...flows,
  ...numbers,
  ...surveys,
  ...zones,
  ...unused,
  async verify(db: Db, { clearance }: { clearance: number }) {
    const { verifyWorkspace } = await import('../engine/verify/verify.ts');
    return withinClearance(db, clearance, await verifyWorkspace(dir));
  },
  async repair(db: Db, { clearance }: { clearance: number }) {
    const { repairWorkspace } = await import('../engine/verify/repair.ts');
    return withinClearance(db, clearance, await repairWorkspace(dir));
  },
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
  /** The error is that the database server is away. */
  away?: boolean;
}

const db = await openReader(dir);
const reply = (message: Reply) => parentPort?.postMessage(message);

parentPort?.on('message', async (request: Request | 'close') => {
  if (request === 'close') return closeReader(db).finally(() => process.exit());
  const { id, name, query } = request;
  try {
    reply({ id, result: await reads[name](db, query as never) });
  } catch (error) {
    // SQLite's own class of error loses its message between threads.
    reply({ id, error: new Error(`Reading ${name} failed: ${error}`), away: error instanceof DatabaseAway });
  }
});
