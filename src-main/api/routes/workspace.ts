import { z } from 'zod';
import { idSchema, nameSchema } from '../../core/names.ts';
import { timeZoneSchema } from '../../core/time/calendar.ts';
import { byOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { notFound } from '../errors.ts';
import { Reader } from '../readers.ts';
import type { Services } from '../services.ts';

export function workspaceOf({ engine }: Services) {
  const { name, timeZone, sample, admins } = engine.catalog.settings;
  return { name, timeZone, sample, admins };
}

export const workspace = {
  update: admin
    .route({ method: 'PATCH', path: '/workspace', summary: 'Change its name, time zone or admins' })
    .input(
      z.strictObject({ name: nameSchema, timeZone: timeZoneSchema, admins: z.array(idSchema).max(1_000) }).partial(),
    )
    .handler(async ({ input, context: { services, caller } }) => {
      const { catalog } = services.engine;
      await catalog.changeSettings((current) => {
        const { name = current.name, timeZone = current.timeZone, admins = current.admins } = input;
        const unknown = input.admins?.find((id) => !catalog.directory.person(id));
        if (unknown !== undefined) throw notFound('person', '人员', unknown);
        return { ...current, name, timeZone, admins: [...new Set(admins)] };
      }, byOf(caller));
      return workspaceOf(services);
    }),

  verify: admin
    .route({
      method: 'POST',
      path: '/workspace/verify',
      summary: 'Check the database and the zones against every invariant',
    })
    .handler(({ context }) => {
      // It reads everything, so it gets a thread of its own and lists do not wait behind it.
      const reader = new Reader(context.services.engine.dir);
      return reader.read('verify', {}).finally(() => reader.close());
    }),
};
