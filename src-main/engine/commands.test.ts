import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { offersFor } from '../core/view/offers.ts';
import { Unavailable } from './answer.ts';
import { BY, flowText, openOffice, pass, START, staff } from './office.testing.ts';

describe('command ids', () => {
  it('gives a repeat the first answer, within a batch, later and after a restart', async () => {
    const office = await openOffice();
    const command = { ...START, id: 'once', fields: { amount: 1, body: 'x' } };
    const [first, twin] = await Promise.all([office.submit(command), office.submit(command)]);
    expect(first).toMatchObject({
      result: 'applied',
      state: 'running',
      todo: [{ person: 'finHead', status: 'first' }],
    });
    expect(twin).toEqual(first);
    await office.apply(pass(first.instance));
    await office.restart();
    expect(await office.submit({ ...command, fields: { body: 'x', amount: 1 } })).toEqual(first);
    expect(office.sql('select id from T_Instance')).toHaveLength(1);
    await office.expectSound();
  });

  it('refuses another body under the same id, but not from another caller', async () => {
    const office = await openOffice();
    const command = { ...START, id: 'same', fields: { body: '1' } };
    const answers = await Promise.all([
      office.submit(command),
      office.submit({ ...command, fields: { body: 1 } }),
      office.submit(command, { caller: 'other' }),
    ]);
    expect(answers.map(({ result }) => result)).toEqual(['applied', 'conflict', 'applied']);
    expect(await office.submit({ ...command, title: '别的' })).toEqual({ result: 'conflict' });
    expect(await office.engine.lookUp('third', 'same')).toBeUndefined();
  });

  it('keeps a refusal final, and changes nothing by it', async () => {
    const office = await openOffice();
    const instance = await office.begin();
    const early = { id: 'early', actor: 'lawHead', action: 'send', instance, disposal: 'pass2' };
    const refused = await office.submit(early);
    expect(refused.refusal.code).toBe('not-holder');
    expect(await office.log(instance)).toHaveLength(1);
    await office.apply(pass(instance));
    expect(await office.submit(early)).toEqual(refused);
    expect(await office.engine.lookUp('test', 'early')).toEqual({ result: 'refused', answer: refused });
    expect(await office.queue()).toEqual([]);
  });

  it('abandons an id that is settled first, and only then', async () => {
    const office = await openOffice();
    expect(await office.engine.settle('test', 'late')).toEqual({ result: 'abandoned' });
    expect(await office.submit({ ...START, id: 'late' })).toEqual({ result: 'abandoned' });
    const answer = await office.apply({ ...START, id: 'in-time' });
    expect(await office.engine.settle('test', 'in-time')).toEqual({ result: 'applied', answer });
    expect(office.sql('select id from T_Instance')).toHaveLength(1);
  });
});

describe('one batch', () => {
  it('lets later commands see earlier ones, their steps and their mail', async () => {
    const office = await openOffice();
    const instance = await office.begin();
    const answers = await Promise.all([
      office.submit(pass(instance)),
      office.submit({ actor: 'lawHead', action: 'circulate', instance, to: ['intern'] }),
      office.submit({ actor: 'intern', action: 'read', instance }),
      office.submit({ actor: 'intern', action: 'read', instance }),
      office.submit({ actor: 'lawHead', action: 'return', instance, status: 'first' }),
    ]);
    expect(answers.map((one) => one.refusal?.code ?? one.result)).toEqual([
      'applied',
      'applied',
      'applied',
      'no-unread-mail',
      'applied',
    ]);
    expect(office.todo(instance)).toEqual(['finHead@first']);
    expect(office.sql('select person, readAt from T_Mail')).toEqual([{ person: 'intern', readAt: office.clock.now() }]);
    await office.expectSound();
  });

  it('keeps business keys unique, and frees one on voiding', async () => {
    const office = await openOffice();
    const start = () => office.submit({ ...START, businessKey: 'PO-1' });
    const [first, second] = await Promise.all([start(), start()]);
    expect(second.refusal.code).toBe('business-key-taken');
    expect((await start()).refusal.code).toBe('business-key-taken');
    const again = await Promise.all([
      office.submit({ actor: 'root', action: 'void', instance: first.instance }),
      start(),
    ]);
    expect(again.map(({ result }) => result)).toEqual(['applied', 'applied']);
    expect(() => office.sql("update T_Instance set state = 'running'")).toThrow(/unique/i);
  });

  it('numbers documents without gaps from the starting number, across batches and restarts', async () => {
    const numbered = flowText(
      'numbered',
      `statuses: [{ key: draft, kind: start }, { key: done, kind: end, number: 发 }]
disposals: [{ key: issue, from: draft, to: done }]`,
    );
    const office = await openOffice({ flows: [numbered] });
    await office.engine.catalog.changeSeries(() => [{ key: '发', starts: [{ year: 2027, number: 138 }] }], BY);
    const issue = (disposal = 'issue') =>
      office.submit({ actor: 'clerk', action: 'start', flow: 'numbered', title: '文', disposal });
    await Promise.all([issue(), issue('unknown'), issue()]);
    await office.restart();
    await issue();
    const expected = [138, 139, 140].map((number) => ({ text: `发〔2027〕${number}号` }));
    expect(office.sql('select text from T_Number order by number')).toEqual(expected);
    expect(office.sql('select documentNumber as text from T_Instance order by id')).toEqual(expected);
    await office.expectSound();
  });
});

