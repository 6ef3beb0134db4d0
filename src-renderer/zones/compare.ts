export type Change = 'same' | 'changed' | 'renamed' | 'added' | 'removed';

interface Listed {
  label?: string;
  content?: string;
}

/** Pairs the files of two snapshots: alike first, then by name, then by content. */
export function compare<File extends Listed>(before: readonly File[], after: readonly File[]) {
  const left = new Set(before);
  const rows = after.map((to): { change: Change; from?: File; to?: File } => ({ change: 'added', to }));
  const pair = (change: Change, keys: (keyof Listed)[]) => {
    for (const row of rows.filter(({ from }) => !from)) {
      const from = [...left].find((file) => keys.every((key) => file[key] === row.to?.[key]));
      if (from && left.delete(from)) Object.assign(row, { change, from });
    }
  };
  pair('same', ['label', 'content']);
  pair('changed', ['label']);
  pair('renamed', ['content']);
  return [...rows, ...[...left].map((from) => ({ change: 'removed' as const, from, to: undefined }))];
}
