import { expect, test } from 'vitest';
import { desk, line, task } from '../office.testing.ts';

const fields = [{ key: 'note', type: 'text' }];
const secret = { fields: { note: 'SECRET' } };
const shown = (work, viewer, id) => JSON.stringify(work.view(viewer, id));
const standIn = (work, person, proxy) =>
  work.changeDirectory({ proxies: [{ person, proxy, from: 0, to: work.workspace.now + 1 }] });

/** The chief has written a note that the start status hides, and the mayor holds the document. */
function appraised({ atOnce = false } = {}) {
  const statuses = [
    { key: 'draft', kind: 'start', hide: ['note'] },
    task('review', 'chief', { edit: ['note'] }),
    task('sign', 'mayor'),
  ];
  const work = desk([line('f', statuses, fields)]);
  if (!atOnce) work.do('seller', 'start', { flow: 'f' });
  work.do('seller', atOnce ? 'start' : 'send', { flow: 'f', disposal: 'to_review' });
  work.do('chief', 'send', { disposal: 'to_sign', ...secret });
  expect(shown(work, 'mayor')).toContain('SECRET');
  return work;
}

test('what the start status hides is kept from a starter who sends at once', () => {
  expect(shown(appraised({ atOnce: true }), 'seller')).not.toContain('SECRET');
});

test("a starter does not see it by being the holder's proxy", () => {
  const work = appraised();
  standIn(work, 'mayor', 'seller');
  expect(shown(work, 'seller')).not.toContain('SECRET');
});

test('an heir is kept from what the leaver was', () => {
  const work = appraised();
  work.do('admin', 'handover', { from: 'seller', to: ['both'] });
  expect(shown(work, 'both')).not.toContain('SECRET');
});

test.each([
  ['a seat', { mode: 'inTurn' }],
  ['a child', { kind: 'subflow', flow: 'child', order: 'inTurn' }],
])('the heir to %s whose turn has not come is kept from what its status hides', (_, settings) => {
  const review = task('review', ['chief', 'mayor'], { hide: ['note'], ...settings });
  const work = desk([line('f', [review], fields), line('child', [task('check', 'chief')])]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', ...secret });
  work.do('admin', 'handover', { from: 'mayor', to: ['both'] });
  expect(shown(work, 'both')).not.toContain('SECRET');
});

test('a child that works a hidden field out again hides it too', () => {
  const both = [...fields, { key: 'loud', type: 'text', formula: 'note + "!"' }];
  const statuses = [
    task('review', 'chief', { hide: ['note', 'loud'] }),
    task('ask', 'chief', { kind: 'subflow', flow: 'child' }),
  ];
  const work = desk([line('f', statuses, both), line('child', [task('check', 'mayor')], both)]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', ...secret });
  work.do('chief', 'send', { disposal: 'to_ask' });
  expect(work.view('chief', 'i2').hidden).toEqual(['note', 'loud']);
});

test('a field that a child inherits hidden is not written by its starter, nor shown to their delegate', () => {
  const statuses = [
    task('review', 'chief', { hide: ['note'] }),
    task('ask', 'chief', { kind: 'subflow', flow: 'child' }),
  ];
  const work = desk([line('f', statuses, fields), line('child', [task('check', 'mayor')], fields)]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', ...secret });
  work.do('chief', 'send', { disposal: 'to_ask' });
  const overwrite = { instance: 'i2', fields: { note: 'other' } };
  expect(work.try('chief', 'save', overwrite).refusal?.code).toBe('field-not-editable');
  work.do('chief', 'delegate', { instance: 'i2', to: ['both'] });
  expect(work.view('both', 'i2').hidden).toEqual(['note']);
  expect(work.try('both', 'save', overwrite).refusal?.code).toBe('field-not-editable');
});

test('a proxy cannot circulate what is hidden from them', () => {
  const work = desk([line('f', [task('review', 'both', { hide: ['note'] }), task('sign', 'chief')], fields)]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', ...secret });
  work.do('both', 'send', { disposal: 'to_sign' });
  standIn(work, 'chief', 'both');
  work.do('both', 'circulate', { to: ['mayor'] });
  expect(shown(work, 'mayor')).not.toContain('SECRET');
});

test('a field that a migration brings is kept from those who have held a status that hides it', () => {
  const work = desk([line('f', [task('review', 'both'), task('sign', 'chief')])]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('both', 'send', { disposal: 'to_sign' });
  const statuses = [
    { key: 'draft', kind: 'start', hide: ['note'] },
    task('check', 'both', { hide: ['note'] }),
    task('sign', 'chief', { edit: ['note'] }),
  ];
  work.workspace.publish(line('f', statuses, fields));
  work.do('admin', 'migrate', { statuses: { review: 'check' } });
  work.do('chief', 'send', { disposal: 'to_done', ...secret });
  expect(['seller', 'both', 'chief'].map((viewer) => work.view(viewer).hidden)).toEqual([['note'], ['note'], []]);
});

test('a refusal does not name a hidden file', () => {
  const work = desk([
    { ...line('f', [task('review', 'both', { files: { hide: ['bid'] } })]), attachmentKinds: ['bid'] },
  ]);
  const attachments = [{ name: 'SECRET', content: work.workspace.store('x'), kind: 'bid' }];
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', attachments });
  const [{ id }] = work.view('seller').attachments;
  const { refusal } = work.try('both', 'save', { attachments: [{ remove: id }] });
  expect(refusal?.code).toBe('attachment-locked');
  expect(JSON.stringify(refusal)).not.toContain('SECRET');
});
