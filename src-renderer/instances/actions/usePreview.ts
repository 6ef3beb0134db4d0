import { skipToken, useQuery } from '@tanstack/react-query';
import { useBackend } from '../../shared/backend.ts';
import type { Intent } from './submit.ts';

/**
 * What the engine would make of a command. Its opinion changes nothing but whether there is one, so typing asks
 * again only once. While `subject` stays the same, the last answer is shown until the next arrives.
 */
export function usePreview(intent: Intent | undefined, subject: string | undefined) {
  const { api } = useBackend();
  const input = intent ? { ...intent, opinion: intent.opinion && '…' } : skipToken;
  return useQuery({
    ...api.commands.preview.queryOptions({ input }),
    meta: { subject },
    gcTime: 0,
    placeholderData: (last, query) => (intent && query?.meta?.subject === subject ? last : undefined),
  });
}
