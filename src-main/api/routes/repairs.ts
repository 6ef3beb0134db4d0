import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { type Command, commandSchema } from '../../core/command.ts';
import { decide } from '../../core/decide.ts';
import type { Applied, WorkItem } from '../../core/decision.ts';
import type { Instance } from '../../core/instance.ts';
import { LIMITS } from '../../core/limits.ts';
import { idSchema } from '../../core/names.ts';
import type { Refusal } from '../../core/refusals/refusal.ts';
import { refusalWithin } from '../../engine/diagnosis/cause.ts';
import type { StoredCommand } from '../../engine/job.ts';
import { byOf, type Caller, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { MAX_COMMANDS_AT_ONCE } from '../limits.ts';
import type { Services } from '../services.ts';

const MOST_ITEMS_TOLD = 20;

const repairSchema = commandSchema
  .pick({ id: true, item: true, status: true, from: true, to: true, fields: true, attachments: true })
  .extend(commandSchema.pick({ until: true, version: true, statuses: true, seen: true }).shape)
  .extend({
    instance: idSchema,
    action: z.enum([
      'transfer',
      'resend',
      'jump',
      'cancel',
      'edit',
      'suspend',
      'resume',
      'void',
      'reopen',
      'extend',
      'handover',
      'migrate',
    ]),
  });
type Repair = z.infer<typeof repairSchema>;

const entriesSchema = z.array(z.int()).min(1).max(MAX_COMMANDS_AT_ONCE);
const reasonSchema = z.string().trim().min(1).max(LIMITS.opinion).describe('Kept in the log and the audit list');

/** A token is nobody in the directory, so the log has its name. */
const commandOf = ({ person, scope }: Caller, repair: Repair, opinion?: string): Command => ({
  ...repair,
  actor: person ?? scope,
  opinion,
});

const senderOf = ({ scope, credential }: Caller) => ({ id: scope, admin: true, credential });

function outcomeOf({ engine }: Services, { changes }: Applied) {
  const told = (items: (change: Applied['changes'][number]) => WorkItem[]) => {
    const all = changes.flatMap((change) => {
      const flow = engine.catalog.flow(change.after.flow, change.after.version);
      return items(change).map(({ person, status }) => ({ person, statusName: flow?.nameOf(status) ?? status }));
    });
    return { total: all.length, items: all.slice(0, MOST_ITEMS_TOLD) };
  };
  const [own] = changes;
  const { state, until, versions, fields = {} } = own?.step.entry ?? {};
  const flow = own && engine.catalog.flow(own.after.flow, own.after.version);
  return {
    ...{ state, until, versions },
    closed: told(({ closed }) => closed),
    opened: told(({ opened }) => opened),
    fields: Object.keys(fields).map((key) => flow?.labelOf(key) ?? key),
    /** How many other members of its family change with it. */
    relatives: changes.length - 1,
  };
}

function within(
  services: Services,
  caller: Caller,
  instance: Instance | undefined,
  refusal: Refusal | undefined,
  asked = 0,
) {
  const cleared = Math.max(instance?.secrecy ?? 0, asked) <= clearanceOf(services, caller.person);
  return { title: instance && cleared ? instance.title : null, refusal: refusal && refusalWithin(cleared, refusal) };
}

/** The real rules, with nothing stored. What an effect will bring cannot be foreseen, so it has no command. */
async function dryRun(services: Services, caller: Caller, id: string, stored: StoredCommand | undefined) {
  await nextTurn();
  const { instance, decision } = await services.engine.read(
    (family, world) => ({ instance: family.instance(id), decision: stored && decide(family, stored.command, world) }),
    stored?.caller,
  );
  const outcome = decision && !decision.refusal ? outcomeOf(services, decision) : undefined;
  const asked = stored && 'secrecy' in stored.command ? stored.command.secrecy : undefined;
  return { instance: id, ...within(services, caller, instance, decision?.refusal, asked), outcome };
}

/** A held deadline's row is of no more use once a repair has moved or extended its visit. */
async function dropSpareDeadlines({ engine }: Services, caller: Caller, instances: string[]): Promise<void> {
  if (instances.length === 0) return;
  const rows = await engine.db
    .selectFrom('T_Queue')
    .select('id')
    .where('instance', 'in', instances)
    .where('refusal', 'like', '%"held-after-downtime"%')
    .execute();
  if (rows.length === 0) return;
  await engine.queues.discard(
    rows.map(({ id }) => id),
    byOf(caller),
  );
}

export const repairs = {
  preview: admin
    .route({ method: 'POST', path: '/repair-previews', summary: 'What each repair would do; changes nothing' })
    .input(z.strictObject({ repairs: z.array(repairSchema.omit({ id: true })).max(MAX_COMMANDS_AT_ONCE) }))
    .handler(async ({ input, context: { services, caller } }) => {
      const previews = [];
      for (const repair of input.repairs) {
        const command = commandOf(caller, { ...repair, id: 'preview' });
        previews.push(await dryRun(services, caller, repair.instance, { command, caller: senderOf(caller) }));
      }
      return { previews };
    }),

  apply: admin
    .route({ method: 'POST', path: '/repairs', summary: 'Apply repairs, each whole or not at all' })
    .input(z.strictObject({ repairs: z.array(repairSchema).max(MAX_COMMANDS_AT_ONCE), reason: reasonSchema }))
    .handler(async ({ input, context: { services, caller } }) => {
      const { engine } = services;
      const answers = await Promise.all(
        input.repairs.map(async (repair) => {
          const answer = await engine.submit(commandOf(caller, repair, input.reason), senderOf(caller));
          const told = { instance: repair.instance, result: answer.result };
          if (answer.result !== 'refused') return { ...told, refusal: undefined };
          const instance = await engine.read((family) => family.instance(repair.instance));
          return { ...told, refusal: within(services, caller, instance, answer.refusal).refusal };
        }),
      );
      const moved = input.repairs.filter(({ action }) => ['extend', 'jump', 'cancel', 'void'].includes(action));
      await dropSpareDeadlines(
        services,
        caller,
        moved.map(({ instance }) => instance),
      );
      return { answers };
    }),

  previewRetry: admin
    .route({ method: 'POST', path: '/repair-previews/retry', summary: 'What retrying queue entries would do' })
    .input(z.strictObject({ entries: entriesSchema }))
    .handler(async ({ input: { entries }, context: { services, caller } }) => {
      const { db } = services.engine;
      const rows = await db.selectFrom('T_Queue').selectAll().where('id', 'in', entries).orderBy('id').execute();
      const previews = [];
      for (const { kind, instance, body } of rows) {
        const stored: StoredCommand | undefined = kind === 'command' ? JSON.parse(body) : undefined;
        previews.push(await dryRun(services, caller, instance ?? '', stored));
      }
      return { previews };
    }),

  retry: admin
    .route({ method: 'POST', path: '/repairs/retry', summary: 'Retry queue entries, or release held deadlines' })
    .input(z.strictObject({ entries: entriesSchema, reason: reasonSchema }))
    .handler(async ({ input: { entries, reason }, context: { services, caller } }) => {
      const { engine } = services;
      const rows = await engine.db.selectFrom('T_Queue').select('instance').where('id', 'in', entries).execute();
      const { done } = await engine.queues.retry(entries, byOf(caller));
      for (const subject of new Set(rows.flatMap(({ instance }) => instance ?? [])))
        await engine.audit({ by: byOf(caller), action: 'instance.retry', subject, detail: { reason } });
      return { count: done };
    }),
};
