import { expect, test } from 'vitest';
import { desk, line } from '../office.testing.ts';

const review = line('f', [{ key: 'review', handlers: { people: 'chief' } }]);

test("经办 in a per-person branch goes to the heir, and a sibling's stays", () => {
  const flow = line('f', [
    { key: 'fork', kind: 'split', join: 'join', each: true },
    { key: 'write', handlers: { people: ['both', 'accountant'] } },
    { key: 'check', handlers: { people: 'chief' } },
    { key: 'join', kind: 'join' },
  ]);
  flow.disposals.push({ key: 'back', from: 'check', to: 'write', handledBy: 'write' });
  const work = desk([flow]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_fork' });
  const checks = ['both', 'accountant'].map(
    (writer) => work.do(writer, 'send', { disposal: 'to_check' }).changes[0].opened[0].id,
  );
  work.do('admin', 'handover', { from: 'both', to: ['mayor'] });
  for (const item of checks) work.do('chief', 'send', { item, disposal: 'back' });
  expect(work.holders()).toEqual(['mayor', 'accountant']);
});

test("an heir who was the leaver's delegate can send", () => {
  const work = desk([review]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('chief', 'delegate', { to: ['mayor'] });
  work.do('admin', 'handover', { from: 'chief', to: ['mayor'] });
  expect(work.try('mayor', 'send', { disposal: 'to_done' }).refusal).toBeUndefined();
});

test('a starter who has handed a document over can still open it from their doing list', () => {
  const work = desk([review]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('admin', 'handover', { from: 'seller', to: ['mayor'] });
  expect(work.workspace.observe(work.workspace.rows.get(work.latest)).doing).toEqual(['seller']);
  expect(work.view('seller')).toMatchObject({ access: 'full', starter: 'mayor' });
  work.do('admin', 'handover', { from: 'mayor', to: ['accountant'] });
  expect(work.view('mayor')).toMatchObject({ access: 'full', starter: 'accountant' });
});
