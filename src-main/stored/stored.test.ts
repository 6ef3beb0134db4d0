import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { serve } from '../api/office.testing.ts';
import { hasEnded } from '../core/instance.ts';
import { ManualClock } from '../engine/clock.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { sqlite } from '../store/dialects/sqlite.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { initWorkspace, inspectWorkspace } from '../store/workspace.ts';
import { unpack, VERSIONS } from './archive.testing.ts';
import { read } from './readings.testing.ts';

const NAMES = readdirSync(VERSIONS).filter((name) => name.endsWith('.zip'));

/** Each table's columns, and the names of the indexes, triggers and views. */
const schemaOf = (dir) =>
  inspectWorkspace(dir, async (db, version, dialect) => {
    expect(dialect).toBe(sqlite);
    const parts = await db.selectFrom('sqlite_schema').select(['type', 'name']).orderBy('name').execute();
    const tables = await db.introspection.getTables();
    return { version, parts, columns: tables.map(({ columns }) => new Set(columns)) };
  });

/** Mends what each queue waits for. */
async function releaseQueues(admin) {
  const rating = createServer((request, response) =>
    request.resume().on('end', () => response.end('{"fields":{"score":5}}')),
  );
  await once(rating.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void rating.close());
  await admin.extensions.saveEndpoint({ name: 'rating', url: `http://127.0.0.1:${rating.address().port}` });
  await admin.queues.pause({ lane: 'critical', paused: false });
  for (const queue of ['error', 'dead']) {
    await admin.queues.retry({ ids: (await admin.queues.list({ queue })).items.map(({ id }) => id) });
  }
  for (const { id } of (await admin.captures.list()).items) await admin.captures.answer({ id });
}

/** Everyone sends on whatever they hold, until nothing is open. */
async function finishAll(admin, service, idle) {
  for (let round = 0, serial = 0; ; round++) {
    await idle();
    const open = (await admin.instances.list()).items.filter((one) => !hasEnded(one));
    if (open.length === 0) return;
    expect(round, `${open.map(({ title }) => title)} never end`).toBeLessThan(10);
    for (const { instance, state } of open) {
      const command = (actor, rest) => ({ id: `later${serial++}`, instance, actor, ...rest });
      if (state === 'suspended') await admin.commands.submit(command('root', { action: 'resume', opinion: '继续' }));
      for (const { person } of (await admin.instances.get({ id: instance })).todo) {
        const { actions } = await service.instances.offers({ id: instance, actor: person });
        await service.commands.submit(command(person, actions.find((one) => one.command.action === 'send').command));
      }
    }
  }
}

test('this version has a stored workspace', () => expect(NAMES).toContain(`${manifest.version}.zip`));

test.each(NAMES)('the workspace in %s opens whole, and its documents run to their end', async (name) => {
  const { dir, record } = unpack(join(VERSIONS, name), temporaryFolder());
  const { tokens, readings } = record;
  const { host, url, rest } = await serve(dir, { clock: new ManualClock(record.now) });
  await host.engine.idle();

  const fresh = temporaryFolder();
  await initWorkspace(fresh);
  expect(await schemaOf(dir), 'the tables have changed without a migration').toEqual(await schemaOf(fresh));
  // A later version may say more than was recorded, but nothing else.
  for (const [path, body] of Object.entries(readings)) {
    expect({ body: await read(url, tokens.admin, path) }, path).toMatchObject({ body });
  }
  expect((await verifyWorkspace(dir)).problems).toEqual([]);

  expect((await rest(tokens.revoked)('GET', '/session')).status).toBe(401);
  expect((await fetch(`${url}/sign-in`, { method: 'POST', body: JSON.stringify(record.signIn) })).status).toBe(204);
  const [admin, service] = [host.client(tokens.admin), host.client(tokens.service)];
  for (const { command, answer } of record.commands.filter(({ answer }) => answer.result === 'applied')) {
    expect(await service.commands.submit(command)).toMatchObject(answer);
  }

  await releaseQueues(admin);
  await finishAll(admin, service, host.engine.idle);
  const issued = (await admin.instances.list({ flow: 'notice', state: 'completed' })).items;
  expect(issued).toHaveLength(readings['/instances'].items.filter(({ flow }) => flow === 'notice').length - 1);
  const numbers = (await admin.numbers.register()).items.map(({ number }) => number);
  expect(numbers.reverse()).toEqual(issued.map((_, index) => 41 + index));
  for (const queue of ['waiting', 'error', 'dead']) expect((await admin.queues.list({ queue })).items).toEqual([]);
  expect((await verifyWorkspace(dir)).problems).toEqual([]);
});
