import type { Language } from '../../core/words.ts';
import { wordsOf } from '../../core/words.ts';
import type { SheetFormat } from '../../interchange/sheets.ts';
import type { Gateway, Keep } from '../../reconcile/fate.ts';
import { readLogs } from '../../reconcile/log-reader.ts';
import { apply, compare, FINDINGS, type Finding, MOST_TASKS, resubmit } from '../../reconcile/reconciler.ts';
import { BizTable } from '../../reconcile/table.ts';
import type { Db } from '../../store/tables.ts';
import { failure } from '../errors.ts';
import { fatesOf } from './fates.ts';
import { rowsOf, sheetOf } from './report.ts';

const MOST_ROWS = 1_000;

/** What only the engine's own thread can do. */
export type EngineSide = Gateway & { audit(action: Exclude<Reconciliation['action'], 'preview'>): Promise<void> };

export interface Reconciliation {
  system: string;
  database: string;
  password?: string;
  from: number;
  to: number;
  logs: File[];
  clearance: number;
  action: 'preview' | 'apply' | 'resubmit' | 'export';
  /** The one task to resubmit. */
  id?: string;
}

export interface Export {
  format: SheetFormat;
  language: Language;
  timeZone: string;
}

function unusable(error: unknown): never {
  const { en, zh } = wordsOf(error);
  throw failure('invalid-input', `The business database cannot be used: ${en}`, `无法使用业务数据库：${zh}`);
}

/** Compares the three sides, and again after an action that changes them. */
async function run(db: Db, query: Reconciliation, engine: EngineSide) {
  const { system, database, password, from, to, action, id } = query;
  const { lookUp, requireRightSystem } = fatesOf(db, system);
  const { records, ...lines } = await readLogs(query.logs);
  const table = await BizTable.open(database, { password }).catch(unusable);
  const keep: Keep = (record) => table.keep(record).catch(unusable);
  const sides = { logged: records, table, keep, engine: { send: engine.send, settle: engine.settle, lookUp } };
  async function look() {
    const found = await compare(sides, from, to).catch(unusable);
    if (found) return found;
    throw failure(
      'too-large',
      `The range has more than ${MOST_TASKS} tasks. Narrow it.`,
      `该时间段的任务超过 ${MOST_TASKS} 个，请缩小范围。`,
    );
  }
  try {
    const before = await look();
    requireRightSystem();
    if (action !== 'preview') await engine.audit(action);
    if (action === 'preview' || action === 'export') return { lines, changed: 0, comparisons: before };
    const meant = before.filter(({ record }) => (id ?? record.id) === record.id);
    const changed = await (action === 'apply' ? apply : resubmit)(sides, meant);
    return { lines, changed, comparisons: await look() };
  } finally {
    await table.close();
  }
}

export async function reconcile(db: Db, query: Reconciliation, engine: EngineSide) {
  const { lines, changed, comparisons } = await run(db, query, engine);
  const groups = Object.groupBy(comparisons, ({ finding }) => finding);
  const counts = Object.fromEntries(FINDINGS.map((finding) => [finding, groups[finding]?.length ?? 0]));
  const shown = FINDINGS.flatMap((finding) => groups[finding]?.slice(0, MOST_ROWS) ?? []);
  const rows = await rowsOf(db, query.clearance, shown);
  return { ...lines, changed, total: comparisons.length, counts: counts as Record<Finding, number>, rows };
}

export async function exportReconciliation(db: Db, query: Reconciliation & Export, engine: EngineSide) {
  const { comparisons } = await run(db, query, engine);
  return sheetOf(db, await rowsOf(db, query.clearance, comparisons), query);
}
