import { millisecondsInDay } from 'date-fns/constants';
import { z } from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { idSchema, keySchema } from '../../core/names.ts';
import { CAUSE_KINDS } from '../../engine/diagnosis/cause.ts';
import { byOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure, notFound } from '../errors.ts';
import { sheetShape, wholeNumber } from '../inputs.ts';
import { MAX_EXPORTED_ROWS } from '../limits.ts';
import { viewpointOf } from '../operations/viewpoint.ts';
import { filterShape, pageOf, pagingOf, pagingShape } from '../paging.ts';
import { stateSchema, statusNameOf, summaryOf } from '../summary.ts';
import { download } from '../transfers.ts';

const days = wholeNumber.min(1).max(36_500);

const searchShape = {
  ...filterShape,
  state: stateSchema.optional(),
  status: keySchema.optional(),
  holder: idSchema.optional(),
  starter: idSchema.optional(),
  field: keySchema.optional().describe('Where to look for `value`; every field by default'),
  value: z.string().trim().min(1).max(LIMITS.name).optional().describe('Part of a text or name, a number, or `>5000`'),
  age: days.optional().describe('At least this many days at its present status'),
};

export const operations = {
  stuck: admin
    .route({ method: 'GET', path: '/operations/stuck', summary: 'Stuck instances, with their causes and remedies' })
    .input(
      z
        .strictObject({
          kind: z.enum(CAUSE_KINDS).optional(),
          flow: keySchema.optional(),
          idleDays: days.default(7),
          offset: wholeNumber.min(0).default(0),
          limit: pagingShape.limit,
        })
        .prefault({}),
    )
    .handler(async ({ input, context: { services, caller } }) => {
      const viewpoint = viewpointOf(services, caller);
      const { items, ...totals } = await services.surveyor.read('stuck', { ...viewpoint, ...input });
      return { ...totals, items: items.map((row) => summaryOf(services, row, viewpoint.clearance)) };
    }),

  search: admin
    .route({ method: 'GET', path: '/operations/instances', summary: 'Search instances, newest first' })
    .input(z.strictObject({ ...searchShape, ...pagingShape }).prefault({}))
    .handler(async ({ input, context: { services, caller } }) => {
      const viewpoint = viewpointOf(services, caller);
      const page = await services.surveyor.read('findInstances', {
        ...viewpoint,
        ...input,
        ...pagingOf(input, ['id']),
      });
      return pageOf(page, (row) => ({
        ...summaryOf(services, row, viewpoint.clearance),
        places: row.places.map((place) => ({ ...place, statusName: statusNameOf(services, row, place.status) })),
      }));
    }),

  export: admin
    .route({ method: 'POST', path: '/operations/exports', summary: 'All that a search finds, as a spreadsheet' })
    .input(z.strictObject({ ...searchShape, ...sheetShape }))
    .handler(async ({ input, context: { services, caller } }) => {
      const sheet = await services.surveyor.read('exportInstances', { ...viewpointOf(services, caller), ...input });
      if (!sheet) {
        throw failure(
          'too-large',
          `More than ${MAX_EXPORTED_ROWS} instances match. Narrow the search, by date for example.`,
          `符合条件的实例超过 ${MAX_EXPORTED_ROWS} 个，请按日期等条件缩小范围。`,
        );
      }
      const note = {
        action: 'instances.export' as const,
        subject: input.flow,
        detail: { format: input.format, rows: sheet.count },
      };
      await services.engine.audit({ by: byOf(caller), ...note });
      return download(new Blob([sheet.bytes]), `instances.${input.format}`);
    }),

  holdings: admin
    .route({ method: 'GET', path: '/people/{person}/holdings', summary: 'The instances that a handover would change' })
    .input(z.strictObject({ person: idSchema }))
    .handler(async ({ input, context: { services, caller } }) => ({
      instances: await services.surveyor.read('holdings', { ...viewpointOf(services, caller), ...input }),
    })),

  outdated: admin
    .route({ method: 'GET', path: '/operations/outdated', summary: 'Unended instances on old versions' })
    .handler(async ({ context: { services, caller } }) => {
      const groups = await services.surveyor.read('outdated', viewpointOf(services, caller));
      const items = groups.map((group) => {
        const { name = group.flow, version = group.version } = services.engine.catalog.flow(group.flow) ?? {};
        return { ...group, flowName: name, current: version };
      });
      return { items };
    }),

  heat: admin
    .route({ method: 'GET', path: '/flows/{key}/heat', summary: 'How many wait at each status, and how long it takes' })
    .input(z.strictObject({ key: keySchema, days: days.default(90) }))
    .handler(({ input, context: { services, caller } }) => {
      if (!services.engine.catalog.flow(input.key)) throw notFound('flow', '流程', input.key);
      const viewpoint = viewpointOf(services, caller);
      return services.surveyor.read('heat', {
        ...viewpoint,
        flow: input.key,
        from: viewpoint.now - input.days * millisecondsInDay,
      });
    }),

  audit: admin
    .route({ method: 'GET', path: '/audit', summary: "Admins' and designers' actions, newest first" })
    .input(
      z
        .strictObject({
          actor: idSchema.optional(),
          search: filterShape.search.describe("Words of the entry's `text`, or of its codes"),
          language: sheetShape.language.unwrap().optional().describe('Adds `text`: the entry as people read it'),
          ...{ from: filterShape.from, to: filterShape.to, ...pagingShape },
        })
        .prefault({}),
    )
    .handler(async ({ input, context: { services, caller } }) => {
      const query = { ...viewpointOf(services, caller), ...input, ...pagingOf(input, ['long']) };
      return pageOf(await services.surveyor.read('audit', query), (entry) => entry);
    }),
};
