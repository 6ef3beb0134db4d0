import { z } from 'zod';
import type { DirectoryData } from '../core/directory/schema.ts';
import { type FlowSource, readSource } from '../core/flow/file.ts';
import { flowSchema } from '../core/flow/schema.ts';
import { InputError, type InputProblem } from '../core/input/error.ts';
import { readYaml, type YamlFile } from '../core/input/yaml.ts';
import { own } from '../core/names.ts';
import { examine, type PlacedFinding, type PlacedProof } from '../core/proof/examine.ts';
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

const KINDS = { statuses: ['Status', '状态'], disposals: ['Disposal', '处理'], fields: ['Field', '字段'] };

/** Says, by key, which element a problem's line is in. */
function named(problem: InputProblem, { value, lineOf }: YamlFile<Record<string, unknown>>): InputProblem {
  const isAbove = (...path: PropertyKey[]) => lineOf(path) <= (problem.line ?? 0);
  const section = Object.keys(value).findLast((key) => isAbove(key)) ?? '';
  const [en, zh] = own(KINDS, section) ?? [];
  const elements = value[section];
  const key: unknown = Array.isArray(elements) && elements.findLast((_, index) => isAbove(section, index))?.key;
  if (!en || typeof key !== 'string') return problem;
  const { message } = problem;
  return { ...problem, message: { en: `${en} "${key}": ${message.en}`, zh: `${zh}“${key}”：${message.zh}` } };
}

async function read(file: string): Promise<FlowSource | CheckedFile> {
  let claimed: YamlFile<Record<string, unknown>> | undefined;
  try {
    const source = await readUserText(file);
    claimed = readYaml(source.text, file, claimsToBeFlow);
    return readSource(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const findings = error.problems
      .map((problem) => (claimed ? named(problem, claimed) : problem))
      .map((problem) => ({ ...problem, rule: 'file', severity: 'error' as const }));
    return { file, unusable: !claimed, findings, exhaustive: false, searched: false, states: 0, starterClasses: 0 };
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
