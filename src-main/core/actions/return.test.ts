import { describe, expect, test } from 'vitest';
import { besideChild, desk, line, office, task } from '../office.testing.ts';

function started() {
  const work = desk([
    line('f', [task('review', ['both', 'accountant']), task('check', 'chief'), task('sign', 'mayor')]),
  ]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', to: ['both'] });
  return work;
}

describe('an added signer is not left to decide alone when the approver has gone', () => {
  const people = office.people.map((one) => ({ ...one, active: one.id !== 'both' }));

  test('by a return', () => {
    const work = started();
    work.do('both', 'addSigner', { to: ['townClerk'] });
    for (const signer of ['both', 'townClerk']) work.do(signer, 'send', { disposal: 'to_check' });
    work.changeDirectory({ people });
    work.do('chief', 'return', { status: 'review' });
    expect(work.holders()).toEqual(['accountant']);
  });

  test('by a resend', () => {
    const work = started();
    work.do('admin', 'addSigner', { to: ['townClerk'] });
    work.changeDirectory({ people });
    expect(work.try('seller', 'resend').refusal?.code).toBe('nobody');
  });
});

test.each(['jump', 'reopen'])('after a %s back, a return leads only further back', (action) => {
  const work = started();
  work.do('both', 'send', { disposal: 'to_check' });
  work.do('chief', 'send', { disposal: 'to_sign' });
  if (action === 'reopen') work.do('mayor', 'send', { disposal: 'to_done' });
  work.do('admin', action, { status: 'review' });
  expect(work.try('both', 'return', { status: 'check' }).refusal?.code).toBe('not-a-return-target');
  work.do('both', 'return', { status: 'draft' });
  expect(work.holders()).toEqual(['seller']);
});

test('a child that a withdrawal brings back is as secret as its parent has become', () => {
  const work = desk([besideChild('any'), line('child', [task('check', 'mayor')])]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_fork' });
  work.do('chief', 'send', { disposal: 'to_join' });
  work.do('accountant', 'amend', { secrecy: 2 });
  work.do('chief', 'withdraw');
  expect(work.view('both', 'i2')).toMatchObject({ state: 'draft', secrecy: 2 });
});

test("a proxy cannot withdraw a vote into the hands of someone who is under the document's secrecy", () => {
  const work = desk([line('f', [task('review', ['both', 'townClerk'], { mode: 'all' })])]);
  work.changeDirectory({ proxies: [{ person: 'townClerk', proxy: 'chief', from: 0, to: work.workspace.now + 1 }] });
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('chief', 'send', { disposal: 'to_done' });
  work.do('both', 'amend', { secrecy: 1 });
  expect(work.try('chief', 'withdraw').refusal?.code).toBe('holder-not-cleared');
});

test('who may take a disposal is judged from the first sender, not from the returner', () => {
  const head = { headOf: 'sender.department' };
  const flow = line('f', [{ key: 'review', handlers: head }, task('pay', 'accountant')]);
  flow.disposals[1].allowed = head;
  const work = desk([flow]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.do('both', 'send', { disposal: 'to_pay' });
  work.do('accountant', 'return', { status: 'review' });
  expect(work.try('both', 'send', { disposal: 'to_pay' }).refusal).toBeUndefined();
});
