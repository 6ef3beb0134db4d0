import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ManualClock } from '../../engine/clock.ts';
import { databaseFile } from '../../store/workspace.ts';
import { contentPath } from '../../zones/layout.ts';
import { createWorkspace } from '../create.ts';
import { openHost } from '../host.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const scenarios = (...path) => readFile(join(import.meta.dirname, '../../../scenarios', ...path));

export const errand = (review = 'review') => `format: liuzhuan.flow/1
key: errand
name: 请示
fields:
  - { key: body, label: 事由, type: text }
  - { key: price, label: 金额, type: money }
statuses:
  - { key: draft, name: 拟稿, kind: start }
  - { key: ${review}, name: 审核, handlers: { role: head } }
  - { key: timed, name: 限时审核, handlers: { role: head }, deadline: { after: { hours: 2 } } }
  - key: lapsing
    name: 默认同意
    handlers: { role: head }
    deadline: { after: { hours: 2 }, reminders: [{ before: { hours: 1 } }], then: { disposal: lapse } }
  - { key: check, name: 初核, handlers: { role: head } }
  - { key: file, name: 归档, handlers: { role: secretary } }
  - { key: done, name: 办结, kind: end }
disposals:
  - { key: submit, from: draft, to: ${review} }
  - { key: hurry, from: draft, to: timed }
  - { key: assume, from: draft, to: lapsing }
  - { key: submitForFiling, from: draft, to: check }
  - { key: approve, from: ${review}, to: done }
  - { key: approveInTime, from: timed, to: done }
  - { key: lapse, from: lapsing, to: done }
  - { key: checked, from: check, to: file }
  - { key: filed, from: file, to: done }
`;

/** The scenarios' people with a few flows, on a clock that starts at `start` and moves only when told to. */
export async function openDesk(dir, start) {
  await createWorkspace(dir, { sample: false, name: '某省分公司' });
  const clock = new ManualClock(start);
  const desk = {
    dir,
    clock,
    host: await openHost(dir, { clock }),
    get window() {
      return desk.host.client();
    },
    act: (actor, action, rest) =>
      desk.host.engine.submit({ id: randomUUID(), actor, action, ...rest }, { id: 'test', admin: actor === 'root' }),
    async start(title, rest = {}) {
      const answer = await desk.act('clerk', 'start', {
        flow: 'errand',
        title,
        disposal: 'submit',
        to: ['finHead'],
        ...rest,
      });
      if (answer.refusal) throw new Error(answer.refusal.message.en);
      return answer.instance;
    },
    publish: (text) => desk.host.engine.catalog.publish([{ name: 'errand', text }], { actor: 'root' }),
    advance: (milliseconds) => clock.advanceTo(clock.now() + milliseconds, desk.host.engine.idle),
    person: (id, change) => ({ ...desk.host.engine.catalog.directory.person(id), ...change }),
    deactivate: (id) => desk.window.directory.savePerson({ person: desk.person(id, { active: false }) }),
    async stayDown(milliseconds) {
      await desk.host.close();
      await desk.advance(milliseconds);
      desk.host = await openHost(dir, { clock });
      await desk.host.engine.idle();
    },
    sql(text) {
      const database = new Database(databaseFile(dir));
      try {
        database.exec(text);
      } finally {
        database.close();
      }
    },
  };
  await desk.window.directory.import({ file: new File([await scenarios('people.csv')], 'people.csv') });
  await desk.window.session.choosePerson({ person: 'root' });
  const flows = ['consult', 'opinion', 'purchase'].map(async (name) => ({
    name,
    text: `${await scenarios('flows', `${name}.flow.yaml`)}`,
  }));
  await desk.host.engine.catalog.publish(await Promise.all(flows), { actor: 'root' });
  await desk.publish(errand());
  return desk;
}

export const STUCK_FOR = 10 * DAY + 3 * HOUR;

/** One instance of each kind, titled as in the result, and one that is well. It takes `STUCK_FOR` on the clock. */
export async function makeStuck(desk) {
  const { engine } = desk.host;
  await engine.catalog.changeSettings((settings) => ({ ...settings, errorQueues: [10_080] }), { actor: 'root' });
  const ids = {};
  const start = async (title, rest = {}) => {
    ids[title] = await desk.start(title, rest);
    return ids[title];
  };
  await start('Idle');
  await start('Overdue', { disposal: 'hurry' });
  await desk.act('root', 'suspend', { instance: await start('Suspended') });
  await desk.advance(10 * DAY);

  await start('Well');
  await start('Leaver', { to: ['hrHead'] });
  await start('Nobody', { disposal: 'submitForFiling' });
  await start('Join', { flow: 'purchase', to: undefined, fields: { amount: 20_000, category: 'office' } });
  await start('Parent', { flow: 'consult', disposal: 'askTogether', to: ['finHead', 'netHead'] });
  const { content } = await engine.contents.put([Buffer.from('quote')]);
  await start('Missing', { attachments: [{ name: '报价单.txt', content }] });
  await engine.idle();
  await rm(contentPath(engine.site, content), { force: true });

  const failing = [await start('Retrying'), await start('Dead')];
  desk.sql(`create trigger fault before insert on T_Step begin select raise(abort, 'disk I/O error'); end`);
  for (const instance of failing) await desk.act('finHead', 'send', { instance, disposal: 'approve' });
  const [dying] = (await engine.queues.list({ instance: ids.Dead })).items;
  await engine.queues.retry([dying.id], { actor: 'root' });
  await engine.idle();
  desk.sql('drop trigger fault');

  await start('Held', { disposal: 'assume' });
  for (const person of ['hrHead', 'secretary', 'lawyer', 'netHead']) await desk.deactivate(person);
  await desk.stayDown(3 * HOUR);
  return ids;
}
