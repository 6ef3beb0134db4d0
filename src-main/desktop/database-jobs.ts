import { join } from 'node:path';
import { utilityProcess } from 'electron';
import type { DatabaseJob, FromJob, ToEngine } from './engine-messages.ts';
import { cannotOpen } from './words.ts';

type Ending = Exclude<FromJob, { type: 'progress' }>;

/** Runs in a process of its own, so that neither a driver nor a long copy stalls the windows. */
export function runJob(job: DatabaseJob, progress?: (step: Desktop.MoveProgress) => void): Promise<Ending> {
  const child = utilityProcess.fork(join(import.meta.dirname, 'engine-process.js'), [], {
    serviceName: 'Liuzhuan Database',
  });
  child.postMessage(job satisfies ToEngine);
  return new Promise((resolve) => {
    let ending: Ending | undefined;
    child.on('message', (message: FromJob) => {
      if (message.type === 'progress') progress?.(message.step);
      else {
        ending = message;
        child.postMessage({ type: 'stop' } satisfies ToEngine);
      }
    });
    child.once('exit', (code) =>
      resolve(ending ?? { type: 'refused', failure: cannotOpen('', `exit status ${code}`) }),
    );
  });
}
