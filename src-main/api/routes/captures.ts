import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { decide } from '../../core/decide.ts';
import { isWaitingOn } from '../../core/tree/waits.ts';
import { ENGINE } from '../../engine/answer.ts';
import type { CapturedEffect } from '../../engine/captures.ts';
import type { CaptureTable } from '../../store/tables.ts';
import { byOf, type Caller, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { notFound, refusalError } from '../errors.ts';
import { wholeNumber } from '../inputs.ts';
import { pageOf, pagingOf, pagingShape } from '../paging.ts';
import type { Services } from '../services.ts';

/** Above the admin's clearance, a capture shows what kind it is, and nothing that it says. */
async function present(services: Services, caller: Caller, { body, ...row }: CaptureTable) {
  const instance = await services.engine.read((rows) => rows.instance(row.instance));
  const stored: CapturedEffect = JSON.parse(body);
  const effect = (instance?.secrecy ?? 0) <= clearanceOf(services, caller.person) ? stored : undefined;
  return {
    ...row,
    kind: stored.kind,
    effect,
    title: effect && instance?.title,
    waiting: effect?.kind === 'call' && instance !== undefined && isWaitingOn(instance, effect.visit),
  };
}

export const captures = {
  list: admin
    .route({ method: 'GET', path: '/captures', summary: 'What a test workspace kept instead of sending; newest first' })
    .input(z.strictObject(pagingShape).prefault({}))
    .handler(async ({ input, context: { services, caller } }) => {
      const { items, next } = pageOf(await services.reader.read('captures', pagingOf(input, ['long'])), (row) =>
        present(services, caller, row),
      );
      return { items: await Promise.all(items), next };
    }),

  answer: admin
    .route({ method: 'POST', path: '/captures/{id}/answer', summary: 'Answer a captured call, as its extension would' })
    .input(z.strictObject({ id: wholeNumber, fields: z.record(z.string(), z.unknown()).optional() }))
    .handler(async ({ input: { id, fields }, context: { services, caller } }) => {
      const { engine } = services;
      const row = await engine.db.selectFrom('T_Capture').selectAll().where('id', '=', id).executeTakeFirst();
      const effect = row && (await present(services, caller, row)).effect;
      if (effect?.kind !== 'call') throw notFound('captured call', '已截留的调用', String(id));
      const { instance, visit } = effect;
      const command = { id: `answer-${randomUUID()}`, action: 'answer', instance, visit, fields } as const;
      // The engine files its own refused commands for an admin. This admin is here, and can be told at once.
      const { refusal } = await engine.read((family, world) => decide(family, command, world));
      if (refusal) throw refusalError(refusal);
      await engine.audit({ by: byOf(caller), action: 'capture.answer', subject: instance });
      const answer = await engine.submit(command, ENGINE);
      if (answer.result === 'refused') throw refusalError(answer.refusal);
    }),
};
