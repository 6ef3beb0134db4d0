import type { Flow } from '../../../src-main/core/flow/flow.ts';
import type { DocumentView, Offers } from '../../../src-main/core/view/types.ts';
import { useDraft } from '../../form/useDraft.ts';
import { useSession } from '../../shared/session.ts';
import type { Desk } from './useActing.ts';

/** The person at one of their work items, or at none, with the offers that go with it. */
export function useDesk(view: DocumentView, flow: Flow, stored: Offers, wanted?: string, onFinished?: () => void) {
  const actor = useSession().person ?? '';
  const item = stored.items.find(({ id }) => id === wanted) ?? stored.items[0];
  const draft = useDraft(flow, view, item);
  const otherItems = new Set(stored.items.filter((held) => held !== item).map(({ id }) => id));
  const offers = stored.actions.filter(
    ({ command }) => command.action === 'jump' || !otherItems.has(command.item ?? ''),
  );
  const desk: Desk = { actor, view, flow, item, draft, onFinished };
  return { desk, offers };
}
