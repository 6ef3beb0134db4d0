import { dequal } from 'dequal';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { boxAt, overlap } from '../../canvas/geometry.ts';
import { patched } from '../edits/values.ts';

interface Keyed {
  key: string;
  name?: string;
  label?: string;
}

export interface Difference {
  sort: 'flow' | 'status' | 'disposal' | 'field';
  element: Keyed;
  change: 'added' | 'removed' | 'changed';
  settings: { key: string; before: unknown; after: unknown }[];
  /** It has another place among its neighbours, where that decides which is tried or shown first. */
  reordered?: boolean;
}

const LISTED_APART = ['position', 'statuses', 'disposals', 'fields'];

function settingsChanged(old: object, now: object): Difference['settings'] {
  const [before, after] = [new Map(Object.entries(old)), new Map(Object.entries(now))];
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((key) => !LISTED_APART.includes(key) && !dequal(before.get(key), after.get(key)))
    .map((key) => ({ key, before: before.get(key), after: after.get(key) }));
}

const lacking = <Item extends Keyed>(items: readonly Item[], others: readonly Item[]): Item[] => {
  const keys = new Set(others.map(({ key }) => key));
  return items.filter(({ key }) => !keys.has(key));
};

/** `groupOf` names the list within which order matters. */
function compare<Item extends Keyed>(
  sort: Difference['sort'],
  [before, after]: [readonly Item[], readonly Item[]],
  groupOf: (item: Item) => string = ({ key }) => key,
): Difference[] {
  const [olds, nows] = [before, after].map((items) => new Map(items.map((item) => [item.key, item])));
  const stays = ({ key }: Item) => {
    const [old, now] = [olds?.get(key), nows?.get(key)];
    return old && now && groupOf(old) === groupOf(now);
  };
  const [oldOrder, newOrder] = [before, after].map((items) => Map.groupBy(items.filter(stays), groupOf));
  const kept = after.flatMap((element): Difference[] => {
    const old = olds?.get(element.key);
    if (!old) return [{ sort, element, change: 'added', settings: [] }];
    const [was, is] = [oldOrder, newOrder].map((order) =>
      (order?.get(groupOf(element)) ?? []).findIndex(({ key }) => key === element.key),
    );
    const settings = settingsChanged(old, element);
    return settings.length > 0 || was !== is
      ? [{ sort, element, change: 'changed', settings, reordered: was !== is }]
      : [];
  });
  return [
    ...kept,
    ...lacking(before, after).map((element): Difference => ({ sort, element, change: 'removed', settings: [] })),
  ];
}

/** Elements are matched by key. Where a box stands is no difference. */
export function differencesBetween(before: FlowFile, after: FlowFile): Difference[] {
  return [
    ...compare('flow', [[before], [after]]),
    ...compare('status', [before.statuses, after.statuses]),
    ...compare('disposal', [before.disposals, after.disposals], ({ from }) => from),
    ...compare('field', [before.fields ?? [], after.fields ?? []], () => ''),
  ];
}

/** The later version with what was removed put back, each box in its old place if that is still free. */
export function overlaid(before: FlowFile, after: FlowFile): FlowFile {
  const boxes = after.statuses.flatMap(({ position }) => (position ? [boxAt(position)] : []));
  const removed = lacking(before.statuses, after.statuses).map((status) => {
    const { position } = status;
    const free = position && boxes.length > 0 && !boxes.some((box) => overlap(box, boxAt(position)));
    return free ? status : patched(status, { position: undefined });
  });
  return {
    ...after,
    statuses: [...after.statuses, ...removed],
    disposals: [...after.disposals, ...lacking(before.disposals, after.disposals)],
  };
}
