import type { Attachment } from '../../../src-main/core/instance.ts';
import type { LogEntry } from '../../../src-main/core/step.ts';
import type { Edits, NewFile } from '../edits.ts';

/** A stored file has one pending change at most, since each change gives it a new id. */
const untouched = (edits: Edits, id: string | undefined): Edits => ({
  ...edits,
  added: edits.added.filter(({ replaces }) => id === undefined || replaces !== id),
  removed: edits.removed.filter((removed) => removed !== id),
  renamed: edits.renamed.filter(({ rename }) => rename !== id),
});

export function withFile(edits: Edits, file: NewFile): Edits {
  const rest = untouched(edits, file.replaces);
  const isSame = ({ name, replaces }: NewFile) => name === file.name && replaces === file.replaces;
  return { ...rest, added: [...rest.added.filter((added) => !isSame(added)), file] };
}

export function withRemoval(edits: Edits, id: string): Edits {
  const rest = untouched(edits, id);
  return { ...rest, removed: [...rest.removed, id] };
}

export function withName(edits: Edits, file: Attachment, name: string): Edits {
  const rest = untouched(edits, file.id);
  return name === file.name ? rest : { ...rest, renamed: [...rest.renamed, { rename: file.id, name }] };
}

/** Without `change`, the new file is taken back. */
export const withNewFileAs = (edits: Edits, file: NewFile, change?: Partial<NewFile>): Edits => ({
  ...edits,
  added: edits.added.flatMap((one) => (one !== file ? [one] : change ? [{ ...one, ...change }] : [])),
});

/** Forgets a removal or renaming of a file that someone else has changed since. A new version is left to be refused. */
export function within(edits: Edits, files: readonly Attachment[]): Edits {
  const ids = new Set(files.map(({ id }) => id));
  const removed = edits.removed.filter((id) => ids.has(id));
  const renamed = edits.renamed.filter(({ rename }) => ids.has(rename));
  const isSame = removed.length === edits.removed.length && renamed.length === edits.renamed.length;
  return isSame ? edits : { ...edits, removed, renamed };
}

/** Newest first. A renaming is no version. */
export function earlierVersions(file: Attachment, log: readonly LogEntry[]): Attachment[] {
  const byId = new Map(log.flatMap(({ attachments }) => attachments?.added ?? []).map((one) => [one.id, one]));
  const versions = [file];
  for (let one = byId.get(file.replaces ?? ''); one; one = byId.get(one.replaces ?? '')) {
    if (one.version !== versions.at(-1)?.version) versions.push(one);
  }
  return versions.slice(1);
}
