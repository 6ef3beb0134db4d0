import { type UseQueryResult, useQueries, useQuery } from '@tanstack/react-query';
import { useDeferredValue, useMemo } from 'react';
import { startedBy } from '../../src-main/core/flow/flow.ts';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { api, type Outputs } from '../shared/api.ts';
import { type Problem, problemsIn } from './problems.ts';

const loadedFlows = (results: UseQueryResult<Outputs['flows']['get']>[]) =>
  results.every(({ data }) => data) ? results.flatMap(({ data }) => data?.flow ?? []) : undefined;

/** The published flows that this one starts, once they have all loaded. */
export function useStartedFlows(flow: FlowFile): FlowFile[] | undefined {
  const published = useQuery(api.flows.list.queryOptions()).data;
  const started = new Set(flow.statuses.map((status) => startedBy(status)?.flow));
  const keys = (published ?? []).filter(({ key }) => started.has(key));
  const flows = useQueries({
    queries: keys.map(({ key }) => api.flows.get.queryOptions({ input: { key } })),
    combine: loadedFlows,
  });
  return published && flows;
}

/** Checked behind typing, so that a large flow does not hold up the keyboard. */
export function useProblems(current: FlowFile): Problem[] {
  const flow = useDeferredValue(current);
  const started = useStartedFlows(flow);
  return useMemo(
    () => problemsIn(flow, started && ((key) => started.find((other) => other.key === key))),
    [flow, started],
  );
}
