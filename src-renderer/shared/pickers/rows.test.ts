import { pinyin } from 'pinyin-pro';
import { expect, test } from 'vitest';
import { Directory } from '../../../src-main/core/directory/directory.ts';
import { byPinyin } from './matching.ts';
import { findPeople, groupByUnit } from './rows.ts';

const person = (id, name, order, ...units) => ({
  ...{ id, name, order, groups: [], clearance: 0, active: true },
  posts: units.map((unit) => ({ unit, roles: [] })),
});
const directory = new Directory({
  units: [
    { id: 'net', kind: 'department', name: '网络部', parent: 'co', order: 2 },
    { id: 'fin', kind: 'department', name: '财务部', parent: 'co', order: 1 },
    { id: 'co', kind: 'company', name: '总公司', order: 1 },
  ],
  people: [
    person('007', '张伟', 1, 'net', 'fin'),
    person('2', '曾丽', 2, 'fin'),
    person('3', '吕方', 1, 'fin'),
    person('4', 'Ada Wu', 1, undefined),
  ],
  proxies: [],
});

test.each([
  ['伟', ['张伟']],
  ['Zhang W', ['张伟']],
  ['zw', ['张伟']],
  ['wei', ['张伟']],
  ['zeng', ['曾丽']],
  ['lv', ['吕方']],
  ['ang', []],
  ['ａｄａ', ['Ada Wu']],
  ['007', ['张伟']],
  ['caiwu', ['吕方', '曾丽', '张伟']],
])('%j finds %j', (typed, names) => {
  const found = findPeople(directory, directory.people, typed, byPinyin(pinyin, 'people'));
  expect(found.map(({ name }) => name)).toEqual(names);
});

test('people are listed once, in directory order, and a whole unit includes second posts', () => {
  const rows = groupByUnit(directory, directory.people);
  expect(rows.map((row) => row.person?.name ?? [row.unit?.name, ...row.members])).toEqual([
    ['总公司', '3', '2', '007'],
    ['财务部', '3', '2', '007'],
    '吕方',
    '曾丽',
    ['网络部', '007'],
    '张伟',
    [undefined, '4'],
    'Ada Wu',
  ]);
});
