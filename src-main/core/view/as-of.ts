import type { Attachment } from '../instance.ts';
import { pick } from '../turn/scope.ts';
import type { DocumentView } from './types.ts';

export type Snapshot = Pick<
  DocumentView,
  'title' | 'urgency' | 'secrecy' | 'documentNumber' | 'fields' | 'attachments'
>;

/** The document as it stood after a step, for whoever took it, from the log that the viewer has. */
export function documentAsOf(view: DocumentView, step: number): Snapshot {
  const { title, urgency, secrecy } = view;
  const snapshot: Snapshot = {
    title,
    urgency,
    secrecy,
    documentNumber: undefined,
    fields: pick({}, Object.keys(view.fields)),
    attachments: [],
  };
  const attachments = new Map<string, Attachment>();
  for (const entry of view.log) {
    if (entry.step > step) break;
    Object.assign(snapshot, entry.heading);
    Object.assign(snapshot.fields, entry.fields, entry.step < step ? entry.outside : undefined);
    snapshot.documentNumber ??= entry.documentNumber;
    for (const added of entry.attachments?.added ?? []) attachments.set(added.id, added);
    for (const removed of entry.attachments?.removed ?? []) attachments.delete(removed);
  }
  return { ...snapshot, attachments: [...attachments.values()] };
}
