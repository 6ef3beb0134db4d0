import type { Outputs } from '../../shared/api.ts';
import type { RepairProps } from './commands.ts';
import type { RetryProps } from './RetryDialog.tsx';

export type StuckRow = Outputs['operations']['stuck']['items'][number];
export type Cause = StuckRow['causes'][number];
type Action = Cause['remedies'][number]['action'];

export type Mending = RepairProps | RetryProps;

/** One remedy for every cause that offers it. A root that several rows lead to is mended once. */
export function mendingOf(action: Action, causes: Cause[]): Mending {
  const offered = causes.flatMap(({ at: { instance, flow, version }, remedies }) =>
    remedies.filter((remedy) => remedy.action === action).map((remedy) => ({ instance, flow, version, ...remedy })),
  );
  const distinct = [...new Map(offered.map((one) => [JSON.stringify(one), one])).values()];
  if (action !== 'retry' && action !== 'release') return { action, targets: distinct };
  return { action, entries: distinct.flatMap((one) => ('entry' in one ? one.entry : [])) };
}

export const sizeOf = (mending: Mending): number => ('entries' in mending ? mending.entries : mending.targets).length;

/** A file is replaced by its own copy, so never in bulk. */
export const remediesFor = (causes: Cause[]): Action[] => [
  ...new Set(
    causes.flatMap(({ remedies }) => remedies.map(({ action }) => action)).filter((one) => one !== 'replaceFile'),
  ),
];