describe('at the same moment', () => {
  const results = (answers) => answers.map(({ result }) => result);

  it('two countersigners both succeed, and open one next status', async () => {
    const office = await openOffice();
    const instance = await office.begin({ flow: 'outgoing' });
    await office.apply(pass(instance, { disposal: 'toCountersign', to: ['lawHead', 'netHead'] }));
    const agree = (actor) => office.submit({ actor, action: 'send', instance, disposal: 'agree' });
    expect(results(await Promise.all([agree('lawHead'), agree('netHead')]))).toEqual(['applied', 'applied']);
    expect(office.todo(instance)).toEqual(['chief@sign']);
    await office.expectSound();
  });

  it('two branches both arrive, and the join fires once', async () => {
    const office = await openOffice();
    const instance = await office.begin({
      flow: 'purchase',
      to: undefined,
      fields: { amount: 20000, category: 'office' },
    });
    const send = (actor, disposal) => office.submit({ actor, action: 'send', instance, disposal });
    await send('lawyer', 'legalOk');
    expect(results(await Promise.all([send('finHead', 'financeOk'), send('lawHead', 'legalSigned')]))).toEqual([
      'applied',
      'applied',
    ]);
    expect(office.todo(instance)).toEqual(['chief@decide']);
    await office.expectSound();
  });

  it.each([
    ['send', ['lawHead@second']],
    ['withdraw', ['clerk@draft']],
  ])('of a send and a withdrawal exactly one wins: the %s, being first', async (first, todo) => {
    const office = await openOffice();
    const instance = await office.begin();
    const both = [pass(instance), { actor: 'clerk', action: 'withdraw', instance }];
    const answers = await Promise.all((first === 'send' ? both : both.toReversed()).map((one) => office.submit(one)));
    expect(results(answers)).toEqual(['applied', 'refused']);
    expect(office.todo(instance)).toEqual(todo);
    await office.expectSound();
  });

  it("of a child's send and its parent's withdrawal exactly one wins", async () => {
    const office = await openOffice();
    const instance = await office.begin({ flow: 'consult', disposal: 'askTogether', to: ['finHead', 'lawHead'] });
    const [{ instance: child }] = office.sql("select instance from T_WorkItem where person = 'finHead'");
    await office.restart();
    const answers = await Promise.all([
      office.submit({ actor: 'finHead', action: 'send', instance: child, disposal: 'finish' }),
      office.submit({ actor: 'clerk', action: 'withdraw', instance }),
    ]);
    expect(results(answers)).toEqual(['applied', 'refused']);
    await office.expectSound();
  });
});

