import { parentPort, workerData } from 'node:worker_threads';
import { WINDOW } from '../api/access/caller.ts';
import { type Words, wordsOf } from '../core/words.ts';
import { backUpWorkspace, type Copy, restoreWorkspace } from '../engine/backup.ts';

export interface Order {
  job: 'backUp' | 'restore';
  from: string;
  to: string;
}

export type Copied = { copy: Copy } | { failure: Words };

const { job, from, to }: Order = workerData;
const tell = (copied: Copied) => parentPort?.postMessage(copied);

try {
  tell({ copy: await (job === 'backUp' ? backUpWorkspace : restoreWorkspace)(from, to, { credential: WINDOW }) });
} catch (error) {
  tell({ failure: wordsOf(error) });
}
