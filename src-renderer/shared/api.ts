import { ORPCError } from '@orpc/client';
import type { InferRouterInputs, InferRouterOutputs } from '@orpc/server';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { QueryClient } from '@tanstack/react-query';
import type { Router } from '../../src-main/api/router.ts';
import { client } from '../transport.ts';

export { client };
export type Inputs = InferRouterInputs<Router>;
export type Outputs = InferRouterOutputs<Router>;

export const api = createTanstackQueryUtils(client);

/** The engine heard the call and said no, so asking again changes nothing. */
export const wasAnswered = (error: unknown): boolean => error instanceof ORPCError && error.status < 500;

// The engine is on this computer or the office network, so the browser's idea of being online is beside the point.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 2 && !wasAnswered(error),
    },
    mutations: { networkMode: 'always' },
  },
});

/** Spread into `infiniteOptions` for any list that pages by cursor. */
export const BY_CURSOR = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: { next: string | null }) => page.next ?? undefined,
};
