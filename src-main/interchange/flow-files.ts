import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type FlowSource, readSource } from '../core/flow/file.ts';
import { withStartedFlows } from '../core/flow/started.ts';
import { InputError } from '../core/input/error.ts';
import { readUserText } from './files.ts';

const FLOW_FILE = /\.flow\.ya?ml$/i;

/** Finds the flows that others start: among those given, else among the flow files beside them. */
export class FlowFinder {
  readonly #given: readonly FlowSource[];
  readonly #folders = new Map<string, Promise<FlowSource[]>>();

  constructor(given: readonly FlowSource[]) {
    this.#given = given;
  }

  /** All that `source` starts, directly or not. One that cannot be found is left for the checks to report. */
  async startedBy(source: FlowSource): Promise<FlowSource[]> {
    const folders = [...new Set([source, ...this.#given].map(({ name }) => dirname(name)))];
    const candidates = [source, ...this.#given];
    for (;;) {
      let missing = false;
      const find = (key: string) => candidates.find(({ value }) => value.key === key);
      const flows = withStartedFlows([source.value.key], (key) => {
        missing ||= !find(key);
        return find(key)?.value;
      });
      const folder = folders.shift();
      if (!missing || folder === undefined) return flows.slice(1).flatMap(({ key }) => find(key) ?? []);
      const beside = this.#folders.get(folder) ?? flowsIn(folder);
      this.#folders.set(folder, beside);
      candidates.push(...(await beside));
    }
  }
}

/** Of several files with one key, the one that is named after it comes first. Files that are no flows are passed over. */
async function flowsIn(folder: string): Promise<FlowSource[]> {
  const named: FlowSource[] = [];
  const others: FlowSource[] = [];
  for (const name of (await readdir(folder)).filter((one) => FLOW_FILE.test(one)).sort()) {
    try {
      const source = readSource(await readUserText(join(folder, name)));
      (name.replace(FLOW_FILE, '') === source.value.key ? named : others).push(source);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return [...named, ...others];
}
