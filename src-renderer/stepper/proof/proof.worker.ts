import '../../app/jitless.ts';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { cover } from '../../../src-main/core/proof/cover.ts';
import { prove } from '../../../src-main/core/proof/prove.ts';
import type { Progress } from '../../../src-main/core/proof/types.ts';
import { runSuites, type Suite } from '../../../src-main/core/scenario/suite.ts';

const jobs = {
  prove,
  cover,
  scenarios: ({ suites, flows }: { suites: Suite[]; flows: FlowFile[] }) => runSuites(suites, flows),
};
export type Jobs = typeof jobs;

export interface Request {
  job: keyof Jobs;
  input: unknown;
}

export type Reply<Result> = { progress: Progress } | { result: Result } | { error: string };

const reply = (message: Reply<unknown>) => postMessage(message);

addEventListener('message', async ({ data: { job, input } }: MessageEvent<Request>) => {
  try {
    reply({ result: await jobs[job](input as never, { onProgress: (progress) => void reply({ progress }) }) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
});
