import { z } from 'zod';
import { calendarDaySchema } from '../../core/time/calendar.ts';
import { byOf } from '../access/caller.ts';
import { admin, anyone } from '../access/rules.ts';
import type { Services } from '../services.ts';

const calendarOf = ({ engine: { catalog } }: Services) => ({
  timeZone: catalog.settings.timeZone,
  days: catalog.calendar,
});

export const calendar = {
  get: anyone
    .route({ method: 'GET', path: '/calendar', summary: 'The days that differ from Monday to Friday' })
    .handler(({ context }) => calendarOf(context.services)),

  setDays: admin
    .route({ method: 'PATCH', path: '/calendar', summary: 'Set days; null returns one to the ordinary week' })
    .input(z.strictObject({ days: z.record(z.iso.date(), calendarDaySchema.nullable()) }))
    .handler(async ({ input: { days }, context: { services, caller } }) => {
      await services.engine.catalog.changeCalendar(
        (current) =>
          Object.fromEntries(
            Object.entries({ ...current, ...days }).flatMap(([date, day]) => (day ? [[date, day]] : [])),
          ),
        byOf(caller),
        Object.keys(days).join(', '),
      );
      return calendarOf(services);
    }),
};
