import { describe, expect, test } from 'vitest';
import { verifyWorkspace } from '../../engine/verify/verify.ts';
import { openConsole } from './console.testing.ts';
import { DAY, HOUR, makeStuck } from './stuck.testing.ts';

describe('the stuck list', () => {
  test('gives each kind its cause, followed to the root, and each remedy mends it', async () => {
    const desk = await openConsole();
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
    const desk = await openConsole();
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
    const desk = await openConsole();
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
    const desk = await openConsole();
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
    const desk = await openConsole();
    const restarted = await desk.start('Restarted', { disposal: 'assume' });
    await desk.advance(2 * HOUR - 60_000);
    await desk.stayDown(120_000);
    const leapt = await desk.start('Leapt', { disposal: 'assume' });
    await desk.advance(30 * DAY);
    for (const id of [restarted, leapt]) expect((await desk.get(id)).state).toBe('completed');
  });
});
