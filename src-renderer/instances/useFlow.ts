import { queryOptions, skipToken, useQuery } from '@tanstack/react-query';
import { Flow } from '../../src-main/core/flow/flow.ts';
import { client } from '../shared/api.ts';

interface Version {
  flow: string;
  version: number;
}

/** A published version never changes, so each is fetched and indexed once. */
export const flowQuery = (of: Version | undefined) =>
  queryOptions({
    queryKey: ['published flow', of?.flow, of?.version],
    queryFn: of
      ? async () => new Flow((await client.flows.get({ key: of.flow, version: of.version })).flow, of.version)
      : skipToken,
    staleTime: 'static',
  });

export const useFlow = (of: Version | undefined) => useQuery(flowQuery(of));
