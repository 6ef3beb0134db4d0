import { setImmediate as breathe } from 'node:timers/promises';
import { decide } from '../core/decide.ts';
import { Directory } from '../core/directory/directory.ts';
import { listOf, own } from '../core/names.ts';
import type { Words } from '../core/words.ts';
import type { By } from '../engine/audit.ts';
import type { Engine } from '../engine/engine.ts';
import { keyFrom } from '../interchange/convert/variables.ts';
import { adoptionOf, type Entry, hasSteps } from '../interchange/osworkflow/entry.ts';
import { type Account, Ledger, type Skipped } from '../interchange/osworkflow/ledger.ts';
import type { Dump } from '../interchange/osworkflow/tables.ts';

export interface AdoptionOptions {
  dryRun: boolean;
  /** OSWorkflow's names for workflows, to flow keys, where they differ. */
  flows: Record<string, string>;
  /** Whoever is logged as having imported the documents. */
  actor: string;
  timeZone: string;
  by: By;
}

export interface AdoptionReport {
  dryRun: boolean;
  tables: Account[];
  /** `flow` is absent where none is published. */
  workflows: { name: string; flow?: string; entries: number }[];
  skipped: Skipped[];
}

export type AdoptionEvent = { done: number; total: number; report?: AdoptionReport };

const AT_ONCE = 100;
/** Command ids are scoped to this whoever imports, so that a second run finds the first one's. */
const IMPORTER = 'import:osworkflow';

/** Brings a dump's people and entries in, each entry by one command. Yields its progress, and last its report. */
export async function* adoptDump(engine: Engine, dump: Dump, options: AdoptionOptions): AsyncGenerator<AdoptionEvent> {
  const { dryRun, actor, timeZone, by } = options;
  const { catalog } = engine;
  const caller = { id: IMPORTER, admin: true, credential: by.credential };
  const ledger = new Ledger(dump);
  const keyOf = (name: string) => own(options.flows, name) ?? keyFrom(name, 'workflow');
  const flowOf = (name: string) => listOf(catalog.flow(keyOf(name))).find(hasSteps);
  const directory = dryRun
    ? new Directory(ledger.mergePeople(catalog.directory.data))
    : await catalog.changeDirectory((current) => ledger.mergePeople(current), by, 'OSWorkflow');

  async function outcomeOf(entry: Entry): Promise<'imported' | 'already' | Words> {
    const { ID, NAME } = entry.row;
    const key = keyOf(NAME);
    // An id that was refused stays refused, so each attempt has its own.
    let id = '';
    for (let attempt = 1; ; attempt++) {
      id = `${keyFrom(NAME, 'workflow')}:${ID}:${attempt}`;
      const { result } = (await engine.lookUp(IMPORTER, id)) ?? {};
      if (result === 'applied' || result === 'queued') return 'already';
      if (!result) break;
    }
    const flow = flowOf(NAME);
    if (!flow)
      return {
        en: `no flow "${key}" has been converted from the workflow "${NAME}" and published`,
        zh: `工作流“${NAME}”尚未转换并发布为流程“${key}”`,
      };
    const adoption = adoptionOf(entry, flow, { directory, timeZone });
    if ('en' in adoption) return adoption;
    const command = { id, actor, ...adoption };
    if (dryRun) {
      const { refusal } = await engine.read(
        (family, world) => decide(family, command, { ...world, directory }),
        caller,
      );
      return refusal?.message ?? 'imported';
    }
    const answer = await engine.submit(command, caller);
    if (answer.result === 'applied') return 'imported';
    if (answer.result === 'refused') return answer.refusal.message;
    return {
      en: `its command is ${answer.result}; run the import again`,
      zh: `其命令的状态为 ${answer.result}，请再次导入`,
    };
  }

  const { entries } = ledger;
  const total = entries.length;
  for (let done = 0; done < total; done += AT_ONCE) {
    yield { done, total };
    const batch = entries.slice(done, done + AT_ONCE);
    const settled = await Promise.all(batch.map(async (entry) => [entry, await outcomeOf(entry)] as const));
    for (const [entry, outcome] of settled) ledger.settle(entry, outcome);
    await breathe();
  }
  const tables = Object.values(ledger.accounts);
  const workflows = [...Map.groupBy(entries, ({ row }) => row.NAME)].map(([name, { length }]) => ({
    name,
    flow: flowOf(name)?.key,
    entries: length,
  }));
  if (!dryRun) await engine.audit({ by, action: 'osworkflow.import', detail: tables });
  yield { done: total, total, report: { dryRun, tables, workflows, skipped: ledger.skipped } };
}