describe('at size', () => {
  it('circulates to 5,000 people', async () => {
    const people = staff(5000);
    const office = await openOffice({ people });
    const instance = await office.begin({ attachments: [await office.attach('通知.docx')] });
    await office.apply({ actor: 'finHead', action: 'circulate', instance, to: people.map(({ id }) => id), wait: true });
    expect((await office.submit(pass(instance))).refusal.code).toBe('awaiting-readers');
    await Promise.all(people.map(({ id }) => office.apply({ actor: id, action: 'read', instance })));
    await office.apply(pass(instance));
    expect(office.sql('select count(readAt) as read, count(*) as sent from T_Mail')).toEqual([
      { read: 5000, sent: 5000 },
    ]);
    await office.expectSound();
    expect(office.sql("select path from T_File where zone = 'mail'")).toEqual([{ path: '传阅/通知.docx' }]);
  });

  it('follows the seats of a large countersign as they change hands, come and go', async () => {
    const people = staff(70, ['head']);
    const office = await openOffice({ people });
    const instance = await office.begin({ flow: 'outgoing' });
    const seated = people.slice(0, 64).map(({ id }) => id);
    await office.apply(pass(instance, { disposal: 'toCountersign', to: seated }));
    const agree = (actor) => ({ actor, action: 'send', instance, disposal: 'agree' });
    const vote = { ...agree('p0'), id: 'first vote' };
    const first = await office.apply(vote);
    await office.apply({ actor: 'p1', action: 'transfer', instance, to: ['p64'] });
    await office.apply({ actor: 'p2', action: 'delegate', instance, to: ['p65'] });
    for (const actor of ['p1', 'p2']) expect((await office.submit(agree(actor))).result).toBe('refused');
    await office.apply({ actor: 'p65', action: 'reply', instance, opinion: '已阅' });
    await office.apply({ actor: 'p3', action: 'addSigner', instance, to: ['p66', 'p67'], placement: 'alongside' });
    await office.restart();
    await office.apply({ actor: 'p3', action: 'removeSigner', instance, to: ['p66', 'p67'] });
    await office.restart();
    expect(await office.submit(vote)).toEqual(first);
    await office.expectSound();
    for (const actor of ['p64', ...seated.slice(2)]) await office.apply(agree(actor));
    expect(office.todo(instance)).toEqual(['chief@sign']);
  });

  it('answers a 1,000-seat countersign with 100 items, and rewrites one page of seats for a vote', async () => {
    const people = staff(1000, ['head']);
    const office = await openOffice({ people });
    const instance = await office.begin({ flow: 'outgoing' });
    const opened = await office.apply(pass(instance, { disposal: 'toCountersign', to: people.map(({ id }) => id) }));
    expect([opened.todo.length, opened.todoTotal]).toEqual([100, 1000]);

    await office.restart();
    office.sql('create table written (page)');
    for (const verb of ['insert', 'update'])
      office.sql(
        `create trigger on_${verb} after ${verb} on T_SeatPage begin insert into written values (new.page); end`,
      );
    const agree = ({ id }) => office.apply({ actor: id, action: 'send', instance, disposal: 'agree' });
    expect((await agree(people[500])).todoTotal).toBe(999);
    expect(office.sql('select * from written')).toHaveLength(1);
    expect(office.sql('select length(body) as length from T_Instance')[0].length).toBeLessThan(2000);
    await office.expectSound();

    await Promise.all(people.toSpliced(500, 1).map(agree));
    expect(office.todo(instance)).toEqual(['chief@sign']);
    expect(office.sql('select page from T_SeatPage')).toEqual([]);
    await office.apply({ actor: 'p999', action: 'withdraw', instance });
    expect(office.todo(instance)).toEqual(['p999@countersign']);
    await office.expectSound();
  });

  it('voids a parent of 1,000 children that are not in memory', async () => {
    const people = staff(1000, ['head']);
    const office = await openOffice({ people });
    const instance = await office.begin({ flow: 'consult', disposal: 'askTogether', to: people.map(({ id }) => id) });
    await office.restart();
    await office.apply({ actor: 'root', action: 'void', instance });
    expect(office.sql("select count(*) as voided from T_Instance where state = 'voided'")).toEqual([{ voided: 1001 }]);
    await office.expectSound();
  });
});

describe('the engine', () => {
  it('moves an instance from doing to done', async () => {
    const office = await openOffice();
    const instance = await office.begin({ flow: 'committee', disposal: 'toPool' });
    const lists = () =>
      ['V_Doing', 'V_Done'].map((view) =>
        office
          .sql(`select person from ${view}`)
          .map(({ person }) => person)
          .sort(),
      );
    expect(lists()).toEqual([['clerk'], []]);
    await office.apply({ actor: 'finHead', action: 'return', instance, status: 'draft' });
    expect(lists()).toEqual([['finHead'], []]);
    await office.apply({ actor: 'clerk', action: 'send', instance, disposal: 'toPool', to: ['lawHead'] });
    await office.apply({ actor: 'lawHead', action: 'send', instance, disposal: 'handled' });
    expect(lists()).toEqual([[], ['clerk', 'finHead', 'lawHead']]);
  });

  it('runs views over stored rows', async () => {
    const office = await openOffice();
    const instance = await office.begin();
    await office.restart();
    const offers = await office.engine.read((family, world) => offersFor(family, instance, 'clerk', world));
    expect(offers.actions.map(({ command }) => command.action)).toContain('withdraw');
    expect(await office.engine.document(instance, { person: 'finHead', admin: false })).toMatchObject({
      title: '通知',
      access: 'full',
    });
    expect(await office.engine.document(instance, { person: 'intern', admin: false })).toBeUndefined();
  });

  it('announces what changed, with the statistics', async () => {
    const office = await openOffice();
    await once(office.engine.events, 'change');
    const announced = Promise.all([once(office.engine.events, 'change'), once(office.engine.events, 'statistics')]);
    const instance = await office.begin({ urgency: 'urgent' });
    const [[change], [statistics]] = await announced;
    expect(change).toEqual({ instances: [instance], people: ['finHead', 'clerk'], topics: [] });
    expect(statistics).toMatchObject({ applied: 1, lanes: { urgent: { depth: 0 }, normal: { rate: 0 } } });
    expect(statistics.lanes.urgent.rate).toBeGreaterThan(0);
  });

  it('answers what it has taken before closing, and takes no more', async () => {
    const office = await openOffice();
    const answers = Promise.all(Array.from({ length: 600 }, () => office.submit(START)));
    await office.engine.close();
    expect(new Set((await answers).map(({ result }) => result))).toEqual(new Set(['applied']));
    await expect(office.submit(START)).rejects.toThrow(Unavailable);
  });
});
