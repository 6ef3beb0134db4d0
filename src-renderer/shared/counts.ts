import { LIMITS } from '../../src-main/core/limits.ts';

/** For a badge. The engine stops counting unread mail at a limit. */
export const countText = (count: number): string =>
  count < LIMITS.unreadCounted ? String(count) : `${LIMITS.unreadCounted - 1}+`;
