import type { Services } from '../services.ts';

const queues = new WeakMap<Services, Promise<unknown>>();

/** One at a time in a workspace, so that the flows and scenarios that a proof has read still stand when it ends. */
export function inTurn<Result>(services: Services, work: () => Promise<Result>): Promise<Result> {
  const result = (queues.get(services) ?? Promise.resolve()).then(work);
  queues.set(
    services,
    result.catch(() => undefined),
  );
  return result;
}
