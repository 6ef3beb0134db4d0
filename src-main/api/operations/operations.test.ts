import { randomUUID } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import excel from 'exceljs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { verifyWorkspace } from '../../engine/verify/verify.ts';
import { failureOf, temporaryFolder } from '../office.testing.ts';
import { DAY, errand, HOUR, makeStuck, openDesk } from './stuck.testing.ts';

async function open() {
  const desk = await openDesk(await temporaryFolder(), Date.parse('2027-03-01T09:00:00+08:00'));
  onTestFinished(() => desk.host.close());
  return Object.assign(desk, {
    async repair(...repairs) {
      const withIds = repairs.map((repair) => ({ id: randomUUID(), ...repair }));
      const { answers } = await desk.window.repairs.apply({ repairs: withIds, reason: '运维处理' });
      return answers.map(({ result, refusal }) => refusal?.code ?? result);
    },
    get: (id) => desk.window.instances.get({ id }),
    stuck: async (query = {}) => (await desk.window.operations.stuck(query)).items,
    titles: async (query) => (await desk.window.operations.search(query)).items.map(({ title }) => title),
  });
}

describe('the stuck list', () => {
  test('gives each kind its cause, followed to the root, and each remedy mends it', async () => {
    const desk = await open();
    const ids = await makeStuck(desk);
    const rows = await desk.stuck();
    const causeOf = (title) => rows.find((row) => row.instance === ids[title]).causes[0];
    const told = Object.keys(ids).flatMap((title) =>
      rows.some((row) => row.instance === ids[title])
        ? [`${title}: ${causeOf(title).kind}: ${causeOf(title).words.en}`]
        : [],
    );
    expect(told).toEqual([
      'Idle: idle: It has waited at "审核" for 10 days, with 财务部主任.',
      'Overdue: overdue: "限时审核" is 10 days overdue, with 财务部主任.',
      'Suspended: suspended: It has been suspended for 10 days.',
      'Leaver: holderLeft: "审核" waits for 人力部主任, who has left.',
      expect.stringMatching(/^Nobody: nobody: 财务部主任 cannot send it on from "初核": .*归档/),
      'Join: holderLeft: The join "合流" waits for a branch → "法务审核" waits for 法务专员, who has left.',
      'Parent: holderLeft: "together" waits for a sub-flow → "give" waits for 网络部主任, who has left.',
      'Missing: missingFile: The attachment "报价单.txt" is missing from the file store.',
      expect.stringMatching(
        /^Retrying: retrying: A command from 财务部主任 failed and is in error queue 1: .*disk I\/O/,
      ),
      expect.stringMatching(
        /^Dead: dead: A command from 财务部主任 failed every try and is a dead letter: .*disk I\/O/,
      ),
      expect.stringMatching(/^Held: heldDeadline: The deadline of "默认同意" passed while the engine was down/),
    ]);
    expect(causeOf('Join').words.zh).toBe('合流“合流”在等待一个分支 → “法务审核”在等待法务专员，但其已离职或停用。');
    expect(causeOf('Parent').at.instance).not.toBe(ids.Parent);
    expect((await desk.stuck({ kind: 'idle', idleDays: 11 })).length).toBe(0);

    const { content } = await desk.window.files.upload({ file: new File(['quote'], 'again.txt') });
    const remedy = (title, more = {}) => ({
      instance: causeOf(title).at.instance,
      ...causeOf(title).remedies[0],
      ...more,
    });
    const heir = { to: ['lawHead'] };
    const replaces = remedy('Missing').attachment;
    expect(
      await desk.repair(
        ...[remedy('Idle'), remedy('Suspended'), remedy('Overdue', { until: desk.clock.now() + DAY })],
        ...[remedy('Leaver', heir), remedy('Join', heir), remedy('Parent', heir), remedy('Nobody', { status: 'done' })],
        { instance: ids.Missing, action: 'edit', attachments: [{ name: '报价单.txt', content, replaces }] },
      ),
    ).toEqual(Array(8).fill('applied'));
    const entries = ['Retrying', 'Dead', 'Held'].map((title) => remedy(title).entry);
    const { previews } = await desk.window.repairs.previewRetry({ entries });
    expect(previews.map(({ outcome }) => outcome.state)).toEqual(Array(3).fill('completed'));
    expect(await desk.window.repairs.retry({ entries, reason: '故障已排除' })).toEqual({ count: 3 });
    await desk.host.engine.idle();

    expect((await desk.stuck()).map(({ title, causes }) => [title, causes[0].kind])).toEqual([['Suspended', 'idle']]);
    for (const title of ['Retrying', 'Dead', 'Held']) expect((await desk.get(ids[title])).state).toBe('completed');
    expect((await verifyWorkspace(desk.dir)).problems).toEqual([]);
  });

  test('tells of a call that fails and a deadline that is refused, until their visits are gone', async () => {
    const desk = await open();
    await desk.publish(`format: liuzhuan.flow/1
key: order
fields: [{ key: price, type: number, default: 1 }]
statuses:
  - { key: draft, kind: start }
  - { key: book, kind: auto, call: ledger }
  - { key: check, handlers: { people: [chief] }, deadline: { after: { hours: 1 }, then: { disposal: lapse } } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: book }
  - { key: ask, from: draft, to: check }
  - { key: booked, from: book, to: done }
  - { key: approve, from: check, to: done }
  - { key: lapse, from: check, to: done, when: price > 5 }`);
    const order = (disposal) => desk.start(disposal, { flow: 'order', disposal, to: undefined });
    const instances = [await order('submit'), await order('ask')];
    await desk.advance(2 * HOUR);
    expect((await desk.stuck()).map(({ causes }) => causes.map(({ kind, words }) => `${kind}: ${words.en}`))).toEqual([
      [expect.stringMatching(/^dead: The call to "ledger" at "book" failed every try/)],
      [expect.stringMatching(/^refused: The deadline of "check" was refused: .*price > 5/)],
    ]);
    await desk.repair(...instances.map((instance) => ({ instance, action: 'jump', status: 'draft' })));
    expect(await desk.stuck()).toEqual([]);
  });

  test('leaves out work that someone else can do: a colleague in `any`, or a proxy', async () => {
    const desk = await open();
    await desk.start('Either', { to: ['hrHead', 'finHead'] });
    await desk.start('Covered', { to: ['hrHead'] });
    const from = desk.clock.now();
    await desk.window.directory.saveProxy({ id: 'p', person: 'hrHead', proxy: 'lawHead', from, to: from + DAY });
    await desk.deactivate('hrHead');
    expect(await desk.stuck()).toEqual([]);
    await desk.advance(DAY);
    expect((await desk.stuck()).map(({ title }) => title)).toEqual(['Covered']);
  });
});

