import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useUnsavedGuard } from '../shared/navigation.ts';
import { type Draft, discardDraft, saveDraft } from './drafts.ts';

const PAUSE_MS = 300;
const RETRY_MS = 3000;

/**
 * Keeps the workspace's copy of a draft up to date: after a pause in editing, and on leaving. Without a `draft` the
 * flow is as published, and the copy is removed. `closeWith` ends the saving, for work that moves or removes the copy.
 */
export function useAutosave(key: string, draft: Draft | undefined) {
  const [kept, setKept] = useState(draft);
  const [failure, setFailure] = useState<{ error: unknown }>();
  const sent = useRef<Draft | undefined | 'unknown'>(draft);
  const closed = useRef(false);

  const save = useEffectEvent(async () => {
    if (closed.current || sent.current === draft) return;
    sent.current = draft;
    try {
      await (draft ? saveDraft(draft) : discardDraft(key));
      setKept(draft);
      setFailure(undefined);
    } catch (error) {
      sent.current = 'unknown';
      setFailure({ error });
    }
  });

  useEffect(() => {
    if (draft === kept && !failure) return;
    const timer = setTimeout(() => save(), failure ? RETRY_MS : PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, kept, failure]);

  useEffect(() => {
    const leave = () => void save();
    addEventListener('beforeunload', leave);
    return () => {
      removeEventListener('beforeunload', leave);
      leave();
    };
  }, []);
  useUnsavedGuard(failure !== undefined);

  async function closeWith(work: () => Promise<unknown>) {
    closed.current = true;
    await work().catch((error: unknown) => {
      closed.current = false;
      setFailure({ error });
      throw error;
    });
  }
  return { saving: draft !== kept, error: failure?.error, closeWith };
}
