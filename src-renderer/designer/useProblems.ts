import { type UseQueryResult, useQueries, useQuery } from '@tanstack/react-query';
import { useDeferredValue, useMemo, useState } from 'react';
import { startedBy } from '../../src-main/core/flow/flow.ts';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { api, type Outputs } from '../shared/api.ts';
import { patched } from './edits/values.ts';
import type { Proved } from './ProofStatus.tsx';
import { problemsIn, withFindings } from './problems.ts';
import { useSteady } from './useSteady.ts';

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

/**
 * Checked behind typing, so that a large flow does not hold up the keyboard. `design` is what was checked: the flow
 * without its positions, so that moving a box checks nothing again. `faulty` means that it cannot be run at all.
 */
export function useProblems(current: FlowFile) {
  const flow = useDeferredValue(current);
  const [design, revision] = useSteady(
    useMemo(() => ({ ...flow, statuses: flow.statuses.map((one) => patched(one, { position: undefined })) }), [flow]),
  );
  const started = useStartedFlows(design);
  const checked = useMemo(
    () => problemsIn(design, started && ((key) => started.find((other) => other.key === key))),
    [design, started],
  );
  const [proved, setProved] = useState<Proved>();
  const proof = proved?.design === design ? proved : undefined;
  const problems = useMemo(() => withFindings(design, checked, proof?.findings ?? []), [design, checked, proof]);
  const errors = checked.filter(({ severity }) => severity === 'error');
  const formFaulty = errors.some(({ field, status, disposal }) => field !== undefined && !status && !disposal);
  return {
    problems,
    design,
    revision,
    faulty: errors.length > 0,
    formFaulty,
    exhaustive: proof?.exhaustive,
    setProved,
  };
}
