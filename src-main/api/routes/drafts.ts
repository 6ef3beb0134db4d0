import { z } from 'zod';
import type { FlowFile } from '../../core/flow/schema.ts';
import { LIMITS } from '../../core/limits.ts';
import { byOf } from '../access/caller.ts';
import { designer } from '../access/rules.ts';
import { notFound } from '../errors.ts';
import { byKey } from '../inputs.ts';

const draftSchema = byKey.extend({
  name: z.string().max(LIMITS.title),
  base: z.int().min(0).describe('The version that it was opened from; 0 for a new flow'),
  flow: z.looseObject({}).describe('Need not be a valid flow yet'),
  text: z.string().max(LIMITS.fileSize).optional().describe('The YAML that it was opened from'),
});
type Body = Omit<z.infer<typeof draftSchema>, 'flow'> & { flow: FlowFile };

export const drafts = {
  list: designer
    .route({ method: 'GET', path: '/drafts', summary: 'Flows being designed' })
    .handler(async ({ context }) => {
      const all = await context.services.engine.drafts.list<Body>();
      return all.map(({ body: { key, name, base }, updatedAt }) => ({ key, name, base, savedAt: updatedAt }));
    }),

  get: designer
    .route({ method: 'GET', path: '/drafts/{key}', summary: 'One draft' })
    .input(byKey)
    .handler(async ({ input: { key }, context }) => {
      const draft = await context.services.engine.drafts.get<Body>(key);
      if (!draft) throw notFound('draft', '草稿', key);
      return { ...draft.body, savedAt: draft.updatedAt };
    }),

  save: designer
    .route({ method: 'PUT', path: '/drafts/{key}', summary: 'Save a draft' })
    .input(draftSchema)
    .handler(async ({ input, context }) => {
      await context.services.engine.drafts.save(input.key, input, byOf(context.caller));
    }),

  discard: designer
    .route({ method: 'DELETE', path: '/drafts/{key}', summary: 'Discard a draft' })
    .input(byKey)
    .handler(({ input, context }) => context.services.engine.drafts.remove(input.key, byOf(context.caller))),
};
