import { expect, test } from 'vitest';
import { checkFlow } from '../../core/flow/checks/index.ts';
import { desk } from '../../core/office.testing.ts';
import { prove } from '../../core/proof/prove.ts';
import { converted, directoryFor, fixture, NOW } from '../convert/converted.testing.ts';

const LOAN = fixture('loan.bpmn');
const kindsOf = ({ remarks }) => remarks.map(({ kind }) => kind);

/** `a>b` is a sequence flow, and `a>b?x` one with a condition. */
const process = (elements, flows) =>
  `<definitions><process id="p"><startEvent id="s"/>${elements}${wired(flows)}</process></definitions>`;
const wired = (flows) =>
  flows
    .split(' ')
    .map((flow) => flow.split(/[>?]/))
    .map(([from, to, when]) => {
      const condition = when ? `<conditionExpression>\${${when}}</conditionExpression>` : '';
      return `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}">${condition}</sequenceFlow>`;
    })
    .join('');
const tasks = (ids) => [...ids].map((id) => `<userTask id="${id}" assignee="${id}"/>`).join('');
const many = (kind, ids) =>
  ids
    .split(' ')
    .map((id) => `<${kind} id="${id}"/>`)
    .join('');

function started(xml, fields, people = []) {
  const { flows } = converted(xml);
  expect(flows.flatMap((flow) => checkFlow(flow))).toEqual([]);
  const office = desk(flows, { directory: directoryFor(flows, people) });
  office.do('test', 'start', { flow: flows[0].key, disposal: 'submit', fields });
  const items = () => [...office.workspace.rows.values()].flatMap(({ todo }) => [...todo.values()]);
  const send = (who, given) => {
    const { instance, status, id } = items().find(({ person }) => person === who);
    const flow = flows.find(({ key }) => key === office.workspace.instance(instance).flow);
    const { key } = flow.disposals.findLast(({ from }) => from === status);
    office.do(who, 'send', { instance, item: id, disposal: key, fields: given });
    return holders();
  };
  const holders = () =>
    items()
      .map(({ person }) => person)
      .sort()
      .join('');
  return { send, holders, office, instance: () => office.workspace.instance(office.latest) };
}

test('forms, lanes, the default flow, a timer and the layout carry over', () => {
  const result = converted(LOAN);
  const [flow] = result.flows;
  const status = (key) => flow.statuses.find((one) => one.key === key);
  expect(kindsOf(result)).toEqual(['extension']);
  expect(flow.fields).toEqual([
    { key: 'amount', label: '金额', type: 'number' },
    { key: 'verdict', label: '意见', type: 'choice', options: ['同意', '不同意'] },
  ]);
  expect(status('review')).toMatchObject({
    handlers: { group: 'heads' },
    require: ['verdict'],
    deadline: { after: { hours: 48 }, then: { disposal: 'late' } },
  });
  expect(status('pay').handlers).toEqual({ role: '出纳' });
  expect(flow.disposals.filter(({ from }) => from === 'decide').map(({ when }) => when)).toEqual([
    'verdict = "同意" and amount <= 20000',
    undefined,
  ]);
  expect(['book', 'pay', 'refused'].map((key) => status(key).position)).toEqual([
    { x: 720, y: 0 },
    { x: 720, y: 108 },
    { x: 480, y: 108 },
  ]);
  const { office, instance } = started(LOAN, { amount: 1 });
  office.workspace.advanceTo(NOW + 49 * 3_600_000);
  expect(instance().state).toBe('completed');
});

test('the proof finds a value that no flow of a gateway covers', () => {
  const xml = process(`${tasks('ab')}<exclusiveGateway id="g"/>`, 's>g g>a?sum&gt;100 g>b?sum&lt;100');
  const [flow] = converted(xml).flows;
  const { findings } = prove({ flow, others: [], directory: directoryFor([flow]), now: NOW });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ status: 'g', message: { en: expect.stringContaining('sum = 100') } }]);
});

test('branches that meet in stages each wait at their own join', () => {
  const run = started(
    process(tasks('abcde') + many('parallelGateway', 'g j k'), 's>g g>a g>b g>c a>j b>j j>d d>k c>k k>e'),
  );
  expect([run.holders(), run.send('a'), run.send('b'), run.send('d'), run.send('c')]).toEqual([
    'abc',
    'bc',
    'cd',
    'c',
    'e',
  ]);
});

test('nested splits may share a join', () => {
  const run = started(process(tasks('abcd') + many('parallelGateway', 'g h j'), 's>g g>a g>h h>b h>c a>j b>j c>j j>d'));
  expect([run.send('b'), run.send('a'), run.send('c')]).toEqual(['ac', 'c', 'd']);
});

test('a way into the middle of a branch gets its own copy of it', () => {
  const gateways = `${many('parallelGateway', 'g j')}<exclusiveGateway id="x" default="x-g"/>`;
  const xml = process(tasks('abc') + gateways, 's>x x>b?quick x>g g>a g>b a>j b>j j>c');
  expect(started(xml, { quick: true }).send('b')).toBe('c');
  expect(started(xml).send('b')).toBe('a');
});

test('branches with ends of their own all finish, unless one terminates', () => {
  const ends = '<endEvent id="e"/><endEvent id="t"><terminateEventDefinition/></endEvent>';
  const xml = process(`${tasks('ab')}<parallelGateway id="g"/>${ends}`, 's>g g>a g>b a>e b>t');
  expect([started(xml).send('a'), started(xml).send('b')]).toEqual(['b', '']);
});

