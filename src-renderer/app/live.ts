import { hashKey, type QueryKey } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api, client, queryClient } from '../shared/api.ts';
import { useStream } from '../shared/stream.ts';

const { stuck, search, outdated, audit } = api.operations;
const operations = [stuck.key(), search.key(), outdated.key(), audit.key()];
const documents = [...operations, api.lists.key(), api.instances.key(), api.commands.preview.key(), api.numbers.key()];

const STALE_AFTER = {
  documents: [...documents, api.flows.list.key()],
  flows: [...operations, api.flows.key(), api.packs.key(), api.drafts.list.key(), api.numbers.key()],
  directory: [...documents, api.directory.key(), api.session.key(), api.flows.startable.key()],
  settings: [
    api.session.key(),
    api.scenarios.key(),
    api.calendar.key(),
    api.numbers.key(),
    api.extensions.key(),
    api.tokens.key(),
    api.notices.key(),
  ],
  queues: [stuck.key(), api.queues.key(), api.notices.deliveries.key(), api.captures.key()],
  zones: [api.zones.key()],
};

/** Invalidating joins a first fetch that is under way, whose answer may be from before the change. */
async function refetch(queryKey: QueryKey): Promise<void> {
  const isFirstFetch = queryClient.isFetching({ queryKey, predicate: ({ state }) => state.data === undefined }) > 0;
  if (isFirstFetch) await queryClient.invalidateQueries({ queryKey });
  await queryClient.invalidateQueries({ queryKey });
}

const stale = new Map<string, QueryKey>();
let refreshing = false;

/** One round at a time: under load, a refetch that each push cancelled would never finish. */
async function refresh(keys: QueryKey[]): Promise<void> {
  for (const key of keys) stale.set(hashKey(key), key);
  if (refreshing) return;
  refreshing = true;
  while (stale.size > 0) {
    const round = [...stale.values()];
    stale.clear();
    await Promise.all(round.map(refetch));
  }
  refreshing = false;
}

/** A proxy may hold a stream back, and the screens must not wait for it for ever. */
const PATIENCE_MS = 1000;

/**
 * A stream's first event refreshes everything, since anything may have changed while nobody was listening. So a screen
 * should wait until this gives true, or what it asks for is computed twice.
 */
export function useLiveQueries(isAnswering: boolean): boolean {
  const [isReady, setReady] = useState(false);
  useStream(
    (signal) => client.changes.watch(undefined, { signal }),
    ({ topics }, isFirst) => {
      void refresh(isFirst ? Object.values(STALE_AFTER).flat() : topics.flatMap((topic) => STALE_AFTER[topic]));
      setReady(true);
    },
  );
  useEffect(() => {
    if (!isAnswering) return;
    const timer = setTimeout(() => setReady(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isAnswering]);
  return isReady;
}
