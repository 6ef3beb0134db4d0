import { realpath } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { readCheckedFlows, readSource } from '../core/flow/file.ts';
import { InputError, inputError } from '../core/input/error.ts';
import { cover } from '../core/proof/cover.ts';
import type { ProofOptions } from '../core/proof/types.ts';
import type { Scenario } from '../core/scenario/file.ts';
import { writeScenarios } from '../core/scenario/write.ts';
import { ifPresent } from '../store/durable.ts';
import { readUserText, writeUserFile } from './files.ts';
import { FlowFinder } from './flow-files.ts';
import { loadDirectory } from './scenarios.ts';

export interface CoveredFlow {
  key: string;
  disposals: number;
  scenarios: number;
  missed: string[];
}

/** Design errors, as against files that cannot be used. */
class FlowErrors extends InputError {
  readonly code = 'flow-has-errors';
}

async function refuseToOverwrite(out: string, inputs: readonly string[]): Promise<void> {
  const target = await ifPresent(realpath(out));
  if (!(await Promise.all(inputs.map((file) => realpath(file)))).some((file) => file === target)) return;
  throw inputError(
    'this is one of the files being read; name another for --out',
    '这是正在读取的文件，请另选输出文件',
    { file: out },
  );
}

/** Writes a scenario file that takes every disposal of these flows, unless nobody can take any. */
export async function coverFiles(
  paths: readonly string[],
  { directory: people, out }: { directory: string; out: string },
  optionsFor: (file: string) => ProofOptions,
): Promise<CoveredFlow[]> {
  const directory = await loadDirectory(people);
  const given = (await Promise.all([...new Set(paths)].map(readUserText))).map(readSource);
  const finder = new FlowFinder(given);
  const sources = [...given];
  for (const source of given) {
    const started = await finder.startedBy(source);
    sources.push(...started.filter(({ value }) => !sources.some((known) => known.value.key === value.key)));
  }
  const names = sources.map(({ name }) => name);
  await refuseToOverwrite(out, [people, ...names]);
  try {
    readCheckedFlows(sources);
  } catch (error) {
    throw error instanceof InputError ? new FlowErrors(error.problems) : error;
  }

  const flows = sources.map(({ value }) => value);
  const scenarios: Scenario[] = [];
  const covered: CoveredFlow[] = [];
  for (const { name, value: flow } of given) {
    const found = cover({ flow, others: flows, directory, now: Date.now() }, optionsFor(name));
    scenarios.push(...found.scenarios);
    covered.push({
      key: flow.key,
      disposals: flow.disposals.length,
      scenarios: found.scenarios.length,
      missed: found.missed,
    });
  }
  if (scenarios.length === 0) return covered;

  const folder = dirname(resolve(out));
  const fromOut = (file: string) => relative(folder, file).replaceAll(sep, '/');
  await writeUserFile(out, writeScenarios({ directory: fromOut(people), flows: names.map(fromOut), scenarios }));
  return covered;
}