describe('after downtime', () => {
  test('reminders ring, and a deadline that would decide waits until it is extended', async () => {
    const desk = await open();
    const instance = await desk.start('Held', { disposal: 'assume' });
    await desk.stayDown(3 * HOUR);
    await desk.stayDown(HOUR);
    expect((await desk.window.lists.mail({ person: 'finHead' })).items).toMatchObject([{ kind: 'reminder' }]);
    expect((await desk.get(instance)).state).toBe('running');

    expect(await desk.repair({ instance, action: 'extend', until: desk.clock.now() + DAY })).toEqual(['applied']);
    expect((await desk.host.engine.queues.list()).items).toEqual([]);
    await desk.advance(DAY);
    expect((await desk.get(instance)).state).toBe('completed');
  });

  test('a restart across a deadline, or a clock that is moved on, holds nothing', async () => {
    const desk = await open();
    const restarted = await desk.start('Restarted', { disposal: 'assume' });
    await desk.advance(2 * HOUR - 60_000);
    await desk.stayDown(120_000);
    const leapt = await desk.start('Leapt', { disposal: 'assume' });
    await desk.advance(30 * DAY);
    for (const id of [restarted, leapt]) expect((await desk.get(id)).state).toBe('completed');
  });
});

describe('repairs', () => {
  test('are previewed without effect, need a reason, and are logged and audited', async () => {
    const desk = await open();
    const [first, second] = [await desk.start('First'), await desk.start('Second', { to: ['lawHead'] })];
    const repairs = [first, second].map((instance) => ({
      instance,
      action: 'transfer',
      from: 'finHead',
      to: ['chief'],
    }));
    const { previews } = await desk.window.repairs.preview({ repairs });
    expect(previews).toMatchObject([
      {
        title: 'First',
        outcome: { closed: { items: [{ person: 'finHead' }] }, opened: { items: [{ person: 'chief' }] } },
      },
      { title: 'Second', refusal: { code: 'no-seat' } },
    ]);
    expect((await desk.get(first)).revision).toBe(1);
    expect(await failureOf(desk.window.repairs.apply({ repairs: [], reason: ' ' }))).toBe('invalid-input');

    expect(await desk.repair(...repairs)).toEqual(['applied', 'no-seat']);
    expect((await desk.get(first)).log.at(-1)).toMatchObject({ actor: 'root', capacity: 'admin', opinion: '运维处理' });
    await desk.act('root', 'suspend', { instance: second });
    await desk.act('chief', 'send', { instance: first, disposal: 'approve' });
    expect((await desk.window.operations.audit({ search: 'command.' })).items).toMatchObject([
      { action: 'command.suspend', subject: second },
      { action: 'command.transfer', actor: 'root', document: { title: 'First' }, detail: { reason: '运维处理' } },
    ]);
  });

  test('cannot be struck from the audit list', async () => {
    const desk = await open();
    await desk.repair({ instance: await desk.start('Voided'), action: 'void' });
    for (const statement of ['delete from T_Audit', "update T_Audit set actor = 'chief'"])
      expect(() => desk.sql(statement)).toThrow(expect.objectContaining({ code: 'SQLITE_CONSTRAINT_TRIGGER' }));
  });

  test("hand over a leaver's drafts, seats and starter's rights, and nothing else", async () => {
    const desk = await open();
    const draft = await desk.start('Draft', { disposal: undefined, to: undefined });
    const sent = await desk.start('Sent');
    const held = await desk.start('Held', { actor: 'lawyer' });
    await desk.start('Unrelated', { actor: 'lawyer' });
    await desk.act('finHead', 'transfer', { instance: held, to: ['clerk'] });
    await desk.deactivate('clerk');
    const { instances } = await desk.window.operations.holdings({ person: 'clerk' });
    expect(instances).toEqual([draft, sent, held]);
    await desk.repair(
      ...instances.map((instance) => ({ instance, action: 'handover', from: 'clerk', to: ['cashier'] })),
    );
    expect((await desk.window.operations.holdings({ person: 'clerk' })).instances).toEqual([]);
    expect(await desk.titles({ holder: 'cashier' })).toEqual(['Held', 'Draft']);
    expect(await desk.titles({ starter: 'cashier' })).toEqual(['Sent', 'Draft']);
    expect((await desk.get(sent)).log[0].who.name).toBe('财务专员');
  });

  test('migrate each instance whole or not at all', async () => {
    const desk = await open();
    const [renamed, kept] = [await desk.start('Renamed'), await desk.start('Kept', { disposal: 'hurry' })];
    await desk.publish(errand('audit'));
    const outdated = async () => (await desk.window.operations.outdated()).items;
    expect(await outdated()).toMatchObject([{ flow: 'errand', version: 1, current: 2, instances: [renamed, kept] }]);
    const migration = (instance, statuses = {}) => ({ instance, action: 'migrate', statuses });
    expect(await desk.repair(migration(renamed), migration(kept))).toEqual(['cannot-migrate', 'applied']);
    expect(await outdated()).toMatchObject([{ instances: [renamed], statuses: [{ status: 'review', count: 1 }] }]);
    expect(await desk.repair(migration(renamed, { review: 'audit' }))).toEqual(['applied']);
    expect(await outdated()).toEqual([]);
  });
});

