import { expect, test } from 'vitest';
import { LIMITS } from './limits.ts';
import { desk, line, office, person } from './office.testing.ts';

test('an instance does not grow with its history', () => {
  const work = desk([line('f', [{ key: 'review', handlers: { people: 'chief' } }])]);
  work.do('seller', 'start', { flow: 'f' });
  const sizes = Array.from({ length: 500 }, () => {
    work.do('seller', 'send', { disposal: 'to_review' });
    return JSON.stringify(work.do('chief', 'return', { status: 'draft' }).changes[0].after).length;
  });
  expect(sizes.at(-1) - sizes[0]).toBeLessThan(20);
});

test('an automatic loop is refused with the statuses that it goes round', () => {
  const flow = line('f', [
    { key: 'ping', kind: 'auto' },
    { key: 'pong', kind: 'auto' },
  ]);
  flow.disposals.unshift({ key: 'back', from: 'pong', to: 'ping' });
  const { refusal } = desk([flow]).try('seller', 'start', { flow: 'f', disposal: 'to_ping' });
  expect(refusal.message.en).toMatch(/passed 1000 statuses .* round (ping → pong|pong → ping)\./);
});

test('a status takes as many people as the limit says, and no more', () => {
  const crowd = Array.from({ length: LIMITS.fanOut + 1 }, (_, index) => person(`p${index}`, { money: ['crowd'] }));
  const work = desk([line('f', [{ key: 'all', handlers: { role: 'crowd' }, mode: 'all' }])], {
    directory: { ...office, people: [...office.people, ...crowd] },
  });
  work.do('seller', 'start', { flow: 'f' });
  expect(work.try('seller', 'send', { disposal: 'to_all' }).refusal.code).toBe('limit-exceeded');
  work.do('seller', 'send', { disposal: 'to_all', to: crowd.slice(1).map(({ id }) => id) });
  expect(work.holders()).toHaveLength(LIMITS.fanOut);
});

test('a late command for a work item that has closed is refused, though its holder has the document again', () => {
  const work = desk([line('f', [{ key: 'review', handlers: { people: 'chief' } }])]);
  const [{ id: item }] = work.do('seller', 'start', { flow: 'f', disposal: 'to_review' }).changes[0].opened;
  work.do('seller', 'withdraw');
  work.do('seller', 'send', { disposal: 'to_review' });
  expect(work.try('chief', 'send', { disposal: 'to_done', item }).refusal).toMatchObject({ code: 'already-handled' });
});
