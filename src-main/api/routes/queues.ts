import { z } from 'zod';
import { commandSchema, isSystemCommand } from '../../core/command.ts';
import { urgencySchema } from '../../core/names.ts';
import { Unavailable } from '../../engine/answer.ts';
import type { QueueEntry } from '../../engine/queues.ts';
import type { Statistics } from '../../engine/statistics.ts';
import { settingsSchema } from '../../store/settings.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { explainOrLog } from '../faults.ts';
import { wholeNumber } from '../inputs.ts';
import { pageOf, pagingOf, pagingShape } from '../paging.ts';
import { whenWoken } from '../streams.ts';

export const MOST_IDS = 10_000;
/** Small enough that other commands get their turn between two transactions. */
const HANDLED_AT_ONCE = 500;
/** An edit changes what a command says, never who does what to which document. */
const FIXED_KEYS = ['id', 'actor', 'action', 'instance', 'item'] as const;
const STATES = { waiting: 'waiting', error: 'retrying', dead: 'dead', refused: 'refused' } as const;

const queueShape = { queue: z.enum(['waiting', 'error', 'dead', 'refused']) };
const filterShape = { ...queueShape, cause: z.string().max(1_000).optional().describe('One of `/queues/causes`') };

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
    canEdit: false,
    errors: entry.errors.map((attempt) => ({ ...attempt, error: withheld.en, errorZh: withheld.zh })),
    refusal: refusal && { code: refusal.code, message: withheld },
  };
}

const handling = (action: 'retry' | 'discard', summary: string) =>
  admin
    .route({ method: 'POST', path: `/queues/${action}`, summary })
    .input(z.strictObject({ ids: z.array(z.int()).max(MOST_IDS) }))
    .handler(async ({ input, context: { services, caller } }) => {
      const { done, kept } = await services.engine.queues[action](input.ids, byOf(caller));
      return { count: done, kept };
    });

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
        ...filterShape,
        attempts: wholeNumber.min(1).optional().describe('One error queue, by its number'),
        ...pagingShape,
      }),
    )
    .handler(async ({ input, context: { services, caller } }) => {
      const { after, limit } = pagingOf(input, ['long']);
      const { cause, attempts } = input;
      const [state, cursor] = [STATES[input.queue], Number(after?.[0] ?? 0)];
      const clearance = clearanceOf(services, caller.person);
      const ofCause = { state, cause, attempts, clearance, after: cursor, limit: limit + 1 };
      const ids = cause === undefined ? undefined : await services.surveyor.read('queueIds', ofCause);
      const { items, next } = await services.engine.queues.list({ state, attempts, ids, cursor, limit });
      return pageOf({ items, last: next === undefined ? undefined : [next] }, (entry) => within(clearance, entry));
    }),

  history: admin
    .route({ method: 'GET', path: '/queues/history', summary: 'The load over the last hour or day' })
    .input(z.strictObject({ span: z.enum(['hour', 'day']) }))
    .handler(({ input, context }) => context.services.monitor.history.read(input.span)),

  causes: admin
    .route({ method: 'GET', path: '/queues/causes', summary: 'The twenty commonest causes in a queue' })
    .input(z.strictObject(queueShape))
    .handler(({ input, context: { services, caller } }) =>
      services.surveyor.read('queueCauses', {
        state: STATES[input.queue],
        clearance: clearanceOf(services, caller.person),
      }),
    ),

  pause: admin
    .route({ method: 'PUT', path: '/queues/lanes/{lane}', summary: 'Pause or resume a lane' })
    .input(z.strictObject({ lane: urgencySchema, paused: z.boolean() }))
    .handler(({ input: { lane, paused }, context: { services, caller } }) =>
      services.engine.queues.configure(
        ({ pausedLanes }) => ({ pausedLanes: pausedLanes.filter((one) => one !== lane).concat(paused ? lane : []) }),
        byOf(caller),
      ),
    ),

  setDelays: admin
    .route({ method: 'PUT', path: '/queues/error-queues', summary: "Set the error queues' number and delays" })
    .input(z.strictObject({ minutes: settingsSchema.shape.errorQueues.unwrap() }))
    .handler(({ input, context: { services, caller } }) =>
      services.engine.queues.configure(() => ({ errorQueues: input.minutes }), byOf(caller)),
    ),

  edit: admin
    .route({ method: 'POST', path: '/queues/edit', summary: 'Change a failed command, and try it now' })
    .input(z.strictObject({ id: z.int(), command: commandSchema }))
    .handler(async ({ input: { id, command }, context: { services, caller } }) => {
      const { queues } = services.engine;
      const [entry] = (await queues.list({ ids: [id] })).items;
      if (!entry) throw notFound('queue entry', '队列消息', String(id));
      const { command: was, canEdit } = within(clearanceOf(services, caller.person), entry);
      const notEditable = failure(
        'conflict',
        "Only a person's command in an error queue or among the dead letters, within your clearance, can be edited.",
        '只能修改错误队列或死信中由人员提交、且密级在你权限之内的消息。',
      );
      if (!canEdit || !was || isSystemCommand(was)) throw notEditable;
      const fixed = FIXED_KEYS.find((key) => was[key] !== command[key]);
      if (fixed) throw failure('invalid-input', `"${fixed}" cannot be changed.`, `“${fixed}”不能修改。`);
      if ((await queues.edit(id, was, command, byOf(caller))).done === 0) throw notEditable;
    }),

  handleAll: admin
    .route({
      method: 'POST',
      path: '/queues/all',
      summary: 'Retry or discard all that match, with progress as server-sent events; hanging up stops it',
    })
    .input(z.strictObject({ action: z.enum(['retry', 'discard']), ...filterShape }))
    .handler(async function* ({ input: { action, queue, cause }, context: { services, caller }, signal }) {
      try {
        const clearance = clearanceOf(services, caller.person);
        const ids = await services.surveyor.read('queueIds', { state: STATES[queue], cause, clearance });
        let progress = { total: ids.length, count: 0, kept: 0 };
        yield progress;
        for (let first = 0; first < ids.length && !signal?.aborted; first += HANDLED_AT_ONCE) {
          if (services.closing.aborted) throw new Unavailable('it is closing');
          const some = ids.slice(first, first + HANDLED_AT_ONCE);
          const { done, kept } = await services.engine.queues[action](some, byOf(caller));
          progress = { ...progress, count: progress.count + done, kept: progress.kept + kept };
          yield progress;
        }
      } catch (error) {
        throw explainOrLog(error, services);
      }
    }),

  retry: handling('retry', 'Try entries now'),
  discard: handling('discard', 'Discard entries, except what a document still needs'),
};
