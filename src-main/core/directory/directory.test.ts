import { describe, expect, test } from 'vitest';
import { desk, line, office, person } from '../office.testing.ts';
import { checkDirectory } from './check.ts';
import { Directory } from './directory.ts';

test('people are listed by their place in the tree, with branch companies last', () => {
  expect(new Directory(office).people.map(({ id }) => id)).toEqual([
    'chief',
    'both',
    'seller',
    'accountant',
    'mayor',
    'townClerk',
  ]);
});

test('a faulty directory is refused by name', () => {
  const problems = (change) => checkDirectory({ ...office, ...change }).map(({ message }) => message.en);
  const units = office.units.map((unit) => (unit.id === 'company:1' ? { ...unit, parent: 'company:2' } : unit));
  expect(problems({})).toEqual([]);
  expect(problems({ units })).toEqual(['A unit cannot be inside itself: 省公司 → 市公司 → 省公司']);
  expect(problems({ people: [...office.people, person('chief', { nowhere: [] }, { manager: 'ghost' })] })).toEqual([
    'Two people have the id "chief"',
    'The manager of chief, "ghost", is not in the directory',
    'chief has a post in "nowhere", which is not a unit',
  ]);
});

describe('rules relative to the organisation', () => {
  const reaches = (settings, actor, more) => {
    const work = desk([line('f', [{ key: 'next', ...settings }], [{ key: 'unit', type: 'department' }])]);
    const { refusal } = work.try(actor, 'start', { flow: 'f', disposal: 'to_next', ...more });
    return refusal?.code ?? work.holders();
  };
  const ownHead = {
    handlers: { headOf: 'starter.department', except: { starter: true } },
    nobody: { leaderOf: 'starter.department' },
  };
  const ownFinance = { handlers: { role: 'finance', within: 'starter.company' } };

  test.each([
    ['the head of a room member’s department', ownHead, 'seller', {}, ['both']],
    ['a head’s own goes to the leader', ownHead, 'both', {}, ['chief']],
    ['finance at head office leaves out the branch', ownFinance, 'seller', {}, ['accountant']],
    ['finance in a branch finds a second post', ownFinance, 'mayor', {}, ['both']],
    ['the post that one starts in', ownFinance, 'both', { post: 'townMoney' }, ['both']],
    ['a post that one does not hold', ownFinance, 'both', { post: 'money' }, 'unknown-post'],
    [
      'role and unit must hold in one post',
      { handlers: { role: 'finance', department: 'sales' } },
      'seller',
      {},
      'nobody',
    ],
    ['a unit by its name', { handlers: { department: '财务部' } }, 'seller', {}, ['both', 'accountant', 'townClerk']],
    [
      'the leader over a field’s unit',
      { handlers: { leaderOf: { field: 'unit' } } },
      'mayor',
      { fields: { unit: 'sales' } },
      ['chief'],
    ],
    [
      'the members of a field’s unit',
      { handlers: { field: 'unit' } },
      'mayor',
      { fields: { unit: 'sales' } },
      ['both', 'seller'],
    ],
  ])('%s', (_, settings, actor, more, expected) => {
    expect(reaches(settings, actor, more)).toEqual(expected);
  });

  test('a holder sends from the post by which the document came to them', () => {
    const work = desk([
      line('f', [
        { key: 'books', ...ownFinance },
        { key: 'sign', handlers: { role: 'leader', within: 'sender.company' } },
      ]),
    ]);
    work.do('townClerk', 'start', { flow: 'f', disposal: 'to_books' });
    const [{ step }] = work.do('both', 'send', { disposal: 'to_sign' }).changes;
    expect(work.holders()).toEqual(['mayor']);
    expect(step.entry.who.department).toBe('财务部');
  });
});
