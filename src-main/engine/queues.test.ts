import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { databaseFile } from '../store/workspace.ts';
import { Unavailable } from './answer.ts';
import { BY, DEADLINE_FLOW, MINUTE, openOffice, pass, START } from './office.testing.ts';

const QUEUED = { result: 'queued' };
const later = { respondAsync: true };
const setActive = (office, id, active) =>
  office.engine.catalog.changeDirectory(
    (data) => ({ ...data, people: data.people.map((one) => (one.id === id ? { ...one, active } : one)) }),
    BY,
  );

describe('a command that fails', () => {
  it('is tried after 5, 10 and 15 minutes, across a restart, then is dead until retried', async () => {
    const office = await openOffice();
    const [broken, ...sound] = await Promise.all(Array.from({ length: 9 }, () => office.begin()));
    const mend = office.breakWrites(broken);
    const began = office.clock.now();
    const answers = await Promise.all(
      sound.toSpliced(3, 0, broken).map((one) => office.submit(pass(one, { id: one }))),
    );
    expect(answers.map(({ result }) => result)).toEqual(Array(8).fill('applied').toSpliced(3, 0, 'queued'));
    const depths = async () => {
      const { errorQueues, dead } = await office.engine.statistics();
      return [...errorQueues, dead].map(({ depth }) => depth);
    };

    await office.advance(4.9);
    expect(await depths()).toEqual([1, 0, 0, 0]);
    await office.advance(0.1);
    expect(await depths()).toEqual([0, 1, 0, 0]);
    await office.restart();
    await office.advance(10);
    expect(await depths()).toEqual([0, 0, 1, 0]);
    expect(await office.engine.settle('test', broken)).toEqual(QUEUED);
    await office.advance(600);
    expect(await depths()).toEqual([0, 0, 0, 1]);
    expect(await office.engine.lookUp('test', broken)).toEqual({ result: 'dead' });
    const [letter] = await office.queue({ state: 'dead' });
    expect(letter.errors).toEqual(
      [0, 5, 15, 30].map((minutes) => ({
        at: began + minutes * MINUTE,
        error: 'disk I/O error',
        errorZh: '磁盘读写出错（disk I/O error）',
      })),
    );
    await office.expectSound();

    mend();
    const retries = await Promise.all([
      office.engine.queues.retry([letter.id], BY),
      office.engine.queues.retry([letter.id], BY),
    ]);
    expect(retries.map(({ done }) => done)).toEqual([1, 0]);
    await office.expectSound();
    expect(await office.submit(pass(broken, { id: broken }))).toMatchObject({ result: 'applied', revision: 2 });
    expect(await office.log(broken)).toHaveLength(2);
    expect(await office.queue()).toEqual([]);
  });

  it("holds its instance's line in order, for all but an admin", async () => {
    const office = await openOffice();
    const instance = await office.begin();
    const mend = office.breakWrites(instance);
    const second = { actor: 'lawHead', action: 'send', instance, disposal: 'pass2', to: ['netHead'] };
    expect(await Promise.all([office.submit(pass(instance)), office.submit(second)])).toEqual([QUEUED, QUEUED]);
    mend();
    expect(await office.submit({ actor: 'clerk', action: 'urge', instance })).toEqual(QUEUED);
    await office.apply({ actor: 'root', action: 'amend', instance, title: '改' });
    await office.restart();
    await office.advance(5);
    expect((await office.log(instance)).map(({ actor }) => actor)).toEqual([
      'clerk',
      'root',
      'finHead',
      'lawHead',
      'clerk',
    ]);
    await office.expectSound();
  });

  it('frees the line once dead, and a late retry does not approve a later revision', async () => {
    const office = await openOffice({ settings: { errorQueues: [] } });
    const instance = await office.begin();
    const mend = office.breakWrites(instance);
    expect(await office.submit(pass(instance))).toEqual(QUEUED);
    mend();
    await office.apply({ actor: 'clerk', action: 'withdraw', instance });
    await office.apply({
      actor: 'clerk',
      action: 'send',
      instance,
      disposal: 'submit',
      to: ['finHead'],
      fields: { amount: 9e6 },
    });
    const [{ id }] = await office.queue({ state: 'dead' });
    await office.engine.queues.retry([id], BY);
    await office.expectSound();
    expect(office.todo(instance)).toEqual(['finHead@first']);
    expect(await office.queue()).toMatchObject([{ id, state: 'refused', canRetry: false }]);
  });

  it('is abandoned when discarded, which frees its line', async () => {
    const office = await openOffice();
    const instance = await office.begin();
    const mend = office.breakWrites(instance);
    await office.submit(pass(instance, { id: 'doomed' }));
    await office.submit({ actor: 'clerk', action: 'withdraw', instance });
    mend();
    const [{ id }] = await office.queue({ state: 'retrying' });
    expect(await office.engine.queues.discard([id], BY)).toEqual({ done: 1, kept: 0 });
    await office.expectSound();
    expect(office.todo(instance)).toEqual(['clerk@draft']);
    expect(await office.submit(pass(instance, { id: 'doomed' }))).toEqual({ result: 'abandoned' });
    expect(office.sql("select credential from T_Audit where action = 'queue.discard'")).toEqual([BY]);
  });

  it.each(["'not json'", "json_remove(body, '$.root.path')"])(
    'on an instance whose body is %s is set aside alone',
    async (body) => {
      const office = await openOffice();
      const [broken, sound] = [await office.begin(), await office.begin()];
      await office.restart(() => office.sql(`update T_Instance set body = ${body} where id = '${broken}'`));
      const answers = await Promise.all([office.submit(pass(broken)), office.submit(pass(sound))]);
      expect(answers.map(({ result }) => result)).toEqual(['queued', 'applied']);
      expect(await office.queue()).toMatchObject([{ instance: broken, state: 'retrying', attempts: 1 }]);
    },
  );
});

