import { create } from 'zustand';
import type { InstanceState } from '../../../src-main/core/instance.ts';
import type { Urgency } from '../../../src-main/core/names.ts';
import { useSession } from '../../shared/session.ts';
import { useTime } from '../../shared/time.ts';

export interface Filters {
  search?: string;
  flow?: string;
  urgency?: Urgency;
  state?: InstanceState;
  unread?: true;
  status?: string;
  holder?: string;
  starter?: string;
  field?: string;
  value?: string;
  age?: number;
  /** `YYYY-MM-DD`, both included. */
  firstDay?: string;
  lastDay?: string;
}

interface Position {
  filters: Filters;
  /** The cursor of each page after the first, up to the one shown. */
  cursors: string[];
}

export const PAGE_SIZE = 20;
const START: Position = { filters: {}, cursors: [] };

/** Outside the screens, so that a list is as it was left when the person comes back from a document. */
const usePositions = create<Record<string, Position>>(() => ({}));

export function useListing(list: string) {
  const time = useTime();
  const key = `${list} ${useSession().person}`;
  const { filters, cursors } = usePositions((positions) => positions[key] ?? START);
  const move = (change: Partial<Position>) =>
    usePositions.setState((positions) => ({ [key]: { ...(positions[key] ?? START), ...change } }));
  const { firstDay, lastDay, ...plain } = filters;

  return {
    filters,
    isFiltered: Object.values(filters).some((value) => value !== undefined),
    input: {
      ...plain,
      from: firstDay === undefined ? undefined : time.startOfDay(firstDay),
      to: lastDay === undefined ? undefined : time.startOfDay(lastDay, 1),
      cursor: cursors.at(-1),
      limit: PAGE_SIZE,
    },
    page: cursors.length + 1,
    filter: (change: Filters) => move({ filters: { ...filters, ...change }, cursors: [] }),
    clear: () => move(START),
    forward: (cursor: string) => move({ cursors: [...cursors, cursor] }),
    back: () => move({ cursors: cursors.slice(0, -1) }),
  };
}

export type Listing = ReturnType<typeof useListing>;
