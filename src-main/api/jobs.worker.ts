import { parentPort, workerData } from 'node:worker_threads';
import { InputError, type InputProblem } from '../core/input/error.ts';
import type { TrialInput } from '../core/proof/trial.ts';
import type { Reorganisation } from '../core/proof/unstaffed.ts';
import type { Pack } from '../interchange/pack/pack.ts';
import type { readPeople } from '../interchange/people/index.ts';
import type { writeSheet } from '../interchange/sheets.ts';

const jobs = {
  unstaffed: async (input: Reorganisation) => (await import('../core/proof/unstaffed.ts')).unstaffedBy(input),
  trial: async (input: TrialInput) => (await import('../core/proof/trial.ts')).trial(input),
  readPack: async (file: { name: string; bytes: Uint8Array }) =>
    (await import('../interchange/pack/read.ts')).readPack(file),
  convert: async (file: { name: string; bytes: Uint8Array }) =>
    (await import('../interchange/convert/index.ts')).convert(file.bytes, file.name),
  readPeople: async (input: Parameters<typeof readPeople>) =>
    (await import('../interchange/people/index.ts')).readPeople(...input),
  writeSheet: async (input: Parameters<typeof writeSheet>) =>
    (await import('../interchange/sheets.ts')).writeSheet(...input),
  writePack: async (pack: Pack) => (await import('../interchange/pack/write.ts')).writePack(pack),
};
export type Jobs = typeof jobs;
export type Reply<Result> = { result: Result } | { problems: InputProblem[] };

const { job, input }: { job: keyof Jobs; input: never } = workerData;
try {
  parentPort?.postMessage({ result: await jobs[job](input) });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  parentPort?.postMessage({ problems: error.problems });
}