describe('search', () => {
  test('finds by each criterion, a page at a time', async () => {
    const desk = await open();
    await desk.start('Old', { businessKey: 'PO-7', fields: { body: 'Forty Chairs', price: 800 } });
    await desk.advance(5 * DAY);
    const from = desk.clock.now();
    await desk.start('New', { actor: 'lawyer', disposal: 'hurry', to: ['lawHead'], fields: { price: 6000.5 } });
    await desk.act('finHead', 'send', { instance: await desk.start('Ended'), disposal: 'approve' });
    await desk.start('Asked', { flow: 'consult', disposal: 'askTogether' });
    const expected = [
      [{ flow: 'errand' }, ['Ended', 'New', 'Old']],
      [{ flow: 'errand', state: 'running' }, ['New', 'Old']],
      [{ state: 'completed' }, ['Ended']],
      [{ status: 'together' }, ['Asked']],
      [{ status: 'review', holder: 'finHead' }, ['Old']],
      [{ starter: 'lawyer' }, ['New']],
      [{ search: 'PO-7' }, ['Old']],
      [{ value: 'chairs' }, ['Old']],
      [{ field: 'price', value: 'chairs' }, []],
      [{ field: 'price', value: '>5,000' }, ['New']],
      [{ value: '800' }, ['Old']],
      [{ value: '<800' }, []],
      [{ age: 5 }, ['Old']],
      [{ flow: 'errand', from }, ['Ended', 'New']],
    ];
    for (const [query, titles] of expected) expect([query, await desk.titles(query)]).toEqual([query, titles]);
    const { next } = await desk.window.operations.search({ flow: 'errand', limit: 2 });
    expect(await desk.titles({ flow: 'errand', cursor: next })).toEqual(['Old']);
  });

  test('exports text as text and numbers as numbers', async () => {
    const desk = await open();
    const title = '=HYPERLINK("x","点击")';
    await desk.start(title, { businessKey: '007', fields: { body: '@SUM(1), "a"', price: -12.5 } });
    const exported = (format) => desk.window.operations.export({ flow: 'errand', format });
    const [row] = parse(await (await exported('csv')).bytes(), { bom: true, columns: true });
    expect(row).toMatchObject({
      Title: `'${title}`,
      事由: `'@SUM(1), "a"`,
      金额: '-12.5',
      Started: '2027-03-01 09:00:00',
    });
    const book = await new excel.Workbook().xlsx.load(await (await exported('xlsx')).arrayBuffer());
    const cells = ['B2', 'D2', 'I2', 'N2'].map((cell) => book.worksheets[0].getCell(cell).value);
    expect(cells).toEqual([title, '007', '财务部主任', -12.5]);
  });

  test("neither shows nor matches what is above the admin's clearance", async () => {
    const desk = await open();
    const instance = await desk.start('Merger', { secrecy: 2, businessKey: 'Merger', fields: { body: 'Merger' } });
    await desk.window.repairs.apply({ repairs: [{ id: 'r', instance, action: 'resend' }], reason: 'Merger' });
    await desk.deactivate('finHead');
    await desk.window.directory.savePerson({ person: desk.person('root', { clearance: 1 }) });
    const { operations, repairs } = desk.window;
    for (const query of [{ search: 'Merger' }, { value: 'Merger' }]) expect(await desk.titles(query)).toEqual([]);
    const seen = [
      await operations.search(),
      await operations.stuck(),
      await operations.audit(),
      await repairs.preview({ repairs: [{ instance, action: 'suspend' }] }),
      await (await operations.export({ flow: 'errand', format: 'csv' })).text(),
    ].map((answer) => JSON.stringify(answer));
    expect(seen.map((text) => [text.includes(instance), text.includes('Merger')])).toEqual(
      Array(5).fill([true, false]),
    );
  });
});

