import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { staffed } from '../../../src-main/core/directory/staffed.ts';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { flowsStartedBy } from '../../../src-main/core/flow/started.ts';
import type { ProofInput } from '../../../src-main/core/proof/types.ts';
import { api } from '../../shared/api.ts';
import { useWorkspace } from '../../shared/session.ts';

/** What publishing would prove this flow with; undefined while the flows that it starts are loading. */
export function useProofInput(flow: FlowFile): ProofInput | undefined {
  const { session, directory } = useWorkspace();
  const { timeZone } = session.workspace;
  const { data: others, isPlaceholderData } = useQuery(
    api.flows.family.queryOptions({ input: { keys: flowsStartedBy(flow) }, placeholderData: keepPreviousData }),
  );
  return useMemo(
    () =>
      others && !isPlaceholderData
        ? { flow, others, directory: staffed(directory.data), now: Date.now(), timeZone }
        : undefined,
    [flow, others, isPlaceholderData, directory, timeZone],
  );
}
