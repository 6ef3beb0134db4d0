import { z } from 'zod';
import { idSchema, nameSchema } from '../../core/names.ts';
import { type Series, seriesSchema } from '../../core/numbers.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin, designer } from '../access/rules.ts';
import { notFound } from '../errors.ts';
import { wholeNumber } from '../inputs.ts';
import { filterShape, pageOf, pageSchema, pagingOf, pagingShape } from '../paging.ts';
import { summaryOf, summarySchema } from '../summary.ts';
import { upsert } from '../upsert.ts';

const givenSchema = summarySchema.extend({
  series: z.string(),
  company: z.string(),
  year: z.int(),
  number: z.int(),
  text: z.string(),
  at: z.number().describe('When it was given'),
});

export const numbers = {
  series: designer
    .route({ method: 'GET', path: '/series', summary: 'The number series that are set up, in use, or once were' })
    .handler(async ({ context: { services } }) => {
      const { catalog } = services.engine;
      const counters = await services.reader.read('counters', undefined);
      const uses = catalog.flows().flatMap((flow) =>
        flow.file.statuses.flatMap(({ key }) => {
          const { number: series } = flow.settings(key);
          return series === undefined ? [] : { series, flow: flow.key };
        }),
      );
      const keys = new Set([
        ...catalog.series.map(({ key }) => key),
        ...[...uses, ...counters].map(({ series }) => series),
      ]);
      return [...keys].map((key) => {
        const settings: Series | undefined = catalog.seriesOf(key);
        return {
          ...(settings ?? ({ key } as Series)),
          configured: settings !== undefined,
          flows: [...new Set(uses.filter(({ series }) => series === key).map(({ flow }) => flow))],
          counters: counters.filter(({ series }) => series === key).map(({ series: _, ...counter }) => counter),
        };
      });
    }),

  saveSeries: admin
    .route({ method: 'PUT', path: '/series/{key}', summary: "Set a series' pattern and starting numbers" })
    .input(seriesSchema)
    .handler(async ({ input, context: { services, caller } }) => {
      await services.engine.catalog.changeSeries((all) => upsert(all, [input], 'key'), byOf(caller), input.key);
    }),

  removeSeries: admin
    .route({ method: 'DELETE', path: '/series/{key}', summary: "Drop a series' settings; its counters stay" })
    .input(z.strictObject({ key: nameSchema }))
    .handler(async ({ input: { key }, context: { services, caller } }) => {
      const { catalog } = services.engine;
      if (!catalog.seriesOf(key)) throw notFound('series', '文号序列', key);
      await catalog.changeSeries((all) => all.filter((series) => series.key !== key), byOf(caller), key);
    }),

  register: admin
    .route({ method: 'GET', path: '/numbers', summary: 'The numbers given, newest first, voided ones included' })
    .input(
      z
        .strictObject({
          ...filterShape,
          ...pagingShape,
          series: nameSchema.optional(),
          year: wholeNumber.min(0).max(9_999).optional(),
          company: idSchema.optional(),
        })
        .prefault({}),
    )
    .output(pageSchema(givenSchema))
    .handler(async ({ input, context: { services, caller } }) => {
      const clearance = clearanceOf(services, caller.person);
      const page = await services.reader.read('register', {
        ...input,
        ...pagingOf(input, ['long', 'int', 'id']),
        clearance,
      });
      return pageOf(page, (row) => summaryOf(services, row, clearance));
    }),
};
