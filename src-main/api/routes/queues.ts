import { z } from 'zod';
import { isSystemCommand } from '../../core/command.ts';
import type { QueueEntry } from '../../engine/queues.ts';
import type { Statistics } from '../../engine/statistics.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { pageOf, pagingOf, pagingShape, wholeNumber } from '../paging.ts';
import { whenWoken } from '../streams.ts';

const MOST_IDS = 10_000;
const STATES = { waiting: 'waiting', error: 'retrying', dead: 'dead', refused: 'refused' } as const;

const idsInput = z.strictObject({ ids: z.array(z.int()).max(MOST_IDS) });

/** Above the admin's clearance, an entry shows what kind of work it is, and nothing that the document says. */
function within(clearance: number, entry: QueueEntry): QueueEntry {
  const { command, refusal } = entry;
  const asked = command && !isSystemCommand(command) ? command : undefined;
  if (Math.max(entry.secrecy ?? 0, asked?.secrecy ?? 0) <= clearance) return entry;
  const withheld = {
    en: 'Withheld: the document is above your clearance.',
    zh: '该文件的密级高于你的权限，内容不予显示。',
  };
  return {
    ...entry,
    title: undefined,
    command: asked && { id: asked.id, actor: asked.actor, action: asked.action, instance: asked.instance },
    effect: undefined,
    errors: entry.errors.map((attempt) => ({ ...attempt, error: withheld.en })),
    refusal: refusal && { code: refusal.code, message: withheld },
  };
}

export const queues = {
  statistics: admin
    .route({ method: 'GET', path: '/queues/statistics', summary: 'Depths, ages, rates and latencies' })
    .handler(({ context }) => context.services.engine.statistics()),

  watch: admin
    .route({ method: 'GET', path: '/queues/statistics/stream', summary: 'The same as server-sent events' })
    .handler(async function* ({ context, signal }) {
      const { engine } = context.services;
      let latest = await engine.statistics();
      const rounds = whenWoken(context, 'admin', signal, (wake) => {
        const listener = (statistics: Statistics) => {
          latest = statistics;
          wake();
        };
        engine.events.on('statistics', listener);
        return () => engine.events.off('statistics', listener);
      });
      for await (const _ of rounds) yield latest;
    }),

  list: admin
    .route({ method: 'GET', path: '/queues/entries', summary: 'Stored commands and effects, oldest first' })
    .input(
      z.strictObject({
        queue: z.enum(['waiting', 'error', 'dead', 'refused']),
        attempts: wholeNumber.min(1).optional().describe('One error queue, by its number'),
        ...pagingShape,
      }),
    )
    .handler(async ({ input, context: { services, caller } }) => {
      const { after, limit } = pagingOf(input, 1);
      const filter = { state: STATES[input.queue], attempts: input.attempts, cursor: Number(after?.[0] ?? 0), limit };
      const { items, next } = await services.engine.queues.list(filter);
      const clearance = clearanceOf(services, caller.person);
      return pageOf({ items, last: next === undefined ? undefined : [next] }, (entry) => within(clearance, entry));
    }),

  retry: admin
    .route({ method: 'POST', path: '/queues/retry', summary: 'Try entries now' })
    .input(idsInput)
    .handler(async ({ input, context }) => {
      const { done, kept } = await context.services.engine.queues.retry(input.ids, byOf(context.caller));
      return { count: done, kept };
    }),

  discard: admin
    .route({ method: 'POST', path: '/queues/discard', summary: 'Discard entries, except what a document still needs' })
    .input(idsInput)
    .handler(async ({ input, context }) => {
      const { done, kept } = await context.services.engine.queues.discard(input.ids, byOf(context.caller));
      return { count: done, kept };
    }),
};
