import { flowSchema } from '../flow/schema.ts';
import { diceFor } from '../property/random.testing.ts';

const ROLES = ['finance', 'legal', 'audit', 'safety', 'buyer'];

/** Companies of 25 departments of 20 people, with roles, managers and clearances scattered by the seed. */
export function largeDirectory(size, seed = 1) {
  const dice = diceFor(seed);
  const units = [];
  const people = [];
  for (let index = 0; index < size; index++) {
    const [company, department] = [`company:${Math.floor(index / 500)}`, `d${Math.floor(index / 20)}`];
    const [chief, head] = [`p${index - (index % 500)}`, `p${index - (index % 20)}`];
    if (index % 500 === 0)
      units.push({
        id: company,
        kind: 'company',
        name: company,
        head: chief,
        order: index,
        ...(index > 0 && { parent: 'company:0' }),
      });
    if (index % 20 === 0)
      units.push({
        id: department,
        kind: 'department',
        name: department,
        parent: company,
        head,
        leader: chief,
        order: index,
      });
    const roles = [
      index % 20 === 0 ? 'head' : 'staff',
      ...ROLES.filter((_, place) => index % 500 === place + 1 || dice.chance(0.02)),
    ];
    const manager = index % 20 === 0 ? chief : `p${index - 1 - dice.below(index % 20)}`;
    people.push({
      id: `p${index}`,
      name: `p${index}`,
      posts: [{ unit: department, roles }],
      groups: [],
      manager,
      clearance: dice.below(5),
      active: true,
      order: index,
    });
  }
  return { units, people, proxies: [] };
}

/** About 60 statuses: approvals, five parallel branches with conditions of their own, and more approvals. */
export function largeFlow(perBranch = 8) {
  const statuses = [{ key: 'draft', kind: 'start', require: ['amount', 'kind', ...ROLES] }];
  const disposals = [];
  const link = (from, to, more) => disposals.push({ key: `d${disposals.length}`, from, to, ...more });
  const relative = [
    { managerOf: 'starter' },
    { headOf: 'starter.department' },
    { leaderOf: 'starter.department' },
    { role: 'head' },
    { managerOf: 'sender' },
  ];
  const chain = (prefix, count, from, handlersAt) =>
    Array.from({ length: count }, (_, index) => index).reduce((previous, index) => {
      const key = `${prefix}${index}`;
      statuses.push({ key, handlers: handlersAt(index), mode: index % 4 === 3 ? 'all' : 'any' });
      link(previous, key, handlersAt(index).role === 'head' ? { limits: ['company'] } : {});
      if (!ROLES.includes(prefix)) link(key, 'draft', { against: true });
      return key;
    }, from);

  link(
    chain('before', 5, 'draft', (index) => relative[index]),
    'size',
  );
  statuses.push(
    { key: 'size', kind: 'auto' },
    { key: 'fork', kind: 'split', join: 'join' },
    { key: 'join', kind: 'join' },
    { key: 'done', kind: 'end' },
  );
  link('size', 'done', { when: 'amount <= 1000 and kind != "c"' });
  link('size', 'fork');
  for (const role of ROLES) {
    const last = chain(role, perBranch, 'fork', (index) =>
      index % 2 ? relative[3 + (index % 4 === 1)] : { role, within: 'starter.company' },
    );
    statuses.push({ key: `${role}Gate`, kind: 'auto' }, { key: `${role}Extra`, handlers: { role } });
    link(last, `${role}Gate`);
    link(`${role}Gate`, `${role}Extra`, { when: `${role} > 5 or amount > 50000` });
    link(`${role}Gate`, 'join');
    link(`${role}Extra`, 'join');
  }
  link(
    chain('after', 3, 'join', (index) => relative[index + 1]),
    'done',
  );
  const fields = [
    { key: 'amount', type: 'money' },
    { key: 'kind', type: 'choice', options: ['a', 'b', 'c'] },
    ...ROLES.map((key) => ({ key, type: 'number' })),
  ];
  return flowSchema.parse({ format: 'liuzhuan.flow/1', key: 'large', fields, statuses, disposals });
}
