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
  let attachments: Attachment[] = [];
  for (const entry of view.log) {
    if (entry.step > step) break;
    Object.assign(snapshot, entry.heading);
    Object.assign(snapshot.fields, entry.fields, entry.step < step ? entry.outside : undefined);
    snapshot.documentNumber ??= entry.documentNumber;
    const { added = [], removed = [] } = entry.attachments ?? {};
    for (const file of added) {
      const place = attachments.findIndex(({ id }) => id === file.replaces);
      attachments[place < 0 ? attachments.length : place] = file;
    }
    attachments = attachments.filter(({ id }) => !removed.includes(id));
  }
  return { ...snapshot, attachments };
}
