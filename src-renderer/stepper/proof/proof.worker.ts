import '../../app/jitless.ts';
import { cover } from '../../../src-main/core/proof/cover.ts';
import { prove } from '../../../src-main/core/proof/prove.ts';
import type { Progress, ProofInput } from '../../../src-main/core/proof/types.ts';

const jobs = { prove, cover };
export type Jobs = typeof jobs;

export interface Request {
  job: keyof Jobs;
  input: Required<ProofInput>;
}

export type Reply<Result> = { progress: Progress } | { result: Result } | { error: string };

const reply = (message: Reply<unknown>) => postMessage(message);

addEventListener('message', ({ data: { job, input } }: MessageEvent<Request>) => {
  try {
    reply({ result: jobs[job](input, { onProgress: (progress) => void reply({ progress }) }) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
});
