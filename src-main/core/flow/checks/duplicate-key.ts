import { repeatsIn } from '../../graph.ts';
import { type Check, flaw } from './check.ts';

const repeated = (elements: readonly { key: string }[] = []) => repeatsIn(elements.map(({ key }) => key));

export const duplicateKey: Check = function* ({ file }) {
  const twice = ['is defined twice', '被定义了两次'] as const;
  for (const status of repeated(file.statuses)) yield flaw({ status }, ...twice);
  for (const disposal of repeated(file.disposals)) yield flaw({ disposal }, ...twice);
  for (const field of repeated(file.fields)) yield flaw({ field }, ...twice);
  for (const { key: field, columns } of file.fields ?? []) {
    for (const column of repeated(columns)) yield flaw({ field }, `has two columns "${column}"`, `有两列“${column}”`);
  }
};
