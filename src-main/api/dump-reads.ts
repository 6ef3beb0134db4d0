import assert from 'node:assert/strict';
import type { DirectoryData } from '../core/directory/schema.ts';
import type { DumpSource, Importer, Outcome } from '../interchange/osworkflow/importer.ts';
import type { Db } from '../store/tables.ts';

// An import has a reading thread to itself, which holds its dump from `openDump` until the thread is closed.
let opened: Importer | undefined;

function importer(): Importer {
  assert(opened, 'No dump is open');
  return opened;
}

/** Gives the number of entries. */
export async function openDump(db: Db, source: DumpSource): Promise<number> {
  opened = await (await import('../interchange/osworkflow/importer.ts')).Importer.open(db, source);
  return opened.ledger.entries.length;
}

export const mergeDumpPeople = async (_: Db, current: DirectoryData) => importer().mergePeople(current);

export const prepareEntries = async (_: Db, { first, count }: { first: number; count: number }) =>
  importer().prepare(first, count);

export const settleEntries = async (_: Db, { first, outcomes }: { first: number; outcomes: Outcome[] }) =>
  importer().settle(first, outcomes);

export const dumpReport = async () => importer().report();
