import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readPeople } from '../../interchange/people/index.ts';
import { readFlow } from '../flow/file.ts';
import { line, office } from '../office.testing.ts';
import { openInMemory } from '../scenario/memory.ts';
import { runScenario } from '../scenario/run.ts';
import { cover } from './cover.ts';
import { largeDirectory, largeFlow } from './large.testing.ts';
import { prove } from './prove.ts';

const now = Date.parse('2026-03-02T09:00:00+08:00');
const flowsIn = (folder) => globSync(`${folder}/*.flow.yaml`).map((name) => readFlow(readFileSync(name, 'utf8'), name));
const peopleIn = (name) => readPeople(readFileSync(name), name);
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
const play = (scenario, flows, directory, open = openInMemory) =>
  runScenario(scenario, { directory, flows, admins: [], timeZone: 'Asia/Shanghai', series: [], laterFlows: {} }, open);

/** Proves a flow, and plays every scenario that comes with a finding. */
async function proved(flow, { others = [], directory = office } = {}) {
  const proof = prove({ flow, others, directory, now });
  for (const { scenario } of proof.findings)
    if (scenario) expect(await play(scenario, [flow, ...others], directory)).toBeUndefined();
  return proof;
}

describe.each([
  ['scenarios/flows', 'scenarios/people.csv'],
  ['resources/sample/flows', 'resources/sample/people.csv'],
])('%s', async (folder, people) => {
  const [others, directory] = [flowsIn(folder), await peopleIn(people)];

  test.each(others)('$key is proved, and its cover takes every disposal', async (flow) => {
    const proof = await proved(flow, { others: others.filter((other) => other !== flow), directory });
    expect([proof.exhaustive, errorsOf(proof)]).toEqual([true, []]);

    const taken = new Set();
    const watching = async (setup, clock) => {
      const target = await openInMemory(setup, clock);
      const close = async () => {
        const logs = (await target.family('i1'))
          .filter(({ instance }) => instance.flow === flow.key)
          .flatMap(({ log }) => log);
        for (const { via } of logs.flatMap(({ moves = [] }) => moves)) if (via) taken.add(via);
      };
      return { ...target, close };
    };
    const { scenarios, missed } = cover({ flow, others, directory, now });
    for (const scenario of scenarios) expect(await play(scenario, others, directory, watching)).toBeUndefined();
    expect([missed, taken]).toEqual([[], new Set(flow.disposals.map(({ key }) => key))]);
  });
});

test.each([
  ['endless-auto', 'automatic-loop', /"ping" → "pong".*amount = 501/],
  ['nobody-later', 'dead-end', /"register".*"forward" finds nobody at "review"/],
  ['threshold-gap', 'uncovered-values', /"size".*amount = 10000/],
])('%s is caught', async (key, rule, message) => {
  const flow = flowsIn('scenarios/broken').find((one) => one.key === key);
  const errors = errorsOf(await proved(flow, { directory: await peopleIn('scenarios/people.csv') }));
  expect(errors).toMatchObject([{ rule, message: { en: expect.stringMatching(message) } }]);
  expect(errors[0].scenario.steps.at(-2).refused).toBeTruthy();
});