describe('the database', () => {
  it('being locked is told to the caller, and costs a stored command no attempt', async () => {
    const office = await openOffice();
    const instance = await office.begin();
    await office.submit(pass(instance), later);
    const intruder = new Database(databaseFile(office.dir));
    intruder.exec('begin immediate');
    await expect(office.submit({ ...START, id: 'again' })).rejects.toThrow(Unavailable);
    intruder.close();
    expect(await office.queue()).toMatchObject([{ state: 'waiting', attempts: 0 }]);
    await office.apply({ ...START, id: 'again' });
    await office.advance(1);
    expect(office.todo(instance)).toEqual(['lawHead@second']);
    await office.expectSound();
  });

  it.each([true, false])(
    'reporting a failed commit that took effect (%s) applies nothing twice, and loses no effect',
    async (took) => {
      const office = await openOffice();
      const [stored, attachment] = [await office.begin(), await office.attach('a.txt')];
      const probe = new Database(':memory:');
      const statement = Object.getPrototypeOf(probe.prepare('select 1'));
      probe.close();
      await office.submit(pass(stored), later);
      const { run } = statement;
      const spy = vi.spyOn(statement, 'run').mockImplementation(function (...parameters) {
        if (this.source !== 'commit') return run.apply(this, parameters);
        spy.mockRestore();
        if (took) run.apply(this, parameters);
        throw new Error('the connection was lost');
      });
      onTestFinished(() => spy.mockRestore());
      const answers = await Promise.all([
        office.submit({ ...START, attachments: [attachment] }),
        office.submit(START, later),
      ]);
      expect(statement.run).toBe(run);
      expect(answers.map(({ result }) => result)).toEqual(['applied', 'queued']);
      await office.expectSound();
      expect(office.sql('select revision from T_Instance order by id')).toEqual([
        { revision: 2 },
        { revision: 1 },
        { revision: 1 },
      ]);
      expect(office.sql("select path from T_File where zone = 'working'")).toEqual([{ path: 'a.txt' }]);
      expect(await office.queue()).toEqual([]);
    },
  );
});

