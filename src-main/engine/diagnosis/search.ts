import { millisecondsInDay } from 'date-fns/constants';
import type { Directory } from '../../core/directory/directory.ts';
import type { CellValue, Column, Field, FieldValue, Row } from '../../core/fields/schema.ts';
import { hasEnded, type Instance, type InstanceState } from '../../core/instance.ts';
import { own } from '../../core/names.ts';
import { holderOf } from '../../core/tree/waits.ts';
import { openVisits } from '../../core/tree/walk.ts';
import { readInstances } from '../../store/instances.ts';
import { instances } from '../../store/reads/instances.ts';
import type { Page, Paging } from '../../store/reads/page.ts';
import type { Filter } from '../../store/reads/summary.ts';
import type { Db } from '../../store/tables.ts';
import { openSurvey, type Survey, summaryRowOf, type Viewpoint } from './survey.ts';

const AT_ONCE = 256;
const MOST_HOLDERS = 20;

export interface SearchFilter extends Omit<Filter, 'clearance'> {
  state?: InstanceState;
  status?: string;
  holder?: string;
  starter?: string;
  /** Without it, `value` is looked for in every field. */
  field?: string;
  value?: string;
  /** Days at its present status. */
  age?: number;
}

export function placesOf(instance: Instance) {
  const visits = hasEnded(instance) ? [] : openVisits(instance).filter(({ visit }) => visit.kind !== 'split');
  return visits.map(({ visit }) => {
    const seats = visit.kind === 'task' ? visit.seats : [];
    const holders = seats.flatMap((seat) => (seat.item ? [holderOf(seat)] : []));
    return { status: visit.status, since: visit.since, holders };
  });
}

/** A field's values as people read them: names for ids, and every cell of a table. */
export function cellsOf(directory: Directory, field: Field | Column, value: FieldValue | undefined): CellValue[] {
  if (value === null || value === undefined) return [];
  if (field.type === 'table') {
    const { columns = [] } = field;
    return (value as Row[]).flatMap((row) => columns.flatMap((one) => cellsOf(directory, one, own(row, one.key))));
  }
  const values = [value].flat() as CellValue[];
  if (field.type === 'person' || field.type === 'people') return values.map((id) => directory.nameOf(`${id}`));
  if (field.type.startsWith('department')) return values.map((id) => directory.unit(`${id}`)?.name ?? id);
  return values;
}

/** Text is found as a part, in any case. A number is equal, or compared after `>`, `>=`, `<` or `<=`. */
function matcherOf(wanted: string): (cell: CellValue) => boolean {
  const [, sign = '', digits] = /^([<>]?=?)\s*(-?[\d,]+\.?\d*)$/.exec(wanted.normalize('NFKC')) ?? [];
  const number = Number(digits?.replaceAll(',', ''));
  const part = wanted.toLowerCase();
  return (cell) => {
    if (typeof cell !== 'number') return `${cell}`.toLowerCase().includes(part);
    if (cell === number) return sign !== '<' && sign !== '>';
    return sign.startsWith('<') ? cell < number : sign.startsWith('>') && cell > number;
  };
}

/** The matches, newest first. The database narrows by the heading, and the rest is judged from each instance. */
export async function* matching(
  survey: Survey,
  filter: SearchFilter,
  after?: Paging['after'],
): AsyncGenerator<Instance> {
  const { session, outlook, clearance } = survey;
  const { status, holder, field, value, age } = filter;
  const byPlace = status !== undefined || holder !== undefined || age !== undefined;

  const isWanted = matcherOf(value ?? '');
  const hasValue = (instance: Instance) =>
    instance.secrecy <= clearance &&
    outlook
      .flow(instance.flow, instance.version)
      ?.fields.filter(({ key }) => (field ?? key) === key)
      .some((one) => cellsOf(outlook.directory, one, own(instance.fields, one.key)).some(isWanted));
  const isThere = (instance: Instance) =>
    placesOf(instance).some(
      (place) =>
        (status ?? place.status) === place.status &&
        (holder === undefined || place.holders.includes(holder)) &&
        (age === undefined || outlook.now - place.since >= age * millisecondsInDay),
    );

  const heading = { ...filter, clearance, unended: byPlace, limit: AT_ONCE };
  for (let position = after; ; ) {
    const { items, last } = await instances(session.db, { ...heading, after: position });
    const ids = items.map(({ instance }) => instance);
    const read = new Map((await readInstances(session, ids)).map((instance) => [instance.id, instance]));
    for (const instance of ids.flatMap((id) => read.get(id) ?? []))
      if ((!byPlace || isThere(instance)) && (value === undefined || hasValue(instance))) yield instance;
    if (!last) return;
    position = last;
  }
}

function foundRowOf(instance: Instance) {
  const places = placesOf(instance).map((place) => ({ ...place, holders: place.holders.slice(0, MOST_HOLDERS) }));
  return { ...summaryRowOf(instance), places };
}

export async function findInstances(
  db: Db,
  query: Viewpoint & SearchFilter & Paging,
): Promise<Page<ReturnType<typeof foundRowOf>>> {
  const items = [];
  for await (const instance of matching(await openSurvey(db, query), query, query.after)) {
    if (items.length === query.limit) return { items, last: items.slice(-1).map((row) => row.instance) };
    items.push(foundRowOf(instance));
  }
  return { items };
}
