import { Worker } from 'node:worker_threads';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import { workerPath } from '../store/paths.ts';
import type { Reads, Reply, Request } from './reads.worker.ts';

/** A thread with a read-only connection, started when first needed, and again after it has died. */
export class Reader {
  readonly #dir: string;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #worker?: Worker;
  #lastId = 0;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Starts the thread ahead of the first read. */
  warmUp(): void {
    this.#worker ??= this.#start();
  }

  read<Name extends keyof Reads>(name: Name, query: Parameters<Reads[Name]>[1]): ReturnType<Reads[Name]> {
    const request: Request = { id: ++this.#lastId, name, query };
    const answer = Promise.withResolvers();
    this.#waiting.set(request.id, answer);
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    return answer.promise as ReturnType<Reads[Name]>;
  }

  #start(): Worker {
    const worker = new Worker(workerPath(import.meta.url, 'reads'), { workerData: this.#dir });
    let cause: unknown = new Error('The reading thread has stopped');
    worker.on('message', ({ id, result, error, away }: Reply) => {
      const answer = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) answer?.reject(away ? new DatabaseAway(error.message) : error);
      else answer?.resolve(result);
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
    const worker = this.#worker;
    if (!worker) return;
    worker.postMessage('close');
    await new Promise((resolve) => worker.once('exit', resolve));
  }
}