describe('values', () => {
  const table = {
    key: 'items',
    type: 'table',
    required: true,
    columns: [
      { key: 'price', type: 'money', required: true },
      { key: 'count', type: 'number', default: 1 },
      { key: 'cost', type: 'money', formula: 'price * count' },
    ],
  };
  const fields = [
    ...['a', 'b'].map((key) => ({ key, type: 'money', required: true })),
    ...['from', 'until'].map((key) => ({ key, type: 'date', required: true })),
    { key: 'positive', type: 'number', required: true, rules: [{ check: 'positive > 0', message: 'm' }] },
    { key: 'optional', type: 'number' },
    { key: 'kind', type: 'choice', options: ['x', 'y', 'z'], required: true },
    { key: 'tags', type: 'choices', options: ['x', 'y'], required: true },
    { key: 'name', type: 'text', required: true },
    { key: 'guests', type: 'people', required: true },
    { key: 'hosts', type: 'departments', required: true },
    { key: 'doubled', type: 'number' },
    table,
    { key: 'total', type: 'money', formula: 'sum(items.cost)' },
  ];
  const routedBy = (conditions, settings = { kind: 'auto', set: { doubled: 'a * 2' } }) => {
    const flow = line(
      'f',
      [
        { key: 'review', handlers: { people: 'chief' } },
        { key: 'gate', ...settings },
      ],
      fields,
    );
    flow.disposals.splice(
      -1,
      1,
      ...conditions.map((when, index) => ({ key: `way${index}`, from: 'gate', to: 'done', when })),
    );
    return flow;
  };

  test.each([
    [['a <= 100', 'a >= 101'], 'a <= 100', 'a > 100', /a = 100.01/],
    [['a * 1.25 < 1000', 'a * 1.25 > 1000'], 'a * 1.25 <= 1000', 'a > 800', /a = 800\b/],
    [['a + b < 777', 'a + b > 777'], 'a + b < 777', 'not(a + b < 777)', /a = \d+/],
    [['total < 5000', 'total > 5000'], 'total < 5000', 'total >= 5000', /"price":5000/],
    [['count(items) < 3', 'count(items) > 3'], 'count(items) <= 3', 'count(items) > 3', /items = /],
    [
      ['(until - from).days < 14', '(until - from).days > 14'],
      'until < from',
      'until >= from',
      /= "2026-0(2-16|3-16)"/,
    ],
    [['kind = "x"', 'kind = "y"'], 'kind in ("x", "y")', 'kind = "z"', /kind = "z"/],
    [['kind != "y" or a < 5', 'a > 5'], 'kind != "y" or a <= 5', 'a > 5', /kind = "y"/],
    [
      ['not(list contains(tags, "x"))', 'not(list contains(tags, "y"))'],
      'count(tags) = 1',
      'count(tags) = 2',
      /tags = \["x","y"\]/,
    ],
    [['count(guests) < 4', 'count(guests) > 4'], 'count(guests) <= 4', 'count(guests) > 4', /guests = /],
    [['count(hosts) < 2', 'count(hosts) > 2'], 'count(hosts) <= 2', 'count(hosts) > 2', /hosts = /],
    [['string length(name) != 7'], 'starts with(name, "A")', 'not(starts with(name, "A"))', /name = "文{7}"/],
    [['doubled < 30', 'doubled > 30'], 'doubled <= 30', 'doubled > 30', /a = 15\b/],
    [['positive in (0..10)', 'positive > 10'], 'positive in (0..10]', 'positive > 10', /positive = 10\b/],
    [
      ['wf.urgency = "normal"', 'wf.urgency = "urgent"'],
      'wf.urgency = "normal"',
      'wf.urgency != "normal"',
      /"gate".*wf\.urgency = "critical"/,
    ],
  ])('%j has a gap', async (gappy, first, second, message) => {
    expect(errorsOf(await proved(routedBy(gappy)))).toMatchObject([
      { rule: 'uncovered-values', status: 'gate', message: { en: expect.stringMatching(message) } },
    ]);
    const whole = await proved(routedBy([first, second]));
    expect([whole.exhaustive, errorsOf(whole)]).toEqual([true, []]);
  });

  test('a field that may be left empty makes its condition neither true nor false', async () => {
    expect(errorsOf(await proved(routedBy(['optional > 1', 'optional <= 1'])))).toMatchObject([
      { rule: 'undecidable-condition', disposal: 'way0' },
    ]);
  });

  test('a holder is stuck by a value that they cannot change, but not by a guard that they can meet', async () => {
    const held = (edit, conditions) => proved(routedBy(conditions, { handlers: { people: 'mayor' }, edit }));
    expect(errorsOf(await held([], ['a > 1']))).toMatchObject([{ rule: 'dead-end', status: 'gate' }]);
    expect(errorsOf(await held(['a'], ['a > 1']))).toEqual([]);
    expect(errorsOf(await held(['a'], ['a > 1', 'a < 1']))).toMatchObject([{ rule: 'uncovered-values' }]);
  });

  test("an extension's answers are tried too", async () => {
    const flow = routedBy(['optional > 60', 'optional < 60'], {
      kind: 'auto',
      call: { name: 'score', receive: ['optional'] },
    });
    expect(errorsOf(await proved(flow))[0].scenario.steps.at(-2)).toEqual({
      answer: 'score',
      fields: { optional: 60 },
      refused: 'no-route',
    });
  });

  test('a document that can only go round between people is caught', async () => {
    const flow = routedBy(['a > 1']);
    flow.disposals.push({ key: 'again', from: 'gate', to: 'review' });
    expect(errorsOf(await proved(flow))).toMatchObject([{ rule: 'never-ends', status: 'review' }]);
  });

  test('without a directory, conditions are still tried', () => {
    expect(errorsOf(prove({ flow: routedBy(['a < 1', 'a > 1']), others: [], now }))).toMatchObject([
      { rule: 'uncovered-values' },
    ]);
  });
});

