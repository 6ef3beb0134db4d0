import type { Command } from '../command.ts';
import { type AnyStatus, kindKey } from '../flow/flow.ts';
import type { Attachment, Instance } from '../instance.ts';
import { LIMITS } from '../limits.ts';
import { refuse } from '../refusals/refusal.ts';
import { partId } from '../tree/waits.ts';
import { inheritedAt } from './conceal.ts';
import type { Doc } from './doc.ts';

export interface FileRights {
  /** The kinds that can be added. A file of no kind always can. */
  kinds: readonly string[];
  isHidden?(file: Attachment): boolean;
  /** Whether it can be replaced, renamed or removed. */
  canChange(file: Attachment): boolean;
}

/** After the start the default is add-only, so that nobody swaps a signed text. */
export function fileRightsAt(doc: Doc, status: string, actor: string): FileRights {
  const { flow } = doc;
  const { kind: statusKind, files = {} } = flow.settings(status);
  const inherited = inheritedAt(doc, status, actor);
  const isShown = (kind: string | undefined) => !files.hide?.includes(kind ?? '') && !inherited.includes(kindKey(kind));
  return {
    kinds: (flow.file.attachmentKinds ?? []).filter(isShown),
    isHidden: ({ kind }) => !isShown(kind),
    canChange: ({ kind }) => isShown(kind) && (statusKind === 'start' || (files.edit?.includes(kind ?? '') ?? false)),
  };
}

/** The kinds of attachment that a status requires, and the document does not have. */
export const missingKinds = ({ files }: AnyStatus, { attachments }: Instance): string[] =>
  files?.require?.filter((kind) => !attachments.some((file) => file.kind === kind)) ?? [];

export function changeAttachments(
  doc: Doc,
  { attachments = [], actor }: Command,
  { kinds, isHidden, canChange }: FileRights,
): void {
  const changeable = (id: string) => {
    const file = doc.instance.attachments.find((one) => one.id === id) ?? refuse('unknown-attachment', id);
    return canChange(file) ? file : refuse('attachment-locked', isHidden?.(file) ? id : file.name);
  };
  for (const change of attachments) {
    if ('remove' in change) {
      swap(doc, changeable(change.remove), undefined);
    } else if ('rename' in change) {
      const old = changeable(change.rename);
      swap(doc, old, { ...old, id: partId(doc.instance, doc.nextSerial()), name: change.name, replaces: old.id });
    } else {
      const old = change.replaces === undefined ? undefined : changeable(change.replaces);
      const { name, content, kind = old?.kind } = change;
      if (kind !== undefined && kind !== old?.kind && !kinds.includes(kind))
        refuse('unknown-kind', kind, kinds.join(', '));
      attach(doc, { name, content, kind, addedBy: actor }, old);
    }
  }
}

export function attach(
  doc: Doc,
  file: Pick<Attachment, 'name' | 'content' | 'kind' | 'addedBy' | 'template'>,
  old?: Attachment,
): void {
  const { instance, world } = doc;
  const size = world.contentSize(file.content) ?? refuse('unknown-content', file.name);
  const lineage = old && { replaces: old.id, version: (old.version ?? 1) + 1 };
  swap(doc, old, { id: partId(instance, doc.nextSerial()), ...file, size, addedAt: world.now, ...lineage });
  if (instance.attachments.length > LIMITS.attachments) {
    refuse('limit-exceeded', { en: 'The number of attachments', zh: '附件数量' }, LIMITS.attachments);
  }
}

/** Every change gives a file a new id, so a command that names the old one is refused instead of overwriting it. */
function swap({ instance, entry }: Doc, outgoing: Attachment | undefined, incoming: Attachment | undefined): void {
  const index = outgoing ? instance.attachments.indexOf(outgoing) : instance.attachments.length;
  instance.attachments = instance.attachments.toSpliced(index, outgoing ? 1 : 0, ...(incoming ? [incoming] : []));
  entry.attachments ??= { added: [], removed: [] };
  if (outgoing) entry.attachments.removed.push(outgoing.id);
  if (incoming) entry.attachments.added.push(incoming);
}
