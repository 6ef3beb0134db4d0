import { readdir, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { checkDirectory } from '../core/directory/check.ts';
import { type DirectoryData, directorySchema } from '../core/directory/schema.ts';
import { readCheckedFlows } from '../core/flow/file.ts';
import { InputError, inputError } from '../core/input/error.ts';
import { readYaml } from '../core/input/yaml.ts';
import { readScenarios, type Scenario } from '../core/scenario/file.ts';
import type { ScenarioSetup } from '../core/scenario/target.ts';
import { DEFAULT_TIME_ZONE } from '../core/time/calendar.ts';
import { readUserFile, unreadable } from './files.ts';
import { readPeople } from './people/index.ts';
import { decodeText } from './text.ts';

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
      throw inputError('this folder holds no *.scenarios.yaml file', '此文件夹中没有 *.scenarios.yaml 文件', {
        file: path,
      });
    }
    for (const file of found) files.set(resolve(file), file);
  }
  return [...files.values()];
}

type Read = (file: string) => Promise<Uint8Array>;

/** A staff list; or JSON as the stepper writes it, which holds all that a directory does. Throws `InputError`. */
export async function loadDirectory(file: string, read: Read = readUserFile): Promise<DirectoryData> {
  const bytes = await read(file);
  const directory = /\.json$/i.test(file)
    ? readYaml(decodeText(bytes), file, directorySchema).value
    : await readPeople(bytes, file);
  const problems = checkDirectory(directory).map((problem) => ({ file, ...problem }));
  if (problems.length > 0) throw new InputError(problems);
  return directory;
}

/** A scenario file with the directory and the flows that it names. Throws `InputError`. */
export async function loadScenarios(
  path: string,
  read: Read = readUserFile,
): Promise<{ scenarios: Scenario[]; setup: ScenarioSetup }> {
  const readText = async (name: string) => ({ name, text: decodeText(await read(name)) });
  const { text } = await readText(path);
  const { scenarios, admins = [], timeZone = DEFAULT_TIME_ZONE, series = [], ...file } = readScenarios(text, path);
  // A file written on Windows runs everywhere.
  const beside = (name: string) => (isAbsolute(name) ? name : join(dirname(path), ...name.split('\\')));

  const directory = await loadDirectory(beside(file.directory), read);
  const texts = await Promise.all(file.flows.map((name) => readText(beside(name))));
  const flows = readCheckedFlows(texts, undefined, { runnable: true });

  const laterFlows: ScenarioSetup['laterFlows'] = {};
  const known = (key: string) => [...Object.values(laterFlows), ...flows].find((flow) => flow.key === key);
  for (const name of new Set(
    scenarios.flatMap(({ steps }) => steps.flatMap((step) => ('publish' in step ? step.publish : []))),
  )) {
    const [flow] = readCheckedFlows([await readText(beside(name))], known, { runnable: true });
    if (flow) laterFlows[name] = flow;
  }
  return { scenarios, setup: { directory, flows, admins, timeZone, series, laterFlows } };
}
