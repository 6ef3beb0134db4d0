import { z } from 'zod';
import { nameSchema } from '../../core/names.ts';
import { timeZoneSchema } from '../../core/time/calendar.ts';
import { modeSchema, settingsSchema } from '../../store/settings.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { notFound } from '../errors.ts';
import { onOwnThread } from '../readers.ts';
import type { Services } from '../services.ts';

export function workspaceOf({ engine }: Services) {
  const { name, timeZone, sample, mode, admins, designers } = engine.catalog.settings;
  return { name, timeZone, sample, mode, admins, designers };
}

export const workspace = {
  update: admin
    .route({ method: 'PATCH', path: '/workspace', summary: 'Change its name, time zone, mode, admins or designers' })
    .input(
      z
        .strictObject({
          name: nameSchema,
          timeZone: timeZoneSchema,
          mode: modeSchema,
          admins: settingsSchema.shape.admins.unwrap(),
          designers: settingsSchema.shape.designers.unwrap(),
        })
        .partial(),
    )
    .handler(async ({ input, context: { services, caller } }) => {
      const { catalog } = services.engine;
      await catalog.changeSettings((current) => {
        const {
          name = current.name,
          timeZone = current.timeZone,
          mode = current.mode,
          admins = current.admins,
          designers = current.designers,
        } = input;
        const unknown = [...(input.admins ?? []), ...(input.designers ?? [])].find(
          (id) => !catalog.directory.person(id),
        );
        if (unknown !== undefined) throw notFound('person', '人员', unknown);
        return { ...current, name, timeZone, mode, admins: [...new Set(admins)], designers: [...new Set(designers)] };
      }, byOf(caller));
      return workspaceOf(services);
    }),

  verify: admin
    .route({
      method: 'POST',
      path: '/workspace/verify',
      summary: 'Check the database and the zones against every invariant',
    })
    .handler(({ context: { services, caller } }) =>
      onOwnThread(services, (reader) => reader.read('verify', { clearance: clearanceOf(services, caller.person) })),
    ),
};
