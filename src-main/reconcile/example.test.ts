import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { EXAMPLE, openTaxOffice } from './tax-office.testing.ts';

const FILINGS = 5_000;
const AT_ONCE = 100;
const FAULTS = ['request', 'answer', 'late'];

test('10,000 tasks of the example survive a bad network and its own death', { timeout: 600_000 }, async () => {
  const { dir, host, window, proxy, secret, data, database, source } = await openTaxOffice();
  const { db } = host.engine;
  let requests = 0;
  proxy.fault = () => FAULTS[requests++ % 53];

  let service;
  async function launch(crashAt) {
    const env = {
      ...process.env,
      LIUZHUAN_URL: proxy.url,
      LIUZHUAN_TOKEN: secret,
      DATA: data,
      PORT: 0,
      CRASH_AT: crashAt,
    };
    const args = ['--conditions=liuzhuan-source', join(EXAMPLE, 'service.js')];
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
    const ended = once(child, 'close');
    onTestFinished(() => child.kill('SIGKILL') && ended);
    const [greeting] = await Promise.race([once(child.stdout, 'data'), ended]);
    service = { child, ended, url: /http:\S+/.exec(greeting)[0] };
  }

  /** After some deaths an admin reconciles before the restart, and after the others the example is on its own. */
  const atDeath = [];
  async function post(path, tasks) {
    for (;;) {
      const response = await fetch(service.url + path, { method: 'POST', body: JSON.stringify(tasks) }).catch(() => {});
      if (response) return expect(await response.json()).toHaveLength(tasks.length);
      await service.ended;
      expect(service.child.killed).toBe(false);
      atDeath.push((await window.reconcile.preview(await source())).counts);
      if (atDeath.length % 2) await window.reconcile.apply(await source());
      await launch(atDeath.length < 4 ? 110 : '');
    }
  }

  /** One batch in five is opened again, which mends it automatically. The rest are left to the admin. */
  const lateAnswers = new Set();
  async function run(path, tasks) {
    for (let start = 0; start < tasks.length; start += AT_ONCE) {
      const batch = tasks.slice(start, start + AT_ONCE);
      await post(path, batch);
      if (start % (5 * AT_ONCE) === 0) await post(path, batch);
      for (const [status] of await proxy.deliverLate()) lateAnswers.add(status);
    }
    const applied = await window.reconcile.apply(await source());
    const resubmitted = await window.reconcile.resubmit(await source());
    expect(Math.min(applied.changed, resubmitted.changed)).toBeGreaterThan(10);
    await proxy.deliverLate();
  }

  await launch(110);
  await run(
    '/filings',
    Array.from({ length: FILINGS }, (_, n) => ({ number: `申${n}`, taxpayer: `第${n}公司`, amount: `${n}.50` })),
  );
  const todo = [];
  for (let cursor; cursor !== null; ) {
    const { items, next } = await host.client(secret).lists.todo({ person: 'assessor', limit: 200, cursor });
    todo.push(...items.map(({ instance, item }) => ({ instance, item })));
    cursor = next;
  }
  await run('/assessments', todo);

  // A filing has no row until the table is written, and an assessment has had one since its work was committed.
  expect(atDeath).toHaveLength(4);
  expect(Math.min(atDeath[0].add, atDeath[1].add, atDeath[2].settle, atDeath[3].settle)).toBeGreaterThan(0);
  expect(lateAnswers).toEqual(new Set([200, 422]));

  const business = new Database(database, { readonly: true });
  onTestFinished(() => business.close());
  const column = (sql) => business.prepare(sql).pluck().all().sort();
  const instances = await db.selectFrom('T_Instance').select(['id', 'state', 'businessKey']).execute();
  const applied = await db
    .selectFrom('T_Command')
    .select('id')
    .where((eb) => eb.and({ caller: 'system:tax', result: 'applied' }))
    .execute();
  expect(instances.map(({ state }) => state)).toEqual(Array(FILINGS).fill('completed'));
  expect(column('select number from filing')).toEqual(instances.map(({ businessKey }) => businessKey).sort());
  expect(column('select instance from demand')).toEqual(instances.map(({ id }) => id).sort());
  expect(column('select commandId from BIZ_WF')).toEqual(applied.map(({ id }) => id).sort());
  expect(column('select distinct state from BIZ_WF')).toEqual([0, 3]);

  const everything = async () => [
    business.prepare('select * from BIZ_WF').all(),
    await db.selectFrom('T_Command').selectAll().execute(),
  ];
  const before = JSON.stringify(await everything());
  for (const again of [window.reconcile.apply, window.reconcile.resubmit]) {
    expect(await again(await source())).toMatchObject({
      changed: 0,
      total: 2 * FILINGS,
      counts: { agreed: 2 * FILINGS },
    });
  }
  expect(JSON.stringify(await everything()) === before).toBe(true);
  await host.engine.idle();
  expect((await verifyWorkspace(dir)).problems).toEqual([]);
});
