import { decide } from '../core/decide.ts';
import { Directory } from '../core/directory/directory.ts';
import type { DirectoryData } from '../core/directory/schema.ts';
import type { By } from '../engine/audit.ts';
import type { Engine } from '../engine/engine.ts';
import type { Importer, Outcome } from '../interchange/osworkflow/importer.ts';
import type { Reader } from './readers.ts';

export interface AdoptionOptions {
  /** How many entries the dump has. */
  total: number;
  dryRun: boolean;
  /** Whoever is logged as having imported the documents. */
  actor: string;
  by: By;
}

export type AdoptionReport = ReturnType<Importer['report']> & { dryRun: boolean };
export type AdoptionEvent = { done: number; total: number; report?: AdoptionReport };

const AT_ONCE = 100;
/** Command ids are scoped to this whoever imports, so that a second run finds the first one's. */
const IMPORTER = 'import:osworkflow';

/** Brings in the people and entries of the dump that a thread holds, each entry by one command. Last comes the report. */
export async function* adoptDump(
  engine: Engine,
  dump: Reader,
  options: AdoptionOptions,
): AsyncGenerator<AdoptionEvent> {
  const { total, dryRun, actor, by } = options;
  const { catalog } = engine;
  const caller = { id: IMPORTER, admin: true, credential: by.credential };
  const merged = (current: DirectoryData) => dump.read('mergeDumpPeople', current);
  const directory = dryRun
    ? new Directory(await merged(catalog.directory.data))
    : await catalog.changeDirectory(merged, by, 'OSWorkflow');

  async function outcomeOf({ name, start }: ReturnType<Importer['prepare']>[number]): Promise<Outcome> {
    // An id that was refused stays refused, so each attempt has its own.
    let id = '';
    for (let attempt = 1; ; attempt++) {
      id = `${name}:${attempt}`;
      const { result } = (await engine.lookUp(IMPORTER, id)) ?? {};
      if (result === 'applied' || result === 'queued') return 'already';
      if (!result) break;
    }
    if ('en' in start) return start;
    const command = { id, actor, ...start };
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

  for (let done = 0; done < total; done += AT_ONCE) {
    yield { done, total };
    const entries = await dump.read('prepareEntries', { first: done, count: AT_ONCE });
    await dump.read('settleEntries', { first: done, outcomes: await Promise.all(entries.map(outcomeOf)) });
  }
  const report = await dump.read('dumpReport', undefined);
  if (!dryRun) await engine.audit({ by, action: 'osworkflow.import', detail: report.tables });
  yield { done: total, total, report: { dryRun, ...report } };
}
