import { expect, test } from 'vitest';
import { desk, line, task } from '../office.testing.ts';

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

test("a return goes to the heir's heir, and the leaver cannot take the document back", () => {
  const work = desk([review]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('admin', 'handover', { from: 'seller', to: ['mayor'] });
  work.do('admin', 'handover', { from: 'mayor', to: ['accountant'] });
  expect(work.try('seller', 'withdraw').refusal?.code).toBe('too-late');
  work.do('chief', 'return', { status: 'draft' });
  expect(work.holders()).toEqual(['accountant']);
});

test('the starter does not inherit a parked seat', () => {
  const work = desk([review]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('chief', 'return', { status: 'draft', direct: true });
  expect(work.try('admin', 'handover', { from: 'chief', to: ['seller'] }).refusal?.code).toBe('starter-excluded');
});

test("the starter inherits neither an approver's 经办 nor their returns", () => {
  const flow = line('f', [task('review', 'chief'), task('sign', ['chief', 'seller', 'mayor'])]);
  const remembering = {
    ...flow,
    disposals: [...flow.disposals, { key: 'back', from: 'sign', to: 'review', handledBy: 'review' }],
  };
  const [plain, work] = [flow, remembering].map((one) => {
    const work = desk([one]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
    work.do('chief', 'send', { disposal: 'to_sign' });
    return work;
  });
  expect(work.try('admin', 'handover', { from: 'chief', to: ['seller'] }).refusal?.code).toBe('starter-excluded');
  plain.do('admin', 'handover', { from: 'chief', to: ['seller'] });
  plain.do('mayor', 'return', { status: 'review' });
  expect(plain.holders()).toEqual(['chief']);
});

test('the heir waits for the readers that the leaver was waiting for', () => {
  const work = desk([review]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('chief', 'circulate', { to: ['both'], wait: true });
  work.do('admin', 'handover', { from: 'chief', to: ['mayor'] });
  expect(work.try('mayor', 'send', { disposal: 'to_done' }).refusal?.code).toBe('awaiting-readers');
  work.do('both', 'read');
  expect(work.try('mayor', 'send', { disposal: 'to_done' }).refusal).toBeUndefined();
});
