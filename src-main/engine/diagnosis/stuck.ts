import { millisecondsInDay } from 'date-fns/constants';
import { Directory } from '../../core/directory/directory.ts';
import type { DirectoryData } from '../../core/directory/schema.ts';
import type { SummaryRow } from '../../store/reads/summary.ts';
import type { Db } from '../../store/tables.ts';
import { CAUSE_KINDS, type Cause, type CauseKind } from './cause.ts';
import { type Examination, examine, joined } from './examine.ts';
import { troubledRows } from './queued.ts';
import { openInstances, openSurvey, type Survey, summaryRowOf, type Viewpoint } from './survey.ts';

const MOST_CAUSES = 20;

type StuckRow = SummaryRow & { causes: Cause[] };

const gravity = (one?: Cause, other?: Cause): number =>
  one && other ? CAUSE_KINDS.indexOf(one.kind) - CAUSE_KINDS.indexOf(other.kind) || one.since - other.since : 0;

/** It reads the open instances and the queue, and none of the history. */
async function diagnose(survey: Survey, idleAfter: number): Promise<StuckRow[]> {
  const { session, outlook, clearance } = survey;
  const troubled = await troubledRows(session.db);
  const examined = new Map<string, Examination & { row: SummaryRow }>();
  for await (const { instance, rows } of openInstances(survey)) {
    const flow = outlook.flow(instance.flow, instance.version);
    if (!flow) continue;
    const criteria = { cleared: instance.secrecy <= clearance, idleAfter, queue: troubled.get(instance.id) ?? [] };
    const found = await examine({ instance, flow, rows, outlook }, criteria);
    if (found.causes.length + found.awaited.length > 0)
      examined.set(instance.id, { ...found, row: summaryRowOf(instance) });
  }
  function rootsOf(id: string): Cause[] {
    const { causes = [], awaited = [] } = examined.get(id) ?? {};
    const below = awaited.flatMap(({ child, lead }) =>
      rootsOf(child).map((cause) => ({ ...cause, words: joined(lead, cause.words) })),
    );
    return [...causes, ...below];
  }
  return [...examined]
    .map(([id, { row }]) => ({ ...row, causes: rootsOf(id).sort(gravity) }))
    .filter(({ causes }) => causes.length > 0)
    .sort((one, other) => gravity(one.causes[0], other.causes[0]));
}

function narrowed(rows: StuckRow[], keeps: (cause: Cause, row: StuckRow) => boolean): StuckRow[] {
  return rows
    .map((row) => ({ ...row, causes: row.causes.filter((cause) => keeps(cause, row)).slice(0, MOST_CAUSES) }))
    .filter(({ causes }) => causes.length > 0);
}

interface StuckQuery {
  idleDays: number;
  kind?: CauseKind;
  flow?: string;
  offset: number;
  limit: number;
}

/** Gravest and oldest first. `counts` is of the instances with each kind of cause, whichever kind is asked for. */
export async function stuck(db: Db, query: Viewpoint & StuckQuery) {
  const { idleDays, kind, flow, offset, limit } = query;
  const found = await diagnose(await openSurvey(db, query), idleDays * millisecondsInDay);
  const all = found.filter((row) => (flow ?? row.flow) === row.flow);
  const counts = CAUSE_KINDS.map((kind) => ({
    kind,
    count: all.filter(({ causes }) => causes.some((cause) => cause.kind === kind)).length,
  }));
  const shown = narrowed(all, (cause) => (kind ?? cause.kind) === cause.kind);
  return { counts, all: all.length, total: shown.length, items: shown.slice(offset, offset + limit) };
}

/** The instances that would be without a handler under another directory, and are not now. */
export async function stranded(db: Db, query: Viewpoint & { directory: DirectoryData; limit: number }) {
  const survey = await openSurvey(db, query);
  const changed = { ...survey, outlook: { ...survey.outlook, directory: new Directory(query.directory) } };
  const isUnstaffed = (cause: Cause, { instance }: StuckRow) =>
    cause.at.instance === instance && (cause.kind === 'holderLeft' || cause.kind === 'nobody');
  const unstaffed = async (under: Survey) => narrowed(await diagnose(under, Number.POSITIVE_INFINITY), isUnstaffed);
  const keyOf = ({ kind, at, remedies }: Cause) => JSON.stringify([kind, at, remedies]);

  const after = await unstaffed(changed);
  const known = new Set(after.length > 0 ? (await unstaffed(survey)).flatMap(({ causes }) => causes.map(keyOf)) : []);
  const rows = narrowed(after, (cause) => !known.has(keyOf(cause)));
  return { total: rows.length, items: rows.slice(0, query.limit) };
}
