import { readdir, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { checkDirectory } from '../core/directory/check.ts';
import { readCheckedFlows } from '../core/flow/file.ts';
import { InputError } from '../core/input/error.ts';
import { readScenarios, type Scenario } from '../core/scenario/file.ts';
import type { ScenarioSetup } from '../core/scenario/target.ts';
import { DEFAULT_TIME_ZONE } from '../core/time/calendar.ts';
import { readUserFile, readUserText, unreadable } from './files.ts';
import { readPeople } from './people/index.ts';

const SCENARIO_FILE = /\.scenarios\.ya?ml$/i;

async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const found = entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .map((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : SCENARIO_FILE.test(path) ? [path] : [];
    });
  return (await Promise.all(found)).flat().sort();
}

/** The files named, and the scenario files in the folders named, each once. */
export async function findScenarioFiles(paths: readonly string[]): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const found = await stat(path)
      .then((status) => (status.isDirectory() ? filesUnder(path) : [path]))
      .catch((error) => {
        throw unreadable(path, error);
      });
    if (found.length === 0) {
      const message = { en: 'this folder holds no *.scenarios.yaml file', zh: '此文件夹中没有 *.scenarios.yaml 文件' };
      throw new InputError([{ file: path, message }]);
    }
    for (const file of found) files.set(resolve(file), file);
  }
  return [...files.values()];
}

/** A scenario file with the directory and the flows that it names. Throws `InputError`. */
export async function loadScenarios(path: string): Promise<{ scenarios: Scenario[]; setup: ScenarioSetup }> {
  const { text } = await readUserText(path);
  const { scenarios, admins = [], timeZone = DEFAULT_TIME_ZONE, series = [], ...file } = readScenarios(text, path);
  // A file written on Windows runs everywhere.
  const beside = (name: string) => (isAbsolute(name) ? name : join(dirname(path), ...name.split('\\')));

  const people = beside(file.directory);
  const directory = await readPeople(await readUserFile(people), people);
  const problems = checkDirectory(directory).map((problem) => ({ file: people, ...problem }));
  if (problems.length > 0) throw new InputError(problems);

  const texts = await Promise.all(file.flows.map((name) => readUserText(beside(name))));
  const flows = readCheckedFlows(texts, undefined, { runnable: true });

  const laterFlows: ScenarioSetup['laterFlows'] = {};
  const known = (key: string) => [...Object.values(laterFlows), ...flows].find((flow) => flow.key === key);
  for (const name of new Set(
    scenarios.flatMap(({ steps }) => steps.flatMap((step) => ('publish' in step ? step.publish : []))),
  )) {
    const [flow] = readCheckedFlows([await readUserText(beside(name))], known, { runnable: true });
    if (flow) laterFlows[name] = flow;
  }
  return { scenarios, setup: { directory, flows, admins, timeZone, series, laterFlows } };
}
