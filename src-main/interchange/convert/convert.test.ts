import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { encode } from 'iconv-lite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkFlow } from '../../core/flow/checks/index.ts';
import { desk } from '../../core/office.testing.ts';
import { prove } from '../../core/proof/prove.ts';
import { converted, directoryFor, driver, NOW, stepsToEnd } from './converted.testing.ts';
import { testCorpus } from './corpus.testing.ts';
import { convert } from './index.ts';
import { Translator } from './java.ts';
import { Variables } from './variables.ts';

if (process.env.LIUZHUAN_CORPUS) testCorpus(process.env.LIUZHUAN_CORPUS);

const fixture = (name) => readFileSync(join(import.meta.dirname, '../fixtures', name), 'utf8');
const [CONTRACT, LOAN] = [fixture('contract.xml'), fixture('loan.bpmn')];
const kindsOf = ({ remarks }) => remarks.map(({ kind }) => kind);

describe('XML', () => {
  const declaring = (encoding, text = LOAN) => text.replace('UTF-8', encoding);
  test.each([
    ['GBK', encode(declaring('GBK'), 'gbk')],
    ['UTF-16', encode(declaring('UTF-16'), 'utf-16')],
    ['a byte-order mark and CRLF', Buffer.from(`\ufeff${LOAN.replaceAll('\n', '\r\n')}`)],
  ])('%s reads like the clean file', (_, bytes) => {
    expect(convert(bytes, 'sample.xml')).toEqual(converted(LOAN));
  });

  test('ISO-8859-1 reads right', () => {
    const text = declaring('ISO-8859-1').replace('备用金借款', 'Prêt');
    expect(convert(encode(text, 'latin1'), 'a.bpmn').flows[0].name).toBe('Prêt');
  });

  test.each([
    [encode(LOAN, 'gbk'), /:4: the text is not in the encoding/],
    [LOAN.replace('</startEvent>', ''), /:\d+: not well-formed XML: unexpected close tag/],
    [`<workflow>\n${'<a>'.repeat(200_000)}`, /:2: elements are nested more than 100 deep/],
    [`<workflow>${'<a/>'.repeat(100_001)}`, /:1: the file has more than 100000 elements/],
    [`<workflow>${' '.repeat(5_000_000)}`, /larger than 5 MB/],
    ['', /:1: this is not an XML file/],
    ['<html/>', /the root element is <html>/],
    [LOAN.replace('targetRef="paid"', 'targetRef="gone"'), /:32: a sequence flow's targetRef, "gone"/],
    [CONTRACT.replace('id="42"', 'id="41"'), /:\d+: duplicate action id 41/],
    [CONTRACT.replace(' step="1"', ''), /:6: a result of action 100 has no step/],
    [CONTRACT.replace('<action id="31"', '<common-action id="9"/><action id="31"'), /common action 9 is not defined/],
  ])('bad file %# is refused with its cause', (text, cause) => {
    expect(() => converted(text)).toThrow(cause);
  });

  test('no DTD or entity is fetched or expanded', async () => {
    const asked = [];
    const server = createServer((request, response) => response.end(String(asked.push(request.url))));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    expect(converted(CONTRACT.replace('http://dtd.invalid', url)).complete).toBe(true);
    const entity = `<!DOCTYPE workflow [<!ENTITY x SYSTEM "${url}/x">]>\n<workflow>&x;</workflow>`;
    expect(() => converted(entity)).toThrow(/:2: not well-formed XML: undefined entity/);
    await fetch(`${url}/last`);
    expect(asked).toEqual(['/last']);
  });
});

describe('expressions', () => {
  const translate = (source) => new Translator(new Variables()).condition(source);
  test.each([
    ['days gt 3 && (a == "x" || !b)', 'days > 3 and (a = "x" or b != true)'],
    ['not empty notes and order.total <= 2.5', 'notes != null and order_total <= 2.5'],
    ['"ok".equals(propertySet.getString("state")); // checked', 'state = "ok"'],
    ['String d = (String) transientVars.get("dept"); return d.equals("a;b");', 'dept = "a;b"'],
    ['transientVars.get("leave").getDays() >= 3', 'leave_days >= 3'],
    ['!transientVars.containsKey("by-hand")', 'by_hand = null'],
    ['n > 1 && n != "5"', 'n > 1 and n != 5'],
    ['android == orders', 'android = orders'],
    ['/* nothing */', 'false'],
  ])('%s', (source, feel) => {
    expect(translate(source)).toBe(feel);
  });

  test.each([
    'riskService.accepts(order)',
    'riskService.isOpen()',
    'Runtime.getRuntime().exec("x") == null',
    'entry.getId() > 5',
    'audit(); true',
    'a % 2 == 0',
    `${'('.repeat(5_000)}a${')'.repeat(5_000)}`,
  ])('case %# is not guessed at', (source) => {
    expect(translate(source)).toBeUndefined();
  });
});

describe('OSWorkflow', () => {
  const staffed = (flow) => driver(flow, directoryFor([flow], ['boss', 'amy']));

  test('labels, owners, due dates, the split and its join all carry over', () => {
    const { flows, complete } = converted(CONTRACT);
    const run = staffed(flows[0]).start(100, { amount: 9000 }, 'amy').actAs('amy', 11);
    expect([complete, run.current(), run.available(), run.available('007')]).toEqual([true, [2, 3], [21], [21, 31]]);
    expect(run.instance.root.at.branches[1].at.deadline.due).toBe(NOW + 48 * 3_600_000);
    expect(run.act(21).instance.fields).toMatchObject({
      step2Status: 'Underway',
      step2Owner: 'test',
      previousStatus: 'Taken',
    });
    expect(run.act(22).current()).toEqual([3]);
    run.actAs('007', 31).actAs('boss', 42);
    expect(run.office.holders()).toEqual(['amy']);
    run.actAs('amy', 11, { amount: 10 }).actAs('boss', 41);
    expect(run.instance).toMatchObject({ state: 'completed', fields: { signedBy: 'boss' } });
  });

  test.each([
    ['as it stands', '<condition type="beanshell">'],
    ['negated', '<condition type="beanshell" negate="true">'],
  ])('an untranslated guard, %s, is a design error and never holds', (_, opening) => {
    const text = CONTRACT.replace('<condition type="beanshell">', opening).replace(
      '&gt;= 5000',
      '&gt; limits.of(entry)',
    );
    const result = converted(text);
    const [flow] = result.flows;
    expect([result.complete, result.remarks[0].kind, result.remarks[0].line]).toEqual([false, 'guard', 16]);
    expect(checkFlow(flow)).toMatchObject([
      { severity: 'error', message: { en: expect.stringContaining('not translated') } },
    ]);
    const { office } = staffed(flow).start(100, {}, 'amy');
    expect(office.try('amy', 'send', { disposal: 'action11' }).refusal.code).toBe('broken-flow');
  });

  test('a class becomes a named extension, noted on its status', () => {
    const text = CONTRACT.replace('com.opensymphony.workflow.util.MostRecentOwner', 'org.example.MostRecentOwner');
    const { flows, remarks } = converted(text);
    expect(remarks[0]).toMatchObject({ kind: 'extension', extension: 'MostRecentOwner' });
    expect(flows[0].statuses.find(({ call }) => call)).toMatchObject({
      call: { name: 'MostRecentOwner' },
      note: 'org.example.MostRecentOwner (stepId=1)',
    });
  });

  test('a Jira workflow that never ends gets a way to, and its permissions become roles', async () => {
    const jira = (kind, name, more = '') =>
      `<${kind} type="class"><arg name="class.name">com.atlassian.jira.workflow.${name}</arg>${more}</${kind}>`;
    const to = (step) => `<results><unconditional-result old-status="null" status="null" step="${step}">
      <post-functions>${jira('function', 'IssueReindexFunction')}</post-functions></unconditional-result></results>`;
    const result = converted(`<workflow><meta name="jira.description">Bugs</meta>
      <initial-actions><action id="1" name="Report">${to(1)}</action></initial-actions>
      <global-actions><action id="5" name="Reopen">${to(1)}</action>
        <action id="6" name="Fix"><restrict-to><conditions>
          ${jira('condition', 'PermissionCondition', '<arg name="permission">Fixer</arg>')}
        </conditions></restrict-to>${to(2)}</action></global-actions>
      <steps><step id="1" name="New"/><step id="2" name="Done"/></steps></workflow>`);
    const [flow] = result.flows;
    expect([result.format, result.complete, flow.description]).toEqual(['jira', true, 'Bugs']);
    expect(flow.disposals).toContainEqual(expect.objectContaining({ key: 'action6', allowed: { role: 'Fixer' } }));
    expect(flow.disposals).toContainEqual({ key: 'close', name: 'Close', from: 'step2', to: 'closed' });
    expect(await stepsToEnd(flow, [])).toBe(true);
  });
});

describe('BPMN', () => {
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
    const run = started(
      process(tasks('abcd') + many('parallelGateway', 'g h j'), 's>g g>a g>h h>b h>c a>j b>j c>j j>d'),
    );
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
});
