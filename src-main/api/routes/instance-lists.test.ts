import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { NEWCOMER, openOffice } from '../office.testing.ts';

const DAY = 86_400_000;
const FIRST = Date.parse('2020-01-01T00:00:00Z');

async function everyPage(list, filter) {
  const ids = [];
  for (let cursor; cursor !== null; ) {
    const page = await list({ ...filter, cursor, limit: 2 });
    ids.push(...page.items.map(({ instance }) => instance));
    cursor = page.next;
  }
  return ids;
}

test('each filter, and each pair of them, pages through just what matches, whichever index leads', async () => {
  const clock = new ManualClock(FIRST);
  const { memo, act, window, signIn, host } = await openOffice({ clock });
  for (let day = 0; day < 12; day++) {
    await clock.advanceTo(FIRST + day * DAY, host.engine.idle);
    const flow = day % 4 === 3 ? 'outgoing' : 'memo';
    const instance = await memo({ flow, urgency: ['normal', 'urgent', 'critical'][day % 3] });
    if (day % 4 === 0) await act('finHead', 'send', { instance, disposal: 'approve' });
    if (day % 4 === 1)
      await window.commands.submit({ id: `v${day}`, actor: 'root', action: 'void', instance, opinion: '作废' });
  }
  await act('lawyer', 'start', { flow: 'memo' });
  const { items: all } = await window.instances.list();
  const filters = [
    [{ flow: 'memo' }, (row) => row.flow === 'memo'],
    [{ urgency: 'critical' }, (row) => row.urgency === 'critical'],
    [{ starter: 'clerk' }, (row) => row.starter === 'clerk'],
    [{ from: FIRST + 2 * DAY }, (row) => row.startedAt >= FIRST + 2 * DAY],
    [{ to: FIRST + 9 * DAY }, (row) => row.startedAt < FIRST + 9 * DAY],
    ...['running', 'voided', 'completed'].map((state) => [{ state }, (row) => row.state === state]),
  ];
  const reviewer = await signIn('finHead');
  for (const [index, [one, keepsOne]] of filters.entries()) {
    for (const [other, keepsOther] of filters.slice(index)) {
      if (one.state && other !== one) continue;
      const filter = { ...one, ...other };
      const wanted = all.filter((row) => keepsOne(row) && keepsOther(row));
      const idsOf = (rows) => rows.map(({ instance }) => instance);
      expect(wanted.length).toBeGreaterThan(0);
      expect(await everyPage(window.instances.list, filter)).toEqual(idsOf(wanted));
      expect(await everyPage(window.operations.search, filter)).toEqual(idsOf(wanted));
      const held = wanted.filter(({ starter }) => starter === 'clerk');
      expect(await everyPage(reviewer.instances.list, filter)).toEqual(idsOf(held));
    }
  }
});

test("an heir to the starter's rights finds the document once it has ended, and so cannot be removed", async () => {
  const { memo, act, window, signIn } = await openOffice();
  await window.directory.savePerson({ person: { ...NEWCOMER, id: 'heir' } });
  const instance = await memo();
  const handover = { action: 'handover', instance, from: 'clerk', to: ['heir'], opinion: '调离' };
  await window.commands.submit({ id: 'handover', actor: 'root', ...handover });
  await act('finHead', 'send', { instance, disposal: 'approve' });
  expect(await everyPage((await signIn('heir')).instances.list)).toEqual([instance]);
  expect(await everyPage(window.instances.list, { starter: 'heir' })).toEqual([instance]);
  await expect(window.directory.removePerson({ id: 'heir' })).rejects.toThrow('appears in documents');
});

test('the count of unread mail stops at 1,000', async () => {
  const { memo, act, window } = await openOffice();
  const instance = await memo();
  const circulate = () => act('finHead', 'circulate', { instance, to: ['lawyer'] });
  await Promise.all(Array.from({ length: 999 }, circulate));
  expect((await window.lists.counts({ person: 'lawyer' })).unread).toBe(999);
  await Promise.all([circulate(), circulate()]);
  expect((await window.lists.counts({ person: 'lawyer' })).unread).toBe(1_000);
});
