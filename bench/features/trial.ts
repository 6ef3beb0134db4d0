import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flowText } from '../history/office.ts';

const USUAL = { instances: 2_000, running: 400, statuses: 20, steps: 30, people: 1_000, readers: 100, entries: 500 };
export type Sizes = typeof USUAL;

/** Each feature, and what its size counts. */
export const FEATURES = {
  'Search, a word that matches nothing': 'instances',
  'Search, a value in any field': 'instances',
  'Stuck list': 'running',
  'Heat map': 'instances',
  'Proof, with the directory growing too': 'statuses',
  Layout: 'statuses',
  'Import, staff CSV': 'people',
  'Import, staff XLSX': 'people',
  'Import, OSWorkflow': 'steps',
  'Import, BPMN': 'steps',
  'Import, OSWorkflow data': 'entries',
  Circulation: 'readers',
  Verify: 'instances',
  Backup: 'instances',
  'Migration to a new flow version': 'running',
  "A schema migration's copy": 'instances',
} as const satisfies Record<string, keyof Sizes>;
export type Feature = keyof typeof FEATURES;

export const WAYS = ['window', 'HTTP', 'command line', 'opening'] as const;
export const ABSENT = '查无此词';

/** The measurements at one size. */
export class Trial {
  readonly sizes: Sizes;
  readonly folder: string;
  readonly workspace: string;
  readonly milliseconds = new Map<`${Feature}|${(typeof WAYS)[number]}`, number>();
  #last = 0;

  constructor(scale: number, folder: string) {
    this.sizes = Object.fromEntries(Object.entries(USUAL).map(([name, size]) => [name, size * scale])) as Sizes;
    this.folder = folder;
    this.workspace = join(folder, 'workspace');
  }

  /** Another number at each call, so that no way in is given what an earlier one has already stored. */
  next = (): number => ++this.#last;

  timer(way: (typeof WAYS)[number]) {
    return async <T>(feature: Feature, work: () => Promise<T>): Promise<T> => {
      const began = performance.now();
      const result = await work();
      const took = performance.now() - began;
      this.milliseconds.set(`${feature}|${way}`, took);
      console.error(`${feature}, ${way}, ${this.sizes[FEATURES[feature]]}: ${Math.round(took)} ms`);
      return result;
    };
  }

  /** Gives its path. */
  async saved(file: File, folder = this.folder): Promise<string> {
    await writeFile(join(folder, file.name), await file.bytes());
    return join(folder, file.name);
  }

  /** A version of approval-5 that leaves its running instances out of date. */
  async newVersion() {
    const text = (await flowText('approval-5')).replace('五级审批', `五级审批${this.next()}`);
    return { files: [{ name: 'approval-5.flow.yaml', text }] };
  }
}
