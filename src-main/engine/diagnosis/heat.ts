import type { Directory } from '../../core/directory/directory.ts';
import type { Acting, Visit } from '../../core/instance.ts';
import type { LogEntry, Step } from '../../core/step.ts';
import { holderOf } from '../../core/tree/waits.ts';
import { openVisits } from '../../core/tree/walk.ts';
import { bulkSelect } from '../../store/bulk.ts';
import { stepOf } from '../../store/instances.ts';
import type { Db } from '../../store/tables.ts';
import { openInstances, openSurvey, type Viewpoint } from './survey.ts';

/** Times are worked out from the log when asked for, so that commands pay nothing for them. */
export const MOST_MEASURED = 10_000;
const AT_ONCE = 256;

interface Heat {
  status: string;
  /** Absent in the row for the whole status. A unit's id, or its name of the time if its person has since moved. */
  department?: string;
  waiting: number;
  /** How many stays have ended; for a department, how many sends and returns. Their lengths are in milliseconds. */
  measured: number;
  median?: number;
  p95?: number;
}

const selectSteps = bulkSelect((db, ids: string[]) =>
  db
    .selectFrom('T_Step')
    .select(['instance', 'entry', 'record'])
    .where('instance', 'in', ids)
    .orderBy('instance')
    .orderBy('step'),
);

const departmentOf = (directory: Directory, acting: Acting) => directory.placeOf(directory.postOf(acting)).department;

function departmentThen(directory: Directory, { actor = '', who }: LogEntry): string | undefined {
  const units = directory.person(actor)?.posts.map((post) => directory.placeOf(post).department);
  return units?.find((unit) => unit?.name === who?.department)?.id ?? who?.department;
}

function waitedFor(visit: Visit): Acting[] {
  if (visit.kind === 'subflow') return visit.children.filter(({ instance, outcome }) => instance && !outcome);
  const seats = visit.kind === 'task' ? visit.seats : [];
  return seats.flatMap((seat) => (seat.item ? [{ person: holderOf(seat), post: seat.post }] : []));
}

const BY_ENGINE = ['continue', 'answer'];
const BY_HOLDER = ['send', 'return'];

/** From the document's arrival at a status to its leaving, and to each handler's send or return. */
function* staysIn(steps: Step[], directory: Directory): Generator<[string, string | undefined, number]> {
  const arrivals = new Map<string, number>();
  for (const { entry, record } of steps) {
    const { action, status, at, moves = [] } = entry;
    const since = status === undefined || action === 'start' ? undefined : arrivals.get(status);
    if (status !== undefined && since !== undefined) {
      const department = BY_HOLDER.includes(action) && departmentThen(directory, entry);
      if (department) yield [status, department, at - since];
      const left =
        action === 'return' || BY_ENGINE.includes(action) || record.visits?.some(({ kind }) => kind === 'task');
      if (left) yield [status, undefined, at - since];
    }
    const staysPut = action === 'resend' || (action === 'deadline' && entry.disposal === undefined);
    if (!staysPut) for (const move of moves) arrivals.set(move.status, at);
  }
}

/** Nearest rank. */
const percentile = (sorted: number[], share: number) => sorted[Math.ceil(share * sorted.length) - 1];

/** What waits now, and how long the stays took in the newest instances that were started at or after `from`. */
export async function heat(db: Db, query: Viewpoint & { flow: string; from: number }) {
  const survey = await openSurvey(db, query);
  const { directory } = survey.outlook;
  const cells = new Map<string, Pick<Heat, 'status' | 'department' | 'waiting'> & { times: number[] }>();
  function cell(status: string, department: string | undefined) {
    const key = JSON.stringify([status, department]);
    const found = cells.get(key) ?? { status, department, waiting: 0, times: [] };
    cells.set(key, found);
    return found;
  }

  for await (const { instance } of openInstances(survey, query.flow)) {
    for (const { visit } of instance.parked ? [] : openVisits(instance)) {
      if (visit.kind === 'split') continue;
      const departments = waitedFor(visit).map((acting) => departmentOf(directory, acting)?.id);
      for (const department of new Set([undefined, ...departments])) cell(visit.status, department).waiting++;
    }
  }

  const newest = await db
    .selectFrom('T_Instance')
    .select(['id', 'startedAt'])
    .where('flow', '=', query.flow)
    .orderBy('id', 'desc')
    .limit(MOST_MEASURED)
    .execute();
  const ids = newest.filter(({ startedAt }) => startedAt >= query.from).map(({ id }) => id);
  for (let first = 0; first < ids.length; first += AT_ONCE) {
    const rows = await selectSteps(survey.session, ids.slice(first, first + AT_ONCE));
    for (const log of Map.groupBy(rows, ({ instance }) => instance).values()) {
      const steps = log.map(stepOf);
      for (const [status, department, time] of staysIn(steps, directory)) cell(status, department).times.push(time);
    }
  }

  const rows = [...cells.values()].map(({ times, ...place }): Heat => {
    times.sort((one, other) => one - other);
    return { ...place, measured: times.length, median: percentile(times, 0.5), p95: percentile(times, 0.95) };
  });
  return { instances: ids.length, rows };
}
