import { expect, test } from 'vitest';
import { changesOf, NO_EDITS } from '../edits.ts';
import { earlierVersions, withFile, within, withName, withRemoval } from './changes.ts';

const sent = (edits) => changesOf(edits, { fields: {}, revision: 1 }, () => true).attachments;
const stored = { id: 'a', name: '正文.docx' };

test('a stored file has one pending change, the latest', () => {
  const renamed = withName(NO_EDITS, stored, '定稿.docx');
  expect(sent(renamed)).toEqual([{ rename: 'a', name: '定稿.docx' }]);
  expect(sent(withName(renamed, stored, stored.name))).toBeUndefined();
  const replaced = withFile(renamed, { name: '新.docx', content: 'c', size: 1, replaces: 'a' });
  expect(sent(replaced)).toEqual([{ name: '新.docx', content: 'c', replaces: 'a' }]);
  expect(sent(withRemoval(replaced, 'a'))).toEqual([{ remove: 'a' }]);
  expect([sent(within(renamed, [])), sent(within(replaced, []))]).toEqual([undefined, sent(replaced)]);
});

test('earlier versions follow the log, past renamings', () => {
  const line = [{ id: '1' }, { id: '2', replaces: '1' }, { id: '3', replaces: '2', version: 2 }];
  const log = line.map((file) => ({ attachments: { added: [file], removed: [] } }));
  expect(earlierVersions({ id: '4', replaces: '3', version: 3 }, log).map(({ id }) => id)).toEqual(['3', '2']);
});
