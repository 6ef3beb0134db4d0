import { parentPort, workerData } from 'node:worker_threads';
import { InputError, type InputProblem } from '../core/input/error.ts';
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
import * as dumps from './dump-reads.ts';
import type { ApiError } from './errors.ts';
import type { EngineSide, Export, Reconciliation } from './reconciliation/run.ts';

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
  ...zones,
  ...unused,
  ...dumps,
  reconcile: async (db: Db, query: Reconciliation, engine: EngineSide) =>
    (await import('./reconciliation/run.ts')).reconcile(db, query, engine),
  exportReconciliation: async (db: Db, query: Reconciliation & Export, engine: EngineSide) =>
    (await import('./reconciliation/run.ts')).exportReconciliation(db, query, engine),
  async verify(db: Db, { clearance }: { clearance: number }) {
    const { verifyWorkspace } = await import('../engine/verify/verify.ts');
    return withinClearance(db, clearance, await verifyWorkspace(dir));
  },
  async repair(db: Db, { clearance }: { clearance: number }) {
    const { repairWorkspace } = await import('../engine/verify/repair.ts');
    return withinClearance(db, clearance, await repairWorkspace(dir));
  },
};
/** These bring the rules and FEEL with them, which a thread that only reads lists need not load. */
const withSurveys = async () => ({ ...reads, ...(await import('./operations/surveys.ts')) });
export type Reads = Awaited<ReturnType<typeof withSurveys>>;

export interface Request {
  id: number;
  name: keyof Reads;
  query: unknown;
  helpers: string[];
}

export interface Reply {
  id: number;
  result?: unknown;
  failure?: Failure;
}

/** An error loses its class and its members between threads. */
export interface Failure {
  error: Error;
  /** The database server is away. */
  away: boolean;
  problems?: InputProblem[];
  refusal?: Pick<ApiError, 'code' | 'status' | 'message' | 'data'>;
}

/** A read's call of one of its helpers. */
export interface Ask {
  id: number;
  ask: number;
  helper: string;
  given: unknown;
}

export interface Told {
  ask: number;
  result: unknown;
}

function failureOf(name: string, error: unknown): Failure {
  const { code, status, message, data } = error as ApiError;
  return {
    error: new Error(`Reading ${name} failed: ${error}`),
    away: error instanceof DatabaseAway,
    problems: error instanceof InputError ? error.problems : undefined,
    refusal: data?.words && { code, status, message, data },
  };
}

/** Opened by the first read, since the thread may start before the engine has checked the workspace. */
let db: Promise<Db> | undefined;
const post = (message: Reply | Ask) => parentPort?.postMessage(message);
const asked = new Map<number, (result: unknown) => void>();
let lastAsk = 0;

const helperOf = (id: number, helper: string) => (given: unknown) =>
  new Promise((resolve) => {
    asked.set(++lastAsk, resolve);
    post({ id, ask: lastAsk, helper, given });
  });

parentPort?.on('message', async (message: Request | Told | 'close') => {
  if (message === 'close') return Promise.allSettled([db?.then(closeReader)]).then(() => process.exit());
  if ('ask' in message) {
    asked.get(message.ask)?.(message.result);
    return asked.delete(message.ask);
  }
  const { id, name, query } = message;
  const helpers = Object.fromEntries(message.helpers.map((helper) => [helper, helperOf(id, helper)]));
  try {
    const read = (reads as Partial<Reads>)[name] ?? (await withSurveys())[name];
    db ??= openReader(dir).catch((error) => {
      db = undefined;
      throw error;
    });
    post({ id, result: await read(await db, query as never, helpers as never) });
  } catch (error) {
    post({ id, failure: failureOf(name, error) });
  }
});
