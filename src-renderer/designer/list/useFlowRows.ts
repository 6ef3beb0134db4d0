import { useQuery } from '@tanstack/react-query';
import { api, type Outputs } from '../../shared/api.ts';

export interface FlowRow {
  key: string;
  name: string;
  published?: Outputs['flows']['list'][number];
  draft?: Outputs['drafts']['list'][number];
}

/** Every flow that is published, or drafted, or both. */
export function useFlowRows() {
  const flows = useQuery(api.flows.list.queryOptions());
  const drafts = useQuery(api.drafts.list.queryOptions());
  const rows = new Map<string, FlowRow>();
  for (const published of flows.data ?? [])
    rows.set(published.key, { key: published.key, name: published.name, published });
  for (const draft of drafts.data ?? [])
    rows.set(draft.key, { ...rows.get(draft.key), key: draft.key, name: draft.name, draft });
  return {
    data: flows.data && drafts.data && [...rows.values()],
    error: flows.error ?? drafts.error,
    refetch: () => Promise.all([flows.refetch(), drafts.refetch()]),
  };
}
