import { afterEach, expect, test, vi } from 'vitest';
import { flowSchema } from '../flow/schema.ts';
import { diceFor } from '../property/random.testing.ts';
import { People } from './people.ts';
import { prove } from './prove.ts';
import { Survey } from './survey.ts';

afterEach(() => vi.restoreAllMocks());

function randomOffice(dice) {
  const ids = Array.from({ length: 9 }, (_, index) => `p${index}`);
  const perhaps = () => (dice.chance(0.93) ? dice.one(ids) : undefined);
  const departments = ['a', 'b', 'c'];
  return {
    units: departments.map((id, order) => ({
      id,
      kind: 'department',
      name: id,
      order,
      head: perhaps(),
      leader: perhaps(),
    })),
    people: ids.map((id, order) => ({
      id,
      name: id,
      posts: [{ unit: departments[order % 3], roles: dice.some(['x', 'y', 'z'], 4) }],
      groups: [],
      manager: perhaps(),
      clearance: 4,
      active: true,
      order,
    })),
    proxies: [],
  };
}

function randomFlow(dice) {
  const rule = () =>
    dice.one([
      { role: dice.one(['x', 'y', 'z']) },
      { role: dice.one(['x', 'y']), except: { starter: true } },
      { role: 'x', within: 'starter.department' },
      { managerOf: dice.one(['starter', 'sender']) },
      {
        headOf: dice.one(['starter.department', 'sender.department']),
        ...(dice.chance(0.3) && { except: { starter: true } }),
      },
      { starter: true },
    ]);
  const task = (key) => ({
    key,
    handlers: rule(),
    ...dice.one([{}, {}, {}, { skipRepeat: true }, { nobody: rule() }, { nobody: 'skip' }]),
  });
  const links = [
    'draft one',
    'one two',
    'two fork',
    'fork left',
    'fork right',
    'left join',
    'right join',
    'join three',
    'three four',
    'four done',
  ];
  const disposals = links.map((link) => {
    const [from, to] = link.split(' ');
    return {
      key: `${from}_${to}`,
      from,
      to,
      ...(dice.chance(0.12) && { limits: ['department'] }),
      ...(from === 'three' && dice.chance(0.3) && { handledBy: 'one' }),
    };
  });
  const statuses = [
    { key: 'draft', kind: 'start' },
    ...['one', 'two', 'left', 'right', 'three', 'four'].map(task),
    { key: 'fork', kind: 'split', join: 'join' },
    { key: 'join', kind: 'join' },
    { key: 'done', kind: 'end' },
  ];
  return flowSchema.parse({ format: 'liuzhuan.flow/1', key: 'f', statuses, disposals });
}

test('grouping people and branches finds a dead end exactly when trying everyone in every order does', () => {
  const inputs = Array.from({ length: Number(process.env.LIUZHUAN_PROOF_SEEDS ?? 150) }, (_, seed) => {
    const dice = diceFor(seed);
    return { flow: randomFlow(dice), others: [], directory: randomOffice(dice), now: 0 };
  });
  const proveAll = () => inputs.map((input) => prove(input));
  const grouped = proveAll();
  for (const method of ['senderClass', 'starterClass'])
    vi.spyOn(People.prototype, method).mockImplementation((_, __, { person }) => person);
  vi.spyOn(Survey.prototype, 'orderOf').mockReturnValue('interleaved');
  const everyone = proveAll();

  const verdicts = (proofs) =>
    proofs.map(
      ({ findings, exhaustive }, seed) =>
        `${seed} ${exhaustive} ${findings.some(({ severity }) => severity === 'error')}`,
    );
  const states = (proofs) => proofs.reduce((sum, proof) => sum + proof.states, 0);
  expect(verdicts(grouped)).toEqual(verdicts(everyone));
  expect(new Set(verdicts(grouped).map((verdict) => verdict.replace(/^\d+ /, '')))).toEqual(
    new Set(['true true', 'true false']),
  );
  expect(states(grouped)).toBeLessThan(states(everyone));
});
