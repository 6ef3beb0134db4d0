import { reachableFrom } from '../graph.ts';
import { startedBy } from './flow.ts';
import type { FlowFile } from './schema.ts';

/** The keys of its sub-flows, successors and received documents. */
export const flowsStartedBy = ({ statuses }: FlowFile): string[] => [
  ...new Set(statuses.flatMap((status) => startedBy(status)?.flow ?? [])),
];

/** These flows, then those that they start, directly or not. One that cannot be found is left out. */
export function withStartedFlows(keys: string[], find: (key: string) => FlowFile | undefined): FlowFile[] {
  const next = (key: string) => {
    const flow = find(key);
    return flow ? flowsStartedBy(flow) : [];
  };
  return [...reachableFrom(keys, next)].flatMap((key) => find(key) ?? []);
}
