import { z } from 'zod';
import { startedBy } from '../../core/flow/flow.ts';
import { idSchema } from '../../core/names.ts';
import { offersFor } from '../../core/view/offers.ts';
import { clearanceOf } from '../access/caller.ts';
import { participant, requireActor } from '../access/rules.ts';
import { byId } from '../inputs.ts';
import { filterShape, pageOf, pageSchema, pagingOf, pagingShape } from '../paging.ts';
import { readerFor } from '../services.ts';
import { stateSchema, summaryOf, summarySchema, withoutNulls } from '../summary.ts';
import { viewFor, viewSchema } from '../views.ts';

const relatedSchema = summarySchema.extend({
  relation: z.enum(['origin', 'child', 'successor', 'received']),
  status: z.string().optional().describe('The status that opened it'),
  visible: z.boolean().describe('Whether the caller may open it'),
});

export const instances = {
  get: participant
    .route({ method: 'GET', path: '/instances/{id}', summary: 'A document, as the caller may see it' })
    .input(
      byId.extend({
        item: idSchema.optional().describe('The work item whose branch to show the fields of'),
        as: idSchema.optional().describe('For a token: only what this person may see'),
      }),
    )
    .output(viewSchema)
    .handler(({ input, context }) => viewFor(context.services, context.caller, input)),

  offers: participant
    .route({ method: 'POST', path: '/instances/{id}/offers', summary: 'What a person can do with it now' })
    .input(byId.extend({ actor: idSchema, fields: z.record(z.string(), z.unknown()).optional() }))
    .handler(({ input: { id, actor, fields }, context: { services, caller } }) => {
      requireActor(caller, actor);
      const admin = caller.actsAsAdmin;
      return services.engine.read((family, world) => offersFor(family, id, actor, world, fields), { admin });
    }),

  list: participant
    .route({ method: 'GET', path: '/instances', summary: 'Newest first: all for an admin, else those taken part in' })
    .input(
      z
        .strictObject({ ...filterShape, ...pagingShape, state: stateSchema.optional(), starter: idSchema.optional() })
        .prefault({}),
    )
    .output(pageSchema(summarySchema))
    .handler(async ({ input, context: { services, caller } }) => {
      const clearance = clearanceOf(services, caller.person);
      const participant = caller.admin ? undefined : caller.person;
      const query = { ...input, ...pagingOf(input, ['id']), clearance, participant };
      const page = await readerFor(services, input).read('instances', query);
      return pageOf(page, (row) => summaryOf(services, row, clearance));
    }),

  related: participant
    .route({
      method: 'GET',
      path: '/instances/{id}/related',
      summary: 'Its origin, children, successor and received copies',
    })
    .input(byId)
    .output(z.object({ items: z.array(relatedSchema) }))
    .handler(async ({ input, context: { services, caller } }) => {
      const { id, flow, version, origin, access } = await viewFor(services, caller, input);
      const opensOthers = services.engine.catalog.flow(flow, version)?.file.statuses.some(startedBy);
      const below = opensOthers === true && (access === 'full' || access === 'outline');
      const rows = await services.reader.read('related', {
        id,
        origin: origin?.instance,
        below,
        person: caller.person,
      });
      const clearance = clearanceOf(services, caller.person);
      const items = rows.map((row) => {
        const visible = caller.admin || caller.anyActor || (row.involved === 1 && row.secrecy <= clearance);
        return { ...summaryOf(services, row, visible ? clearance : -1), visible };
      });
      return { items };
    }),

  receipts: participant
    .route({ method: 'GET', path: '/instances/{id}/receipts', summary: 'Who was sent it, and who has signed for it' })
    .input(byId)
    .handler(async ({ input, context: { services, caller } }) => {
      const { access } = await viewFor(services, caller, input);
      const rows = await services.reader.read('receipts', { instance: input.id });
      const { directory } = services.engine.catalog;
      const items = rows
        .filter(({ person }) => access === 'full' || access === 'outline' || person === caller.person)
        .sort((a, b) => b.kind.localeCompare(a.kind) || directory.rankOf(a.person) - directory.rankOf(b.person));
      return { items: items.map(withoutNulls) };
    }),
};
