import { RECONCILE_WORDS as WORDS } from '../../core/reconcile-words.ts';
import { timeIn } from '../../core/time/calendar.ts';
import { writeSheet } from '../../interchange/sheets.ts';
import type { Comparison } from '../../reconcile/reconciler.ts';
import type { State } from '../../reconcile/record.ts';
import { PAGE } from '../../reconcile/table.ts';
import { readPublished } from '../../store/published.ts';
import type { Db } from '../../store/tables.ts';
import type { Export } from './run.ts';

const HEADINGS = {
  en: 'Task,Time,Matter,Business key,Instance,Work item,Operation,Operator,Log,BIZ_WF,Engine,Finding,Code,Cause',
  zh: '任务编号,时间,事项代码,业务主键,实例编号,工作项,操作,操作人,日志,BIZ_WF,引擎,结论,代码,原因',
};

/** The saved form is never shown. Above the admin's clearance, neither is the business key nor the cause. */
export async function rowsOf(db: Db, clearance: number, comparisons: Comparison[]) {
  const above = new Set<string | null>();
  for (let start = 0; start < comparisons.length; start += PAGE) {
    const ids = comparisons.slice(start, start + PAGE).flatMap(({ record }) => record.instance ?? []);
    const secret = db.selectFrom('T_Instance').select('id').where('secrecy', '>', clearance);
    for (const { id } of await secret.where('id', 'in', ids).execute()) above.add(id);
  }
  return comparisons.map(({ record: { form, ...record }, ...sides }) => {
    const withheld = above.has(record.instance) || Number(form.secrecy) > clearance;
    return { ...record, ...sides, ...(withheld ? { businessKey: null, message: null } : {}) };
  });
}

export async function sheetOf(
  db: Db,
  rows: Awaited<ReturnType<typeof rowsOf>>,
  { format, language, timeZone }: Export,
) {
  const { directory } = await readPublished(db);
  const stateOf = (state: State | null) => (state === null ? null : WORDS.state[state]?.[language]);
  const cells = rows.map((row) => [
    row.id,
    timeIn(timeZone, row.at),
    ...[row.matter, row.businessKey, row.instance, row.item],
    ...[WORDS.operation[row.operation]?.[language], directory.nameOf(row.operator)],
    ...[stateOf(row.log), stateOf(row.table), WORDS.engine[row.engine][language]],
    ...[WORDS.finding[row.finding][language], row.code, row.message],
  ]);
  return writeSheet(format, 'BIZ_WF', [HEADINGS[language].split(','), ...cells]);
}
