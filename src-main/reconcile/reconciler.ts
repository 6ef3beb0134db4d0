import { type Fate, type Gateway, type Keep, redo, settle, settledBy } from './fate.ts';
import { type BizRecord, isUnsettled, latestOf, STATES, type State, supersedes } from './record.ts';
import { type BizTable, PAGE } from './table.ts';

export const MOST_TASKS = 100_000;
const AT_ONCE = 50;

export interface Sides {
  logged: readonly BizRecord[];
  table: Pick<BizTable, 'between' | 'getMany'>;
  keep: Keep;
  engine: Gateway & { lookUp(ids: string[]): Promise<Map<string, Fate>> };
}

/**
 * `add` and `update` bring `BIZ_WF` up to the log, and `settle` asks the engine. `waiting` is queued or dead there.
 * A `mismatch` is settled in `BIZ_WF`, but otherwise than the engine says, and is left to a person.
 */
export const FINDINGS = ['add', 'update', 'settle', 'waiting', 'mismatch', 'failed', 'agreed'] as const;
export type Finding = (typeof FINDINGS)[number];

/** One task, as the three sides have it. */
export interface Comparison {
  record: BizRecord;
  log: State | null;
  table: State | null;
  engine: Fate['result'] | 'unseen';
  /** Its state in `BIZ_WF` once applied. */
  after: State;
  finding: Finding;
}

const isChange = ({ finding }: Comparison): boolean => ['add', 'update', 'settle'].includes(finding);

function compareOne(record: BizRecord, line?: BizRecord, row?: BizRecord, fate?: Fate): Comparison {
  const after = isUnsettled(record) ? settledBy(record, fate ?? { result: 'abandoned' }) : record;
  const findingOf = (): Finding => {
    if (record !== row) return row ? 'update' : 'add';
    if (isUnsettled(record)) return isUnsettled(after) ? 'waiting' : 'settle';
    const failed = record.state === STATES.failed;
    if (failed === (fate?.result === 'applied')) return 'mismatch';
    return failed ? 'failed' : 'agreed';
  };
  const sides = { log: line?.state ?? null, table: row?.state ?? null, engine: fate?.result ?? ('unseen' as const) };
  return { record, ...sides, after: after.state, finding: findingOf() };
}

/** Every task first sent in the range, oldest first; undefined if there are too many. Changes nothing. */
export async function compare({ logged, table, engine }: Sides, from: number, to: number) {
  const lines = latestOf(logged.filter(({ at }) => from <= at && at < to));
  const rows = new Map<string, BizRecord>();
  for await (const page of table.between(from, to)) {
    for (const row of page) rows.set(row.id, row);
    if (rows.size > MOST_TASKS) return undefined;
  }
  for (const [id, row] of await table.getMany([...lines.keys()].filter((id) => !rows.has(id)))) rows.set(id, row);
  const ahead = [...lines.values()].filter((line) => {
    const row = rows.get(line.id);
    return !row || supersedes(line, row);
  });
  const records = [...latestOf([...rows.values(), ...ahead]).values()].sort((one, other) => one.at - other.at);
  if (records.length > MOST_TASKS) return undefined;

  const comparisons: Comparison[] = [];
  for (let start = 0; start < records.length; start += PAGE) {
    const page = records.slice(start, start + PAGE);
    const fates = await engine.lookUp(page.map(({ commandId }) => commandId));
    for (const one of page)
      comparisons.push(compareOne(one, lines.get(one.id), rows.get(one.id), fates.get(one.commandId)));
  }
  return comparisons;
}

/** Several at a time, and never leaves one running after a failure. */
async function forEach<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < items.length; start += AT_ONCE) {
    const running = items.slice(start, start + AT_ONCE).map(work);
    await Promise.allSettled(running);
    await Promise.all(running);
  }
}

/** Adds what only the log has, and settles every unknown. Gives how many tasks that changed. */
export async function apply({ keep, engine }: Sides, comparisons: Comparison[]): Promise<number> {
  const changes = comparisons.filter(isChange);
  await forEach(changes, async ({ record, finding }) => {
    if (finding !== 'settle') await keep(record);
    await settle(engine, keep, record);
  });
  return changes.length;
}

/** Repeats the engine call of each failed task. Gives how many the engine applied. */
export async function resubmit({ keep, engine }: Sides, comparisons: Comparison[]): Promise<number> {
  let applied = 0;
  const failed = comparisons.filter(({ finding }) => finding === 'failed');
  // The tasks of one instance keep their order.
  const threads = Map.groupBy(failed, ({ record }) => record.instance ?? record);
  await forEach([...threads.values()], async (thread) => {
    for (const { record } of thread) if ((await redo(engine, keep, record)).state === STATES.resubmitted) applied++;
  });
  return applied;
}
