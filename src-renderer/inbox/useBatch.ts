import { skipToken, useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { disposalCard } from '../instances/actions/SendDialog.tsx';
import type { Intent } from '../instances/actions/submit.ts';
import { flowQuery } from '../instances/useFlow.ts';
import { api, type Outputs } from '../shared/api.ts';

export type TodoRow = Outputs['lists']['todo']['items'][number];

/** For each work item: the disposals on offer, the one chosen, and what the engine would make of it. */
export function useBatch(actor: string, rows: TodoRow[], opinion: string | undefined) {
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const flows = useQueries({ queries: rows.map(flowQuery) });
  const offers = useQueries({
    queries: rows.map(({ instance }) =>
      api.instances.offers.queryOptions({ input: { id: instance, actor }, gcTime: 0 }),
    ),
  });

  const plans = rows.map((row, index) => {
    const [flow, offered] = [flows[index]?.data, offers[index]?.data];
    const keys = offered?.actions.flatMap(({ command }) => (command.item === row.item && command.disposal) || []) ?? [];
    const disposals = flow ? keys.map((key) => disposalCard(flow, key)) : [];
    // A rejection is never the default.
    const disposal = chosen[row.item] ?? disposals.find(({ against }) => !against)?.value;
    const intent: Intent | undefined = disposal
      ? { action: 'send', actor, instance: row.instance, item: row.item, disposal, opinion }
      : undefined;
    const blocked = offered?.items.find(({ id }) => id === row.item)?.blocked;
    return { row, disposals, intent, blocked, loading: flows[index]?.isPending || offers[index]?.isPending };
  });

  const previews = useQueries({
    queries: plans.map(({ intent }) =>
      api.commands.preview.queryOptions({
        input: intent ? { ...intent, opinion: opinion && '…' } : skipToken,
        gcTime: 0,
      }),
    ),
  });

  return {
    lines: plans.map((plan, index) => ({ ...plan, preview: previews[index]?.data })),
    choose: (item: string, disposal: string) => setChosen({ ...chosen, [item]: disposal }),
  };
}

export type BatchLine = ReturnType<typeof useBatch>['lines'][number];
