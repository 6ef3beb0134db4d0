import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';

export type ScreenName =
  | 'inbox'
  | 'instances'
  | 'designer'
  | 'stepper'
  | 'operations'
  | 'queues'
  | 'zones'
  | 'reconcile'
  | 'imports'
  | 'directory'
  | 'settings';

/** `#/inbox/todo/ID` is the screen `inbox` with the path `['todo', 'ID']`. */
export interface Route {
  screen: string;
  path: string[];
}

/** Unlike `decodeURIComponent`, it reads an address that was cut short in copying. */
const decode = (part: string) => new URLSearchParams(`part=${part}`).get('part') ?? '';

function routeOf(hash: string): Route {
  const [screen, ...path] = hash.split('/').slice(1).map(decode);
  return { screen: screen || 'inbox', path };
}

export const hrefOf = (screen: ScreenName, ...path: string[]): string =>
  `#/${[screen, ...path].map(encodeURIComponent).join('/')}`;

export function navigate(screen: ScreenName, ...path: string[]): void {
  whenFreeToLeave(() => show(hrefOf(screen, ...path)));
}

function show(hash: string): void {
  history.pushState(null, '', hash);
  useRoute.setState(routeOf(hash));
}

export const useRoute = create<Route>(() => routeOf(location.hash));

/** One for each screen with unsaved edits. */
const unsaved = new Set<{ discardDraft?: () => unknown }>();

/** The question that the shell is asking, and what to do if the answer is to leave. */
export const useLeaving = create<{ leave?: () => void; newDraft?: boolean }>(() => ({}));

/** Runs `leave` now, or once the person has agreed to lose their unsaved edits. */
export function whenFreeToLeave(leave: () => void): void {
  if (unsaved.size === 0) {
    leave();
    return;
  }
  const discardDraft = unsaved.values().find((mark) => mark.discardDraft)?.discardDraft;
  async function giveUp() {
    await discardDraft?.();
    leaveSaved(leave);
  }
  useLeaving.setState({ leave: giveUp, newDraft: discardDraft !== undefined });
}

/** Leaves without asking: for edits that were saved a moment ago, before the screen has drawn that. */
export function leaveSaved(leave: () => void): void {
  unsaved.clear();
  leave();
}

/**
 * While `dirty`, navigating, switching person or workspace, and closing the window all ask first.
 * Where it is a whole new draft that is unsaved, `discardDraft` gets rid of it.
 */
export function useUnsavedGuard(dirty: boolean, discardDraft?: () => Promise<unknown>): void {
  const newMark = useEffectEvent(() => ({ discardDraft }));
  useEffect(() => {
    if (!dirty) return;
    const mark = newMark();
    unsaved.add(mark);
    return () => void unsaved.delete(mark);
  }, [dirty]);
}

addEventListener('hashchange', ({ oldURL }) => {
  const { hash } = location;
  if (unsaved.size === 0) {
    useRoute.setState(routeOf(hash));
    return;
  }
  history.replaceState(null, '', oldURL);
  whenFreeToLeave(() => show(hash));
});

addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
