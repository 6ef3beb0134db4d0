import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../core/input/error.ts';
import { Unavailable } from '../engine/answer.ts';
import { workerPath } from '../store/paths.ts';
import type { Jobs, Reply } from './jobs.worker.ts';
import type { Services } from './services.ts';

/** Runs a job on a thread of its own, so that commands do not wait behind it. Closing the workspace ends it. */
export async function elsewhere<Job extends keyof Jobs>(
  { closing }: Services,
  job: Job,
  input: Parameters<Jobs[Job]>[0],
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  const worker = new Worker(workerPath(import.meta.url, 'jobs'), { workerData: { job, input } });
  try {
    const [reply] = (await once(worker, 'message', { signal: closing })) as [Reply<Awaited<ReturnType<Jobs[Job]>>>];
    if ('problems' in reply) throw new InputError(reply.problems);
    return reply.result;
  } catch (error) {
    throw closing.aborted ? new Unavailable('it is closing') : error;
  } finally {
    void worker.terminate();
  }
}
