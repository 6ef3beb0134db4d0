import { create } from 'zustand';
import { useShowError } from '../../shared/errors.tsx';
import { useUnsavedGuard } from '../../shared/navigation.ts';
import { submit } from './submit.ts';
import type { Desk } from './useActing.ts';

/** The document that this window started last. */
export const useJustStarted = create<string | undefined>(() => undefined);

/** Whether this is a draft that was just started and never saved. Backing out of one asks first, and then voids it. */
export function useNewDraft({ actor, view }: Desk): boolean {
  const showError = useShowError();
  const isNew = useJustStarted() === view.id && view.state === 'draft' && view.log.length === 1;
  useUnsavedGuard(isNew, () => submit({ action: 'void', actor, instance: view.id }).catch(showError));
  return isNew;
}
