import { dequal } from 'dequal';
import type { AttachmentChange, Command } from '../../src-main/core/command.ts';
import type { Field, Fields, FieldValue } from '../../src-main/core/fields/schema.ts';
import { isEmpty } from '../../src-main/core/fields/values.ts';
import { own } from '../../src-main/core/names.ts';

/** The document as the engine last gave it. */
export interface Stored {
  fields: Fields;
  revision: number;
}

/** What was typed into a field, and what the field held, at which revision, when the typing began. */
interface FieldEdit {
  value: FieldValue;
  over: FieldValue;
  revision: number;
}

export type NewFile = Extract<AttachmentChange, { content: string }> & { size: number };

/** What a person has changed and not yet saved. It lies over the stored document, so a refresh never touches it. */
export interface Edits {
  fields: Record<string, FieldEdit>;
  added: NewFile[];
  removed: string[];
  renamed: Extract<AttachmentChange, { rename: string }>[];
}

export const NO_EDITS: Edits = { fields: {}, added: [], removed: [], renamed: [] };

export const hasEdits = ({ fields, added, removed, renamed }: Edits): boolean =>
  Object.keys(fields).length + added.length + removed.length + renamed.length > 0;

const storedValue = (stored: Stored, key: string) => own(stored.fields, key) ?? null;

function keepFields(edits: Edits, keep: (key: string, edit: FieldEdit) => boolean): Edits {
  return {
    ...edits,
    fields: Object.fromEntries(Object.entries(edits.fields).filter(([key, edit]) => keep(key, edit))),
  };
}

export const withoutFields = (edits: Edits, keys: string[]): Edits => keepFields(edits, (key) => !keys.includes(key));

export function withValue(edits: Edits, stored: Stored, field: Field, typed: FieldValue | undefined): Edits {
  const { key } = field;
  const value = typed === undefined || isEmpty(typed) ? null : typed;
  const clearsDefault = value === null && field.default !== undefined;
  if (!clearsDefault && dequal(value, storedValue(stored, key))) return withoutFields(edits, [key]);
  const { over, revision } = own(edits.fields, key) ?? { over: storedValue(stored, key), revision: stored.revision };
  return { ...edits, fields: { ...edits.fields, [key]: { value, over, revision } } };
}

export const typedValues = (edits: Edits): Fields =>
  Object.fromEntries(Object.entries(edits.fields).map(([key, { value }]) => [key, value]));

/** The edited fields that someone else has changed since the typing began. */
export function conflictsOf(edits: Edits, stored: Stored): string[] {
  return Object.entries(edits.fields)
    .filter(([key, { over, value }]) => ![over, value].some((known) => dequal(known, storedValue(stored, key))))
    .map(([key]) => key);
}

/** The same edits, made knowing what is stored now. */
export function rebased(edits: Edits, stored: Stored): Edits {
  const fields = Object.entries(edits.fields).map(([key, { value }]) => [
    key,
    { value, over: storedValue(stored, key), revision: stored.revision },
  ]);
  return { ...edits, fields: Object.fromEntries(fields) };
}

/** What is left once `sent` has been applied: whatever was typed while it was on its way. */
export function afterSaving(edits: Edits, sent: Edits): Edits {
  const left = keepFields(edits, (key, edit) => edit !== own(sent.fields, key));
  const fields = Object.entries(left.fields).map(([key, edit]) => {
    const saved = own(sent.fields, key);
    return [key, saved ? { ...edit, over: saved.value } : edit];
  });
  return {
    fields: Object.fromEntries(fields),
    added: edits.added.filter((file) => !sent.added.includes(file)),
    removed: edits.removed.filter((id) => !sent.removed.includes(id)),
    renamed: edits.renamed.filter((change) => !sent.renamed.includes(change)),
  };
}

export type Changes = Pick<Command, 'fields' | 'attachments' | 'seen'>;

/** Only what changed. `seen` goes back to before any conflict, so that the engine refuses to write over one. */
export function changesOf(edits: Edits, stored: Stored, writable: (key: string) => boolean): Changes {
  const written = keepFields(edits, writable);
  const conflicting = conflictsOf(written, stored).map((key) => own(written.fields, key)?.revision ?? 0);
  const attachments = [
    ...edits.removed.map((remove) => ({ remove })),
    ...edits.renamed,
    ...edits.added.map(({ size: _, ...change }) => change),
  ];
  return {
    ...(Object.keys(written.fields).length > 0 && {
      fields: typedValues(written),
      seen: Math.min(stored.revision, ...conflicting),
    }),
    ...(attachments.length > 0 && { attachments }),
  };
}
