import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { failureOf, openOffice, serve } from '../office.testing.ts';

const MINUTE = 60_000;
const newClock = () => new ManualClock(Date.parse('2027-03-01T09:00:30+08:00'));
const itemsOf = async ({ window, host }, queue, more = {}) => {
  await host.engine.idle();
  return (await window.queues.list({ queue, ...more })).items;
};
const start = (more = {}) => ({ flow: 'memo', title: '签报', disposal: 'submit', ...more });

test('a paused lane stores its commands across a restart, lets the others and an admin by, and resumes in order', async () => {
  const office = await openOffice();
  const instance = await office.memo();
  await office.window.queues.pause({ lane: 'normal', paused: true });
  expect(await office.act('clerk', 'urge', { instance })).toEqual({ result: 'queued' });
  expect(await office.act('finHead', 'send', { instance, disposal: 'approve' })).toEqual({ result: 'queued' });
  expect(await office.act('clerk', 'start', start({ urgency: 'urgent' }))).toMatchObject({ result: 'applied' });
  const amend = { id: 'amend', actor: 'root', action: 'amend', instance, title: '改' };
  expect(await office.window.commands.submit(amend)).toMatchObject({ result: 'applied' });

  await office.host.close();
  const again = await serve(office.dir);
  expect(await itemsOf(again, 'waiting')).toHaveLength(2);
  expect((await again.window.queues.statistics()).lanes.normal).toMatchObject({ paused: true, depth: 2 });
  await again.window.queues.pause({ lane: 'normal', paused: false });
  expect([...(await itemsOf(again, 'waiting')), ...(await itemsOf(again, 'refused'))]).toEqual([]);
  const ended = await again.host.engine.read((rows) => rows.instance(instance));
  expect(ended).toMatchObject({ state: 'completed', revision: 4 });
});

test('new delays apply from the next failure, and bad ones are refused', async () => {
  const clock = newClock();
  const office = await openOffice({ clock });
  const { queues } = office.window;
  office.host.engine.faults.on = ['database'];
  await office.act('clerk', 'start', start());
  await queues.setDelays({ minutes: [1, 0.5] });
  for (const minutes of [[0], [-1], Array(11).fill(1)])
    expect(await failureOf(queues.setDelays({ minutes }))).toBe('invalid-input');
  const began = clock.now();
  await clock.advanceTo(began + 60 * MINUTE, office.host.engine.idle);
  const [{ errors }] = await itemsOf(office, 'dead');
  expect(errors.map(({ at }) => (at - began) / MINUTE)).toEqual([0, 5, 5.5]);
});

test('a cause is listed within one error queue, however many of that cause are in another', async () => {
  const clock = newClock();
  const office = await openOffice({ clock });
  office.host.engine.faults.on = ['database'];
  await Promise.all([office.memo(), office.memo()]);
  await clock.advanceTo(clock.now() + 5 * MINUTE, office.host.engine.idle);
  await office.memo({ title: '后来的' });
  const [{ cause }] = await office.window.queues.causes({ queue: 'error' });
  expect(await itemsOf(office, 'error', { cause, attempts: 1, limit: 1 })).toMatchObject([
    { command: { title: '后来的' } },
  ]);
});

test("a dead command is edited and applied once, in its actor's name only, and the edit is on record", async () => {
  const office = await openOffice();
  const { window, host } = office;
  await window.queues.setDelays({ minutes: [] });
  const instance = await office.memo();
  host.engine.faults.on = ['database'];
  await office.act('finHead', 'send', { instance, disposal: 'aprove', opinion: '同意' });
  host.engine.faults.on = [];
  const [{ id, command }] = await itemsOf(office, 'dead');
  for (const change of [{ actor: 'chief' }, { item: undefined }, { nonsense: 1 }])
    expect(await failureOf(window.queues.edit({ id, command: { ...command, ...change } }))).toBe('invalid-input');

  const edit = () => window.queues.edit({ id, command: { ...command, disposal: 'approve' } });
  await edit();
  await host.engine.idle();
  expect(await failureOf(edit())).toBe('not-found');
  expect(await office.service.commands.get({ id: command.id })).toMatchObject({ state: 'completed', revision: 2 });
  const { entry } = await host.engine.read((rows) => rows.step(instance, 2));
  expect(entry).toMatchObject({ actor: 'finHead', opinion: '同意', credential: 'edited:root' });
  const audit = host.engine.db.selectFrom('T_Audit').select(['actor', 'subject']).where('action', '=', 'queue.edit');
  expect(await audit.execute()).toEqual([{ actor: 'root', subject: 'disposal' }]);
});

