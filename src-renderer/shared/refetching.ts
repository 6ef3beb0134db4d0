import type { QueryKey } from '@tanstack/react-query';
import { queryClient } from './api.ts';

/** Resolves once the change is on the screen, ahead of the push that announces it. */
export async function refetching<Answer>(queryKey: QueryKey, change: Promise<Answer>): Promise<Answer> {
  const answer = await change;
  await queryClient.invalidateQueries({ queryKey });
  return answer;
}
