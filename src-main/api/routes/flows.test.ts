import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { failureOf, MEMO, openOffice } from '../office.testing.ts';

const named = (name) => MEMO.replace('签报', name);
const publish = ({ flows }, text, base = undefined) =>
  flows.publish({ files: [{ name: 'memo.flow.yaml', text, base }] });

test('only a changed flow makes a new version, and old ones stay', async () => {
  const { window, memo } = await openOffice();
  await memo();
  expect((await publish(window, `# a comment\n${MEMO}`)).flows).toMatchObject([{ version: 1, changed: false }]);
  expect((await publish(window, named('请示'), 1)).flows).toMatchObject([{ version: 2, changed: true }]);
  expect(await window.flows.get({ key: 'memo', version: 1 })).toMatchObject({
    latest: 2,
    text: MEMO,
    flow: { name: '签报' },
  });
  expect(await window.flows.versions({ key: 'memo' })).toMatchObject([
    { version: 2, publishedBy: 'root' },
    { version: 1 },
  ]);
  expect(await window.flows.list()).toContainEqual(expect.objectContaining({ name: '请示', version: 2, running: 1 }));
  expect(await failureOf(window.flows.get({ key: 'memo', version: 3 }))).toBe('not-found');
});

test('of two designers who publish from one version, one is told of the other', async () => {
  const { window } = await openOffice();
  const outcomes = await Promise.all(['甲', '乙'].map((name) => failureOf(publish(window, named(name), 1))));
  expect(outcomes).toEqual([undefined, 'stale-version']);
  expect(await failureOf(publish(window, named('新'), 0))).toBe('stale-version');
  expect((await window.flows.get({ key: 'memo' })).flow.name).toBe('甲');
});

test('one bad file stops them all, with its line and cause', async () => {
  const { window } = await openOffice();
  const attempt = (text) =>
    window.flows.publish({
      files: [
        { name: 'good', text: named('新') },
        { name: 'bad', text: text.replace('key: memo', 'key: bad') },
      ],
    });
  await expect(attempt(MEMO.replace('handlers', 'handler'))).rejects.toMatchObject({
    code: 'invalid-file',
    data: { problems: [{ file: 'bad', line: 9 }] },
  });
  await expect(attempt(MEMO.replace('to: done', 'to: nowhere'))).rejects.toMatchObject({
    code: 'flow-has-errors',
    message: expect.stringMatching(/^bad:13: .*nowhere/),
  });
  expect((await window.flows.get({ key: 'memo' })).version).toBe(1);
});

test('a flow is read from a GBK file, and checked', async () => {
  const { window } = await openOffice();
  const { flow, text } = await window.flows.read({ file: new File([encode(MEMO, 'gbk')], 'memo.flow.yaml') });
  expect(text).toBe(MEMO);
  const { findings } = await window.flows.check({ flow: { ...flow, disposals: flow.disposals.slice(0, 1) } });
  expect(findings).toContainEqual(expect.objectContaining({ severity: 'error', status: 'review' }));
});

test('a flow file that is too large is refused with the limit that the command line names', async () => {
  const { window } = await openOffice();
  const file = new File([Buffer.alloc(5_000_001)], 'large.flow.yaml');
  await expect(window.flows.read({ file })).rejects.toThrow('limit of 5 MB');
});

test('a person is offered the flows that they may start', async () => {
  const { window, service } = await openOffice();
  await publish(window, MEMO.replace('kind: start', 'kind: start, starters: { role: staff }'));
  const keys = async (person) => (await service.flows.startable({ person })).map(({ key }) => key);
  expect(await keys('clerk')).toContain('memo');
  expect(await keys('chief')).not.toContain('memo');
});

test('a draft need not be valid, and lasts until it is published from the designer', async () => {
  const { window } = await openOffice();
  const draft = { key: 'memo', name: '未完', base: 2, flow: { statuses: [] }, text: MEMO };
  await window.drafts.save(draft);
  await publish(window, named('来自文件'));
  expect(await window.drafts.get({ key: 'memo' })).toMatchObject(draft);
  expect(await window.drafts.list()).toMatchObject([{ key: 'memo', name: '未完' }]);
  await publish(window, named('完成'), 2);
  expect(await window.drafts.list()).toEqual([]);
  await window.drafts.discard({ key: 'memo' });
  expect((await window.operations.audit({ search: 'draft.remove' })).items).toEqual([]);
});
