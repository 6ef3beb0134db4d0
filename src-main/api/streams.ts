import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from './access/caller.ts';
import { admit, type Context, type Rule } from './access/rules.ts';

const SHORTEST_GAP_MS = 250;

/**
 * Yields at once, then after each time that `listen` has called `wake`. Wakings are merged, so a slow reader holds up
 * nothing and builds up no backlog. `listen` returns what stops it.
 */
export async function* whenWoken(
  { services, identify }: Context,
  rule: Rule,
  signal: AbortSignal | undefined,
  listen: (wake: () => void) => () => void,
): AsyncGenerator<Caller> {
  let woken = Promise.withResolvers<void>();
  const wake = () => woken.resolve();
  const ends = signal ? [services.closing, signal] : [services.closing];
  const stop = listen(wake);
  for (const end of ends) end.addEventListener('abort', wake);
  try {
    while (!ends.some(({ aborted }) => aborted)) {
      woken = Promise.withResolvers();
      yield admit(identify, rule);
      await Promise.all([woken.promise, sleep(SHORTEST_GAP_MS)]);
    }
  } finally {
    stop();
    for (const end of ends) end.removeEventListener('abort', wake);
  }
}