describe('people', () => {
  const rulesOf = async (...statuses) =>
    (await proved(line('f', statuses))).findings.map(({ severity, rule }) => `${severity} ${rule}`);
  const first = { key: 'first', handlers: { people: 'chief', except: { starter: true } }, nobody: { people: 'mayor' } };

  test('nobody for some starters is a warning at the first send, and an error after it', async () => {
    const head = { key: 'head', handlers: { headOf: 'starter.department', except: { starter: true } } };
    expect(await rulesOf(head)).toEqual(['warning nobody-at-first-send']);
    expect(await rulesOf(first, head)).toEqual(['error dead-end']);
  });

  test('a flow that nobody can finish, or start, is an error', async () => {
    expect(await rulesOf({ key: 'audit', handlers: { role: 'auditor' } })).toContain('error unfinishable');
    expect(await rulesOf({ key: 'draft', kind: 'start', starters: { role: 'auditor' } })).toEqual([
      'error unfinishable',
    ]);
  });

  test('the warnings', async () => {
    expect(await rulesOf(first, { key: 'file', handlers: { people: 'townClerk' } })).toEqual([
      'warning secret-dead-end',
    ]);
    expect(await rulesOf({ key: 'sign', handlers: { role: 'leader' } })).toEqual(['warning starter-alone']);
    expect(await rulesOf(first, { key: 'vote', handlers: { role: 'finance' }, mode: 'vote' })).toEqual([
      'warning chosen-voters',
    ]);
  });

  test('a child that cannot be sent on is found from its parent', async () => {
    const child = line('child', [{ key: 'head', handlers: { headOf: 'starter.department' } }]);
    const parent = line('f', [
      { key: 'ask', kind: 'subflow', flow: 'child', handlers: { people: ['seller', 'accountant'] } },
    ]);
    expect(errorsOf(await proved(parent, { others: [child] }))).toMatchObject([
      { rule: 'dead-end', flow: 'child', status: 'draft' },
    ]);
  });

  test('one department among five hundred is found', async () => {
    const directory = largeDirectory(10_000);
    directory.units.find(({ id }) => id === 'd377').leader = undefined;
    const flow = largeFlow(2);
    flow.disposals = flow.disposals.filter(({ against }) => !against);
    const errors = errorsOf(await proved(flow, { directory }));
    expect(errors).toMatchObject([{ rule: 'dead-end', message: { en: expect.stringContaining('(d377) starts it') } }]);
  });
});

test('design errors come without a search, and a search that is cut off is no proof', () => {
  const endless = line('f', [{ key: 'again', kind: 'subflow', flow: 'f', handlers: { people: 'chief' } }]);
  expect(prove({ flow: endless, others: [], directory: office, now })).toMatchObject({
    searched: false,
    exhaustive: false,
    findings: [{ rule: 'endless-subflow' }],
  });
  const input = { flow: largeFlow(2), others: [], directory: largeDirectory(500), now };
  expect(prove(input, { maxStates: 20 })).toMatchObject({ searched: true, exhaustive: false });
  expect(prove(input, { onProgress: () => false }).exhaustive).toBe(false);
});