describe('a command that is answered before it is applied', () => {
  it('survives a restart, and then gives its final answer', async () => {
    const office = await openOffice();
    const command = pass(await office.begin(), { id: 'later' });
    expect(await office.submit(command, later)).toEqual(QUEUED);
    await office.restart(() => expect(office.sql('select state from T_Queue')).toEqual([{ state: 'waiting' }]));
    await office.expectSound();
    expect(await office.submit(command, later)).toMatchObject({ result: 'applied', todo: [{ person: 'lawHead' }] });
  });

  it('is listed if refused, and its actor is told, of the document only if they have a part in it', async () => {
    const office = await openOffice();
    const instance = await office.begin();
    await office.submit(pass(instance, { disposal: 'pass5' }), later);
    await office.submit(pass(instance, { actor: 'intern' }), later);
    await office.expectSound();
    expect(await office.queue({ state: 'refused' })).toMatchObject([
      { command: { actor: 'finHead', disposal: 'pass5' }, title: '通知' },
      { command: { actor: 'intern' }, refusal: { code: 'not-holder' } },
    ]);
    const notices = office.sql("select id, person, instance from T_Mail where kind = 'refused' order by person");
    expect(notices).toMatchObject([
      { person: 'finHead', instance },
      { person: 'intern', instance: '' },
    ]);
    expect(await office.engine.dismissNotice('finHead', notices[1].id)).toBe(false);
    expect(await office.engine.dismissNotice('intern', notices[1].id)).toBe(true);
  });

  it('goes by urgency, and the normal lane still moves', async () => {
    const office = await openOffice();
    const urgencies = ['normal', 'critical'].flatMap((urgency) => Array(1000).fill(urgency));
    const instances = await Promise.all(urgencies.map((urgency) => office.begin({ urgency })));
    await office.restart();
    const order = [];
    await Promise.all(instances.map((one, index) => office.submit(pass(one)).then(() => order.push(urgencies[index]))));
    expect(order.lastIndexOf('critical')).toBeLessThan(1100);
    expect(order.indexOf('normal')).toBeLessThan(256);
  });
});

describe('deadlines', () => {
  const timed = { flow: 'timed', to: undefined };

  it('fire once at their time, and die with their visit', async () => {
    const office = await openOffice({ flows: [DEADLINE_FLOW] });
    const [lapsing, approved] = [await office.begin(timed), await office.begin(timed)];
    const due = office.clock.now() + 60 * MINUTE;
    await office.apply({ actor: 'chief', action: 'send', instance: approved, disposal: 'approve' });
    await office.restart();
    await office.advance(600);
    expect((await office.log(lapsing)).slice(1)).toMatchObject([{ action: 'deadline', at: due }]);
    expect(await office.log(approved)).toHaveLength(2);
    await office.expectSound();
  });

  it('come after the stored commands when the engine was down', async () => {
    const office = await openOffice({ flows: [DEADLINE_FLOW] });
    const instances = await Promise.all(Array.from({ length: 600 }, () => office.begin(timed)));
    const stored = instances
      .slice(1)
      .map((instance) => office.submit({ actor: 'chief', action: 'send', instance, disposal: 'approve' }, later));
    await office.restart(() => office.advance(120));
    await Promise.all(stored);
    await office.expectSound();
    const [held, ...others] = await office.queue();
    expect([held.instance, held.refusal.code, others]).toEqual([instances[0], 'held-after-downtime', []]);
    await office.engine.queues.retry([held.id], BY);
    await office.expectSound();
    const steps = office.sql("select entry ->> 'action' as action from T_Step where step = 2 order by rowid");
    expect(steps.map(({ action }) => action)).toEqual([...Array(599).fill('send'), 'deadline']);
  });

  it('that are refused are listed, and can be retried once the cause is mended', async () => {
    const office = await openOffice({ flows: [DEADLINE_FLOW] });
    const instance = await office.begin(timed);
    await setActive(office, 'secretary', false);
    await office.advance(600);
    const [entry, ...others] = await office.queue();
    expect([entry, others]).toMatchObject([{ state: 'refused', command: { action: 'deadline' }, canRetry: true }, []]);
    expect(await office.engine.queues.discard([entry.id], BY)).toEqual({ done: 0, kept: 1 });
    await setActive(office, 'secretary', true);
    await office.engine.queues.retry([entry.id], BY);
    await office.expectSound();
    expect(office.todo(instance)).toEqual(['secretary@rescue']);
  });
});

it('keeps a refused continuation until it is retried', async () => {
  const office = await openOffice();
  const instance = await office.begin({ flow: 'consult', disposal: 'askTogether' });
  const [{ instance: child }] = office.sql('select instance from T_WorkItem');
  await setActive(office, 'clerk', false);
  await office.apply({ actor: 'finHead', action: 'send', instance: child, disposal: 'finish' });
  await office.expectSound();
  const [{ id, command }] = await office.queue({ state: 'refused' });
  expect(command).toMatchObject({ action: 'continue', instance });
  expect(await office.engine.queues.discard([id], BY)).toEqual({ done: 0, kept: 1 });
  await setActive(office, 'clerk', true);
  await office.engine.queues.retry([id], BY);
  await office.expectSound();
  expect(office.todo(instance)).toEqual(['clerk@summarise']);
});
