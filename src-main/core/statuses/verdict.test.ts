import { describe, expect, test } from 'vitest';
import { desk, line, task } from '../office.testing.ts';

describe('an approval for small amounts, with a signer added after it', () => {
  const approved = () => {
    const flow = line('f', [task('review', 'chief', { edit: ['amount'] })], [{ key: 'amount', type: 'money' }]);
    flow.disposals[1].when = 'amount <= 1000';
    flow.statuses.push(task('board', 'mayor'));
    flow.disposals.push({ key: 'refer', from: 'review', to: 'board' }, { key: 'grant', from: 'board', to: 'done' });
    const work = desk([flow]);
    work.do('seller', 'start', { flow: 'f', disposal: 'to_review', fields: { amount: 5 } });
    work.do('chief', 'addSigner', { to: ['both'], placement: 'after' });
    work.do('chief', 'send', { disposal: 'to_done' });
    return work;
  };
  const fields = { amount: 99_999 };

  test('is not taken once the signer has raised the amount', () => {
    expect(approved().try('both', 'send', { disposal: 'refer', fields }).refusal?.code).toBe('disposal-unavailable');
  });

  test('does not come back from a direct return with a new amount', () => {
    const work = approved();
    work.do('both', 'return', { status: 'draft', direct: true });
    expect(work.try('seller', 'send', { fields }).refusal?.code).toBe('routing-changed');
  });
});

test('a direct return watches the field that allowed a disposal', () => {
  const flow = line(
    'f',
    [task('review', ['chief', 'both']), task('sign', 'mayor')],
    [{ key: 'owner', type: 'person' }],
  );
  flow.disposals[1].allowed = { field: 'owner' };
  const work = desk([flow]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review', fields: { owner: 'both' } });
  work.do('both', 'send', { disposal: 'to_sign' });
  work.do('mayor', 'return', { status: 'draft', direct: true });
  expect(work.try('seller', 'send', { fields: { owner: 'chief' } }).refusal?.code).toBe('routing-changed');
});

test('a vote that is migrated to a status with no vote needs everyone', () => {
  const panel = (settings) => line('f', [task('review', ['chief', 'both', 'mayor'], settings)]);
  const work = desk([panel({ mode: 'vote', pass: { atLeast: 100 } })]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_review' });
  work.workspace.publish(panel({ mode: 'all' }));
  work.do('admin', 'migrate');
  for (const voter of ['chief', 'both']) work.do(voter, 'send', { disposal: 'to_done' });
  expect(work.holders()).toEqual(['mayor']);
});
