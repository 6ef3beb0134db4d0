import { reachableFrom } from '../../graph.ts';
import { Flow } from '../flow.ts';
import type { FlowFile, Status } from '../schema.ts';
import { at, type Check, flaw } from './check.ts';

const continuesIn = (status: Status | undefined) =>
  status?.kind === 'subflow' || status?.kind === 'handoff' ? status.flow : undefined;

/** Every way through the flow starts the flow again, directly or through others. */
export const endlessSubflow: Check = function* (flow, others) {
  const fileOf = (key: string): FlowFile | undefined => (key === flow.key ? flow.file : others?.(key));
  const startedBy = (key: string) => fileOf(key)?.statuses.flatMap((status) => continuesIn(status) ?? []) ?? [];
  const endless = reachableFrom([flow.key], startedBy);
  const canEnd = (key: string) => {
    const file = fileOf(key);
    if (!file) return true;
    const one = new Flow(file, 0);
    const isOpen = (status: string) => !endless.has(continuesIn(one.status(status)) ?? '');
    const starts = file.statuses.filter(({ kind }) => kind === 'start').map((status) => status.key);
    return [...one.onwardFrom(starts, isOpen)].some((status) =>
      ['end', 'handoff'].includes(one.status(status)?.kind ?? ''),
    );
  };
  for (let ending = [...endless].find(canEnd); ending !== undefined; ending = [...endless].find(canEnd))
    endless.delete(ending);
  if (!endless.has(flow.key)) return;
  for (const status of flow.file.statuses) {
    const next = continuesIn(status);
    if (next === undefined || !reachableFrom([next], startedBy).has(flow.key)) continue;
    yield flaw(
      at(status),
      `starts "${next}", and so this flow again, with no way round: it would go on for ever`,
      `会启动“${next}”并再次启动本流程，且无法绕过，将永无止境`,
    );
  }
};
