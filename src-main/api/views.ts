import { z } from 'zod';
import type { DocumentView } from '../core/view/types.ts';
import type { Caller } from './access/caller.ts';
import { requireActor } from './access/rules.ts';
import { notFound } from './errors.ts';
import type { Services } from './services.ts';
import { summarySchema, todoEntrySchema } from './summary.ts';

/** What scripts can rely on. The rest of the view, which is the console's, passes through as it is. */
export const viewSchema = summarySchema
  .omit({ instance: true, flowName: true })
  .extend({
    id: z.string(),
    title: z.string(),
    access: z.enum(['full', 'mailed', 'final', 'outline']),
    businessKey: z.string().optional(),
    revision: z.int(),
    fields: z.record(z.string(), z.unknown()),
    attachments: z.array(z.looseObject({ id: z.string(), name: z.string(), content: z.string(), size: z.int() })),
    todo: z.array(todoEntrySchema),
    log: z.array(
      z.looseObject({
        step: z.int(),
        at: z.number(),
        command: z.string(),
        action: z.string(),
        actor: z.string().optional(),
        credential: z.string().optional(),
        opinion: z.string().optional(),
      }),
    ),
  })
  .loose() as unknown as z.ZodType<DocumentView, DocumentView>;

/** A document that the caller may not see is not found, which tells nothing about it. */
export async function viewFor(
  { engine }: Services,
  caller: Caller,
  { id, item, as }: { id: string; item?: string; as?: string },
): Promise<DocumentView> {
  const look = (person: string | undefined, admin: boolean) => engine.document(id, { person, admin, item });
  let view: DocumentView | undefined;
  if (as === undefined) {
    const seesAll = caller.actsAsAdmin || caller.anyActor;
    view = await look(caller.person, seesAll);
    // The sample's admin screens stay usable while a person who is no admin is chosen.
    if (!view && !seesAll && caller.admin) view = await look(caller.person, true);
  } else {
    requireActor(caller, as);
    view = await look(as, false);
  }
  if (!view) throw notFound('instance', '流程实例', id);
  return view;
}
