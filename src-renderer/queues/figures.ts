import type { Urgency } from '../../src-main/core/names.ts';
import type { Outputs } from '../shared/api.ts';
import { useTime } from '../shared/time.ts';

export type Statistics = Outputs['queues']['statistics'];

/** Highest lane first, each with the palette's colour for it. */
export const LANES = [
  { lane: 'critical', tone: 'danger' },
  { lane: 'urgent', tone: 'warning' },
  { lane: 'normal', tone: 'primary' },
] as const satisfies { lane: Urgency; tone: string }[];

export const figure = new Intl.NumberFormat('en', { maximumFractionDigits: 1 }).format;

/** How long the oldest in a queue has waited. */
export function useAge(): (backlog: Statistics['dead']) => string {
  const time = useTime();
  return ({ depth, oldestAge }) => {
    if (depth === 0) return '—';
    return oldestAge < 1000 ? `${figure(oldestAge)} ms` : time.span(oldestAge);
  };
}
