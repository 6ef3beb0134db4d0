import { z } from 'zod';
import type { DirectoryData } from '../core/directory/schema.ts';
import type { NamedText } from '../core/flow/file.ts';
import { flowSchema } from '../core/flow/schema.ts';
import { InputError, type InputProblem } from '../core/input/error.ts';
import { readYaml } from '../core/input/yaml.ts';
import { examine, type FlowSource, type PlacedFinding, type PlacedProof, readSource } from '../core/proof/examine.ts';
import type { ProofOptions } from '../core/proof/types.ts';
import { readUserText } from './files.ts';
import { FlowFinder } from './flow-files.ts';

export interface CheckedFile extends Omit<PlacedProof, 'findings'> {
  file: string;
  key?: string;
  /** It cannot be read, or is no flow file at all. */
  unusable?: boolean;
  findings: (Pick<PlacedFinding, 'rule' | 'severity'> & InputProblem & Partial<PlacedFinding>)[];
}

const claimsToBeFlow = z.looseObject({ format: flowSchema.shape.format });

async function read(file: string): Promise<FlowSource | CheckedFile> {
  let text: NamedText | undefined;
  try {
    const read = await readUserText(file);
    readYaml(read.text, file, claimsToBeFlow);
    text = read;
    return readSource(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const findings = error.problems.map((problem) => ({ ...problem, rule: 'file', severity: 'error' as const }));
    return { file, unusable: !text, findings, exhaustive: false, searched: false, states: 0, starterClasses: 0 };
  }
}

/** Each file in turn: one that is broken keeps no other from being checked. */
export async function* checkFiles(
  paths: readonly string[],
  directory: DirectoryData | undefined,
  optionsFor: (file: string) => ProofOptions,
): AsyncIterable<CheckedFile> {
  const files = [];
  for (const path of new Set(paths)) files.push(await read(path));
  const finder = new FlowFinder(files.filter((file) => 'value' in file));
  for (const file of files) {
    if (!('value' in file)) {
      yield file;
      continue;
    }
    const started = await finder.startedBy(file);
    const input = { others: started.map(({ value }) => value), directory, now: Date.now() };
    yield { file: file.name, key: file.value.key, ...examine(file, started, input, optionsFor(file.name)) };
  }
}