test('an inclusive gateway opens the flows that hold, or else its default', () => {
  const gateways = '<inclusiveGateway id="g" default="g-c"/><inclusiveGateway id="j"/>';
  const xml = process(tasks('abcd') + gateways, 's>g g>a?x g>b?y g>c a>j b>j c>j j>d');
  expect([{ x: true, y: true }, {}].map((fields) => started(xml, fields).holders())).toEqual(['ab', 'c']);
  expect(started(xml, { x: true }).send('a')).toBe('d');
});

test('an error in a sub-process leaves by its boundary', () => {
  const inner = `<startEvent id="i"/>${tasks('a')}<exclusiveGateway id="x"/><endEvent id="ok"/>
      <endEvent id="no"><errorEventDefinition errorRef="bad"/></endEvent>${wired('i>a a>x x>ok?fine x>no?!fine')}`;
  const boundary = '<boundaryEvent id="e" attachedToRef="sub"><errorEventDefinition errorRef="bad"/></boundaryEvent>';
  const xml = process(`<subProcess id="sub">${inner}</subProcess>${boundary}${tasks('bc')}`, 's>sub sub>b e>c');
  expect([true, false].map((fine) => started(xml).send('a', { fine }))).toEqual(['b', 'c']);
});

test('a multi-instance task is a vote, and a multi-instance sub-process a sub-flow', () => {
  const loop = (more = '') =>
    `<multiInstanceLoopCharacteristics collection="team" elementVariable="one">${more}</multiInstanceLoopCharacteristics>`;
  const half = `<completionCondition>\${nrOfCompletedInstances/nrOfInstances >= 0.6}</completionCondition>`;
  const inner = `<startEvent id="i"/><userTask id="own" assignee="\${one}"/>${wired('i>own')}`;
  const xml = process(
    `<userTask id="vote" assignee="\${one}">${loop(half)}</userTask><subProcess id="sub">${loop()}${inner}</subProcess>`,
    's>vote vote>sub',
  );
  const run = started(xml, { team: ['x', 'y', 'z'] }, ['x', 'y', 'z']);
  expect([run.send('x'), run.send('y')]).toEqual(['yz', 'xyz']);
  for (const person of 'xxyyzz') run.send(person);
  expect(run.instance().state).toBe('completed');
});

test('what has no counterpart is reported', () => {
  const task = `<userTask id="a" assignee="\${staff.pick(region)}"><standardLoopCharacteristics/>
      <extensionElements><taskListener event="complete" class="org.example.Audit"/></extensionElements></userTask>`;
  const result = converted(
    process(`${task}<callActivity id="c" calledElement="other"/>`, 's>a a>c?rules.pass(region)'),
  );
  expect(kindsOf(result)).toEqual(['guard', 'extension', 'extension', 'manual', 'manual']);
  const calls = result.flows[0].statuses.flatMap(({ call }) => call ?? []);
  expect(calls.map(({ name }) => name)).toEqual(['a_handler', 'Audit']);
  expect(calls[0].receive).toEqual(['a_handler', 'region']);
});

test('flows without ids keep their conditions', () => {
  const xml = process(`${tasks('ab')}<exclusiveGateway id="g"/>`, 's>g g>a?x g>b?y');
  const [flow] = converted(xml.replace(/(?<=<sequenceFlow) id=".*?"/g, '')).flows;
  expect(flow.disposals.flatMap(({ when }) => when ?? [])).toEqual(['x = true', 'y = true']);
});

test('the form of each start event is kept', () => {
  const form = '<extensionElements><formProperty id="sum" type="long"/></extensionElements>';
  const xml = process(`<startEvent id="t">${form}</startEvent><startEvent id="u"/>${tasks('a')}`, 's>a t>a u>a');
  expect(converted(xml).flows[0].statuses[0]).toMatchObject({ kind: 'start', edit: ['sum'] });
});

test('listeners run where a link lands, and where a process ends without an end event', () => {
  const listener = (event, name) =>
    `<extensionElements><executionListener event="${event}" class="org.example.${name}"/></extensionElements>`;
  const link = '<linkEventDefinition name="on"/>';
  const events = `<intermediateThrowEvent id="out">${link}</intermediateThrowEvent>
    <intermediateCatchEvent id="in">${listener('start', 'Landed')}${link}</intermediateCatchEvent>`;
  const [flow] = converted(process(listener('end', 'Ended') + tasks('ab') + events, 's>a a>out in>b')).flows;
  expect(flow.disposals.map(({ from, to }) => `${from}>${to}`).sort()).toEqual([
    'Ended>end',
    'Landed>b',
    'a>Landed',
    'b>Ended',
    's>a',
  ]);
});

test.each([
  ['changed', /only the first/, tasks('abc'), 's>a a>b?sum&gt;1 a>c?sum&gt;5'],
  ['changed', /left out: y/, '<userTask id="a" assignee="x,y"/>', 's>a'],
  [
    'manual',
    /once for each of "items"/,
    '<userTask id="a" candidateGroups="g"><multiInstanceLoopCharacteristics collection="items"/></userTask>',
    's>a',
  ],
])('a difference is reported as %s: %s', (kind, said, elements, flows) => {
  expect(converted(process(elements, flows)).remarks).toMatchObject([
    { kind, message: { en: expect.stringMatching(said) } },
  ]);
});
