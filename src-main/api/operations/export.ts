import { nameOf } from '../../core/flow/schema.ts';
import type { InstanceState } from '../../core/instance.ts';
import { own } from '../../core/names.ts';
import { timeIn } from '../../core/time/calendar.ts';
import type { Language, Words } from '../../core/words.ts';
import { cellsOf, matching, placesOf, type SearchFilter } from '../../engine/diagnosis/search.ts';
import { openSurvey, type Viewpoint } from '../../engine/diagnosis/survey.ts';
import { type SheetFormat, type SheetRows, writeSheet } from '../../interchange/sheets.ts';
import type { Db } from '../../store/tables.ts';
import { MAX_EXPORTED_ROWS } from '../limits.ts';

const HEADINGS = {
  en: 'Instance,Title,Number,Business key,Flow,Version,State,Status,Holders,Starter,Started,Ended'.split(','),
  zh: '实例编号,标题,文号,业务主键,流程,版本,状态,当前环节,办理人,发起人,发起时间,结束时间'.split(','),
};

const STATES: Record<InstanceState, Words> = {
  draft: { en: 'Draft', zh: '草稿' },
  running: { en: 'Running', zh: '流转中' },
  suspended: { en: 'Suspended', zh: '已挂起' },
  completed: { en: 'Completed', zh: '已办结' },
  voided: { en: 'Voided', zh: '已作废' },
};

/** Where one flow is asked for, each of its fields has a column. Nothing where there are too many rows. */
export async function exportInstances(
  db: Db,
  query: Viewpoint & SearchFilter & { format: SheetFormat; language: Language },
) {
  const { format, language } = query;
  const survey = await openSurvey(db, query);
  const { directory, timeZone, flow: flowOf } = survey.outlook;
  const fields = (query.flow === undefined ? undefined : flowOf(query.flow)?.fields) ?? [];
  const listed = (words: unknown[]) => [...new Set(words)].join(language === 'zh' ? '、' : ', ');
  const timeOf = (at?: number) => at && timeIn(timeZone, at);

  const rows: SheetRows[number][] = [[...HEADINGS[language], ...fields.map(nameOf)]];
  for await (const instance of matching(survey, query)) {
    if (rows.length > MAX_EXPORTED_ROWS) return undefined;
    const flow = flowOf(instance.flow, instance.version);
    const said = instance.secrecy <= query.clearance ? instance : undefined;
    const places = placesOf(instance);
    const values = fields.map(({ key }) => {
      const field = flow?.definitions.get(key);
      const cells = field ? cellsOf(directory, field, own(said?.fields, key)) : [];
      return cells.length > 1 ? cells.join('; ') : (cells[0] as string | number | boolean | undefined);
    });
    rows.push([
      ...[instance.id, said?.title, instance.documentNumber, said?.businessKey],
      ...[flow?.name, instance.version, STATES[instance.state][language]],
      listed(places.map(({ status }) => flow?.nameOf(status))),
      listed(places.flatMap(({ holders }) => holders.map((id) => directory.nameOf(id)))),
      ...[directory.nameOf(instance.starter.person), timeOf(instance.startedAt), timeOf(instance.endedAt)],
      ...values,
    ]);
  }
  return {
    count: rows.length - 1,
    bytes: await writeSheet(format, language === 'zh' ? '流程实例' : 'Instances', rows),
  };
}
