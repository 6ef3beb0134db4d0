import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { wordsOf } from '../../core/words.ts';
import { workerPath } from '../../store/paths.ts';
import type { Filled, Order } from './fill.worker.ts';

const TIME_LIMIT_MS = 60_000;
const KEPT_IDLE_MS = 30_000;
const MEMORY_MB = 1024;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
const oneAtATime = pLimit(1);

function dismiss(): void {
  void worker?.terminate();
  worker = undefined;
}

async function run(order: Order): Promise<Filled> {
  clearTimeout(idle);
  worker ??= new Worker(workerPath(import.meta.url, 'fill'), { resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB } });
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  try {
    worker.ref();
    worker.postMessage(order);
    const [filled] = await once(worker, 'message', { signal });
    worker.unref();
    idle = setTimeout(dismiss, KEPT_IDLE_MS).unref();
    return filled;
  } catch (error) {
    dismiss();
    return {
      error: signal.aborted ? { en: 'filling it took more than a minute', zh: '填写用时超过一分钟' } : wordsOf(error),
    };
  }
}

/** Templates are filled one at a time on a thread of their own, so that a large one holds up no command. */
export const fillElsewhere = (order: Order): Promise<Filled> => oneAtATime(run, order);
