import assert from 'node:assert/strict';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { Host } from '../../src-main/api/host.ts';
import type { Client } from '../../src-main/api/router.ts';
import { DAY, HISTORY } from '../history/fill.ts';
import { BUSY } from '../history/office.ts';

const UNTIMED_PASSES = 5;
const PASSES = 25;
const ORDINARY = 'u77';

type Page = { items: unknown[]; next?: string | null };
type List = (input: { from?: number; to?: number; cursor?: string; limit?: number }) => Promise<Page>;
/** Gives how many rows it read. */
type Read = () => Promise<number>;

export interface Timing {
  rows: number;
  /** Milliseconds. */
  times: number[];
}

const rowsOf = (read: () => Promise<Page>) => async () => (await read()).items.length;

async function signIn(host: Host, url: string, person: string): Promise<Client> {
  const { path } = await host.client().session.issueLink({ person });
  const [cookie] = (await fetch(url + path, { redirect: 'manual' })).headers.getSetCookie()[0]?.split(';') ?? [];
  return createORPCClient(new RPCLink({ url: `${url}/rpc`, headers: { cookie } }));
}

async function readsOf(host: Host): Promise<Record<string, Read>> {
  const { lists, instances, queues, flows, engines, operations, numbers } = host.client();
  const end = (await instances.list({ limit: 1 })).items[0]?.startedAt ?? 0;
  const [person] = BUSY;
  const longAgo = end - 0.7 * HISTORY;
  const { url } = await host.serveHttp({ port: 0 });
  const [busy, ordinary] = [await signIn(host, url, BUSY[1]), await signIn(host, url, ORDINARY)];
  const reads: Record<string, Read> = {};

  async function add(name: string, list: List, filters: Record<string, object>, deepAt = longAgo) {
    const cursor = (await list({ to: deepAt, limit: 1 })).next;
    assert(cursor, `${name} has nothing old`);
    const variants = { 'first page': {}, 'deep page': { cursor }, ...filters };
    for (const [variant, input] of Object.entries(variants)) reads[`${name}: ${variant}`] = rowsOf(() => list(input));
  }
  const usual = { 'one flow': { flow: 'approval-5' }, urgent: { urgency: 'urgent' } };
  const season = { 'half a year, long ago': { from: longAgo - 182 * DAY, to: longAgo } };
  for (const [name, list] of Object.entries({ 'To-do': lists.todo, Doing: lists.doing })) {
    await add(name, (input) => list({ person, ...input }), usual, end - 0.5 * HISTORY);
  }
  await add('Done', (input) => lists.done({ person, ...input }), { ...usual, ...season });
  await add('Mail', (input) => lists.mail({ person, ...input }), {
    unread: { unread: true },
    circulated: { kind: 'circulation' },
    ...season,
  });
  await add('Instances', instances.list, {
    ...usual,
    'a rare flow': { flow: 'consult' },
    running: { state: 'running' },
    voided: { state: 'voided' },
    'suspended (none)': { state: 'suspended' },
    'a common word': { search: '机房搬迁' },
    ...season,
  });
  await add("A busy person's instances", busy.instances.list, {});
  await add("An ordinary person's instances", ordinary.instances.list, { 'ten rows': { limit: 10 } });
  return {
    ...reads,
    'Document numbers: one series': rowsOf(() => numbers.register({ series: '某司发' })),
    'Operations: by holder': rowsOf(() => operations.search({ holder: person })),
    'Badges: a busy person': async () => Object.keys(await lists.counts({ person })).length,
    'Badges: an ordinary person': async () => Object.keys(await lists.counts({ person: ORDINARY })).length,
    'Flows, with how many run': async () => (await flows.list()).length,
    Dashboard: async () => {
      const queue = 'dead';
      const parts = [queues.statistics(), queues.history({ span: 'day' }), engines.list()];
      return (await Promise.all([...parts, queues.list({ queue }), queues.causes({ queue })])).length;
    },
  };
}

/** Each pass makes every read once, so that none finds only its own rows in the processor's caches. */
export async function timePages(host: Host): Promise<Record<string, Timing>> {
  const reads = Object.entries(await readsOf(host));
  const timings: Record<string, Timing> = {};
  for (let pass = -UNTIMED_PASSES; pass < PASSES; pass++) {
    for (const [name, read] of reads) {
      const began = performance.now();
      const rows = await read();
      timings[name] ??= { rows, times: [] };
      if (pass >= 0) timings[name].times.push(performance.now() - began);
    }
  }
  // Apart from the rest, since it empties the database's cache.
  const began = performance.now();
  const { items } = await host.client().instances.list({ search: '查无此词' });
  return {
    ...timings,
    'Instances: a word that matches nothing': { rows: items.length, times: [performance.now() - began] },
  };
}