test('a directory change is previewed: the work that it strands, and the flows that it leaves with nobody', async () => {
  const desk = await open();
  await desk.start('Already', { to: ['hrHead'] });
  await desk.deactivate('hrHead');
  await desk.start('Unharmed');
  await desk.start('Before filing', { disposal: 'submitForFiling' });
  const { impact } = desk.window.directory;
  expect(await impact({ people: [desk.person('secretary', { name: '机要员' })] })).toEqual({
    stranded: { total: 0, items: [] },
    flows: [],
    unproved: [],
  });
  const { stranded, flows } = await impact({ people: [desk.person('secretary', { active: false })] });
  expect(stranded.items).toMatchObject([{ title: 'Before filing', causes: [{ kind: 'nobody' }] }]);
  expect(flows).toMatchObject([{ flow: 'errand', message: { en: expect.stringContaining('finds nobody at "file"') } }]);
  expect(desk.person('secretary').active).toBe(true);
});

test('the heat map has what waits, and the median and 95th percentile by status and department', async () => {
  const desk = await open();
  const holderAt = (index) => (index < 10 ? 'finHead' : 'lawHead');
  const instances = [];
  for (let index = 0; index < 22; index++) instances.push(await desk.start(`${index}`, { to: [holderAt(index)] }));
  for (const [index, instance] of instances.slice(0, 20).entries()) {
    await desk.advance(HOUR);
    await desk.act(holderAt(index), 'send', { instance, disposal: 'approve' });
  }
  const { rows } = await desk.window.operations.heat({ key: 'errand' });
  const figures = rows.map((row) => [
    row.status,
    row.department,
    row.waiting,
    row.measured,
    row.median / HOUR,
    row.p95 / HOUR,
  ]);
  expect(figures).toEqual([
    ['review', undefined, 2, 20, 10, 19],
    ['review', '12', 2, 10, 15, 20],
    ['review', '11', 0, 10, 5, 10],
  ]);
  await desk.advance(2 * DAY);
  expect((await desk.window.operations.heat({ key: 'errand', days: 1 })).instances).toBe(0);
});
