import type { DocumentView } from '../core/view/types.ts';
import type { Caller } from './access/caller.ts';
import { requireActor } from './access/rules.ts';
import { notFound } from './errors.ts';
import type { Services } from './services.ts';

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
