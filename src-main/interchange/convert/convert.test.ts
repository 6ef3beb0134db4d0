import { createServer } from 'node:http';
import { encode } from 'iconv-lite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkFlow } from '../../core/flow/checks/index.ts';
import { converted, directoryFor, driver, fixture, NOW, stepsToEnd } from './converted.testing.ts';
import { testCorpus } from './corpus.testing.ts';
import { convert } from './index.ts';
import { Translator } from './java.ts';
import { Variables } from './variables.ts';

if (process.env.LIUZHUAN_CORPUS) testCorpus(process.env.LIUZHUAN_CORPUS);

const [CONTRACT, LOAN] = [fixture('contract.xml'), fixture('loan.bpmn')];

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

  test("a script's own variables end with it, whether or not it could be translated", () => {
    const translator = new Translator(new Variables());
    expect(translator.assignments('String ok = "no"; audit.log(ok);')).toBeUndefined();
    expect(translator.condition('int limit = 5; days > limit')).toBe('days > 5');
    expect(translator.condition('ok == "yes" && days > limit')).toBe('ok = "yes" and days > limit');
  });

  test('a value that was read before its field changed is not taken for the new one', () => {
    const script = (...rest) => ['int n = propertySet.getInt("round")', ...rest].join(';');
    const [advance, keep] = ['propertySet.setInt("round", n + 1)', 'propertySet.setInt("last", n)'];
    const translator = new Translator(new Variables());
    expect(translator.assignments(script(advance, keep))).toBeUndefined();
    expect(translator.assignments(script(keep, advance))).toEqual([
      ['last', 'round'],
      ['round', '(round + 1)'],
    ]);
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
