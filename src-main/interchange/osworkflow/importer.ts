import { Directory } from '../../core/directory/directory.ts';
import type { DirectoryData } from '../../core/directory/schema.ts';
import { listOf, own } from '../../core/names.ts';
import type { Words } from '../../core/words.ts';
import { type Published, readPublished } from '../../store/published.ts';
import type { Db } from '../../store/tables.ts';
import { keyFrom } from '../convert/variables.ts';
import { adoptionOf, type Entry, hasSteps } from './entry.ts';
import { Ledger } from './ledger.ts';
import { readCsvDump, readDatabase } from './sources.ts';
import { readDump } from './tables.ts';

export interface DumpSource {
  files?: File[];
  database?: string;
  /** OSWorkflow's names for workflows, to flow keys, where they differ. */
  flows: Record<string, string>;
  /** The workspace's. */
  timeZone: string;
  /** Of the times in the tables that name none. */
  dumpTimeZone: string;
}

export type Outcome = 'imported' | 'already' | Words;

/** A whole dump in memory, handed out a few entries at a time. */
export class Importer {
  readonly ledger: Ledger;
  readonly #source: DumpSource;
  readonly #flows: Published['flows'];
  #directory: Directory;

  static async open(db: Db, source: DumpSource): Promise<Importer> {
    const { files = [], database, dumpTimeZone } = source;
    const dump = readDump(await (database ? readDatabase(database) : readCsvDump(files)), dumpTimeZone);
    return new Importer(new Ledger(dump), source, await readPublished(db));
  }

  private constructor(ledger: Ledger, source: DumpSource, { flows, directory }: Published) {
    this.ledger = ledger;
    this.#source = source;
    this.#flows = flows;
    this.#directory = directory;
  }

  mergePeople(current: DirectoryData): DirectoryData {
    this.#directory = new Directory(this.ledger.mergePeople(current));
    return this.#directory.data;
  }

  /** For each entry: a name that is the same in every run, and what starts it here or why nothing can. */
  prepare(first: number, count: number) {
    return this.ledger.entries
      .slice(first, first + count)
      .map((entry) => ({ name: `${keyFrom(entry.row.NAME, 'workflow')}:${entry.row.ID}`, start: this.#start(entry) }));
  }

  settle(first: number, outcomes: Outcome[]): void {
    for (const [index, outcome] of outcomes.entries())
      for (const entry of listOf(this.ledger.entries[first + index])) this.ledger.settle(entry, outcome);
  }

  /** A workflow's `flow` is absent where none is published. */
  report() {
    const { accounts, entries, skipped } = this.ledger;
    const workflows = [...Map.groupBy(entries, ({ row }) => row.NAME)].map(([name, { length }]) => ({
      name,
      flow: this.#flowOf(name)?.key,
      entries: length,
    }));
    return { tables: Object.values(accounts), workflows, skipped };
  }

  #keyOf = (name: string) => own(this.#source.flows, name) ?? keyFrom(name, 'workflow');
  #flowOf = (name: string) => listOf(this.#flows.get(this.#keyOf(name))?.at(-1)).find(hasSteps);

  #start(entry: Entry): ReturnType<typeof adoptionOf> {
    const { NAME } = entry.row;
    const [key, flow] = [this.#keyOf(NAME), this.#flowOf(NAME)];
    if (flow) return adoptionOf(entry, flow, { directory: this.#directory, timeZone: this.#source.timeZone });
    return {
      en: `no flow "${key}" has been converted from the workflow "${NAME}" and published`,
      zh: `工作流“${NAME}”尚未转换并发布为流程“${key}”`,
    };
  }
}
