import { expect, test } from 'vitest';
import { desk, line, task } from '../office.testing.ts';

/** Two of three reviewers are enough. */
const twoOfThree = (...inBranch) =>
  line(
    'f',
    [
      { key: 'fork', kind: 'split', each: true, join: 'join' },
      task('review', ['both', 'mayor', 'accountant'], { edit: ['note'] }),
      ...inBranch,
      { key: 'join', kind: 'join', wait: 2, merge: ['note'] },
      task('sign', 'chief'),
    ],
    [
      { key: 'note', type: 'text' },
      { key: 'count', type: 'number' },
    ],
  );

function started(...flows) {
  const work = desk(flows);
  work.do('seller', 'start', { flow: 'f', disposal: flows[0].disposals[0].key });
  return work;
}

test('a join that fires again still counts the branches that it cancelled', () => {
  const flow = twoOfThree();
  flow.disposals.unshift({ key: 'unanimous', from: 'join', to: 'done', when: 'wf.arrived = wf.total' });
  const work = desk([flow]);
  work.do('seller', 'start', { flow: 'f', disposal: 'to_fork' });
  work.do('both', 'send', { disposal: 'to_join' });
  for (let pass = 1; pass <= 3; pass++) {
    work.do('mayor', 'send', { disposal: 'to_join' });
    expect(work.holders()).toEqual(['chief']);
    work.do('chief', 'return', { status: 'review' });
  }
});

test('a disposal out of a join can set a field from its counts', () => {
  const flow = twoOfThree();
  flow.disposals[3].set = { count: 'wf.arrived' };
  const work = started(flow);
  for (const reviewer of ['both', 'mayor']) work.do(reviewer, 'send', { disposal: 'to_join' });
  expect(work.view('chief').fields.count).toBe(2);
});

test.each([
  ['ended', 1],
  ['been skipped', 0],
])('a disposal out of a sub-flow that has %s can set a field from its outcomes', (_, count) => {
  const handlers = { people: 'both', except: count === 0 ? { people: 'both' } : undefined };
  const ask = { key: 'ask', kind: 'subflow', flow: 'child', handlers, nobody: 'skip' };
  const flow = line('f', [ask, task('sign', 'chief')], [{ key: 'count', type: 'number' }]);
  flow.disposals[1].set = { count: 'count(wf.outcomes)' };
  const work = started(flow, line('child', []));
  for (const { instance } of work.view('seller').places[0].children ?? [])
    work.do('both', 'send', { instance, disposal: 'to_done' });
  expect(work.view('chief').fields.count).toBe(count);
});

test.each([
  ['circulation', 'circulate', { to: ['townClerk'] }],
  ['inform', 'send', { disposal: 'to_lead', inform: ['townClerk'] }],
])("%s mail shows what its own branch had saved in a merged field, and not a sibling's", (_, action, more) => {
  const work = started(twoOfThree(task('lead', 'chief', { mode: 'lead' })));
  work.do('both', 'save', { fields: { note: 'mine' } });
  work.do('mayor', 'save', { fields: { note: 'theirs' } });
  work.do('both', action, more);
  work.do('mayor', 'save', { fields: { note: 'later' } });
  expect(work.view('townClerk').fields.note).toBe('mine');
});
