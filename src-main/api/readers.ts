import { Worker } from 'node:worker_threads';
import { ORPCError } from '@orpc/server';
import { InputError } from '../core/input/error.ts';
import { Unavailable } from '../engine/answer.ts';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import { workerPath } from '../store/paths.ts';
import type { Ask, Failure, Reads, Reply, Request, Told } from './reads.worker.ts';
import type { Services } from './services.ts';

type Helpers = Record<string, (given: unknown) => Promise<unknown>>;

function errorOf({ error, away, problems, refusal }: Failure): Error {
  if (refusal) return new ORPCError(refusal.code, refusal);
  if (problems) return new InputError(problems);
  return away ? new DatabaseAway(error.message) : error;
}

/** A thread with a read-only connection, started when first needed, and again after it has died. */
export class Reader {
  readonly #dir: string;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown> & { helpers?: Helpers }>();
  #worker?: Worker;
  #lastId = 0;
  #closed = false;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Starts the thread ahead of the first read. */
  warmUp(): void {
    this.#worker ??= this.#start();
  }

  /** The read can call `helpers`, which run on this thread. One that fails ends it, with that error. */
  read<Name extends keyof Reads>(
    name: Name,
    query: Parameters<Reads[Name]>[1],
    helpers?: Parameters<Reads[Name]>[2],
  ): ReturnType<Reads[Name]> {
    if (this.#closed) return Promise.reject(new Unavailable('it is not running')) as ReturnType<Reads[Name]>;
    const request: Request = { id: ++this.#lastId, name, query, helpers: Object.keys(helpers ?? {}) };
    const answer = Promise.withResolvers();
    this.#waiting.set(request.id, { ...answer, helpers: helpers as Helpers | undefined });
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    return answer.promise as ReturnType<Reads[Name]>;
  }

  #start(): Worker {
    const worker = new Worker(workerPath(import.meta.url, 'reads'), { workerData: this.#dir });
    let cause: unknown = new Error('The reading thread has stopped');
    worker.on('message', (message: Reply | Ask) => {
      const read = this.#waiting.get(message.id);
      if ('ask' in message) {
        const { ask, helper, given } = message;
        const tell = (result: unknown) => worker.postMessage({ ask, result } satisfies Told);
        read?.helpers?.[helper]?.(given).then(tell, read.reject);
        return;
      }
      this.#waiting.delete(message.id);
      if (message.failure) read?.reject(errorOf(message.failure));
      else read?.resolve(message.result);
    });
    worker.on('error', (error) => {
      cause = error;
    });
    worker.on('exit', () => {
      this.#worker = undefined;
      for (const { reject } of this.#waiting.values()) reject(cause);
      this.#waiting.clear();
    });
    return worker;
  }

  /** By message, not `terminate`, which can abort the process while SQLite's binding is loading or running. */
  async close(): Promise<void> {
    this.#closed = true;
    const worker = this.#worker;
    if (!worker) return;
    worker.postMessage('close');
    await new Promise((resolve) => worker.once('exit', resolve));
  }
}

/** For what reads everything: it gets a thread of its own, so that lists do not wait behind it. */
export function onOwnThread<T>({ engine }: Services, work: (reader: Reader) => Promise<T>): Promise<T> {
  const reader = new Reader(engine.dir);
  return work(reader).finally(() => reader.close());
}