test("a dead letter above the admin's clearance shows no cause and cannot be edited", async () => {
  const office = await openOffice();
  const { window, host } = office;
  await window.queues.setDelays({ minutes: [] });
  await office.changePerson('root', { clearance: 0 });
  host.engine.faults.on = ['database'];
  await office.act('clerk', 'start', start({ secrecy: 1 }));
  expect(await window.queues.causes({ queue: 'dead' })).toEqual([{ cause: 'withheld', count: 1 }]);
  const [{ id, command, canEdit }] = await itemsOf(office, 'dead');
  expect([canEdit, await failureOf(window.queues.edit({ id, command }))]).toEqual([false, 'conflict']);
});

test("a queue entry above the admin's clearance shows nothing of the document", async () => {
  const { window, call, host, changePerson } = await openOffice();
  const start = {
    id: 'c',
    actor: 'clerk',
    action: 'start',
    flow: 'memo',
    title: '并购',
    secrecy: 2,
    fields: { price: '并购' },
  };
  await call('POST', '/commands', start, { prefer: 'respond-async' });
  await host.engine.idle();
  expect((await window.queues.list({ queue: 'refused' })).items).toMatchObject([{ command: { title: '并购' } }]);
  await changePerson('root', { clearance: 1 });
  const { items } = await window.queues.list({ queue: 'refused' });
  expect(items).toMatchObject([{ command: { action: 'start' }, refusal: { code: 'invalid-fields' } }]);
  expect(JSON.stringify(items)).not.toContain('并购');
});

test('10,000 dead letters of one cause are retried in one action, with progress, and each applies once', async () => {
  const office = await openOffice();
  const { window, host } = office;
  const { engine } = host;
  let announced = 0;
  engine.events.on('dead', () => announced++);
  await window.queues.setDelays({ minutes: [] });
  const instance = await office.memo();
  engine.faults.on = ['gateway'];
  await office.act('clerk', 'urge', { instance });
  await engine.idle();
  engine.faults.on = ['database'];
  const one = () => ({ id: randomUUID(), actor: 'clerk', action: 'start', ...start() });
  await Promise.all(Array.from({ length: 10_000 }, () => engine.submit(one(), { id: 'test', admin: false })));
  engine.faults.on = [];

  const [busy, down] = await window.queues.causes({ queue: 'dead' });
  expect([busy.count, down.count, announced]).toEqual([10_000, 1, 10_001]);
  expect([busy.causeZh, down.causeZh]).toEqual(['数据库繁忙（故障开关）', '网关不可用（故障开关）']);
  expect(await itemsOf(office, 'dead', { cause: down.cause })).toMatchObject([{ kind: 'textMessage' }]);
  const progress = await Array.fromAsync(
    await window.queues.handleAll({ action: 'retry', queue: 'dead', cause: busy.cause }),
  );
  expect(progress.map(({ count }) => count)).toEqual(Array.from({ length: 21 }, (_, step) => step * 500));
  expect(await itemsOf(office, 'dead')).toMatchObject([{ kind: 'textMessage' }]);
  expect((await engine.statistics()).applied).toBe(10_002);

  const discarded = await Array.fromAsync(await window.queues.handleAll({ action: 'discard', queue: 'dead' }));
  expect(discarded.at(-1)).toEqual({ total: 1, count: 1, kept: 0 });
  expect((await engine.queues.list()).items).toEqual([]);
}, 120_000);

test('the hour and the day outlast a restart, and drop what is older', async () => {
  const clock = newClock();
  const office = await openOffice({ clock });
  await Promise.all([office.memo(), office.memo(), office.memo({ urgency: 'critical' })]);
  const busy = async ({ window }, span) =>
    (await window.queues.history({ span })).periods.flatMap(({ decided }) => (decided.normal ? decided : []));
  const decided = [{ normal: 2, urgent: 0, critical: 1 }];
  await expect.poll(() => busy(office, 'hour'), { timeout: 60_000 }).toEqual(decided);
  await office.host.close();

  const again = await serve(office.dir, { clock });
  expect(await busy(again, 'hour')).toEqual(decided);
  await clock.advanceTo(clock.now() + 61 * MINUTE, again.host.engine.idle);
  expect([await busy(again, 'hour'), await busy(again, 'day')]).toEqual([[], decided]);
  await clock.advanceTo(clock.now() + 1_440 * MINUTE, again.host.engine.idle);
  expect((await busy(again, 'day')).length).toBe(0);
});
