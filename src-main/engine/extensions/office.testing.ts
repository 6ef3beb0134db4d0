import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { readPeople } from '../../interchange/people/index.ts';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { initWorkspace } from '../../store/workspace.ts';
import { ManualClock } from '../clock.ts';
import { Engine } from '../engine.ts';
import { Extensions } from './extensions.ts';
import { Modules } from './modules.ts';

const FLOW = `
format: liuzhuan.flow/1
key: claim
fields:
  - { key: total, type: money }
  - { key: account, type: text }
  - { key: remaining, type: money }
statuses:
  - { key: draft, kind: start }
  - { key: ask, kind: auto, call: { name: budget, send: [total], receive: [remaining] } }
  - { key: sign, mode: all, handlers: { role: head } }
  - { key: done, kind: end }
disposals:
  - { key: check, from: draft, to: ask }
  - { key: skip, from: draft, to: sign }
  - { key: checked, from: ask, to: sign }
  - { key: agree, from: sign, to: done }
`;
const PEOPLE = `id,name,roles,mobile,clearance
ann,安,,,2
bo,波,head,13800000001,2
cai,蔡,head,13800000002,2
du,杜,head,,2`;

/** A real engine on a new workspace and a new data folder, with a flow that calls `budget`. */
export async function newOffice() {
  const folder = temporaryFolder();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('LIUZHUAN_DATA', join(folder, 'data'));
  await initWorkspace(join(folder, 'workspace'));
  const office = await openOffice(join(folder, 'workspace'));
  await office.engine.catalog.changeDirectory(() => readPeople(Buffer.from(PEOPLE), 'people.csv'), {});
  await office.engine.catalog.publish([{ name: 'claim.flow.yaml', text: FLOW }], {});
  return { ...office, folder };
}

export async function openOffice(dir) {
  const clock = new ManualClock(Date.parse('2026-07-06T09:00:00+08:00'));
  const engine = await Engine.open(dir, { clock });
  onTestFinished(() => engine.close());
  const submit = (command) =>
    engine.submit({ id: crypto.randomUUID(), actor: 'ann', ...command }, { id: 'test', admin: false });
  return {
    engine,
    submit,
    extensions: new Extensions(engine),
    modules: new Modules(engine.dir, engine.fingerprint),
    async start(more = {}) {
      const fields = { total: 12.5, account: '6222' };
      return (await submit({ action: 'start', flow: 'claim', title: '报销', disposal: 'check', fields, ...more }))
        .instance;
    },
    async fieldsOf(id) {
      await engine.idle();
      return engine.read((family) => family.instance(id).fields);
    },
    async queue() {
      await engine.idle();
      const { items } = await engine.queues.list();
      return items.map(({ id, state, errors }) => ({ id, state, errors: errors.map(({ error }) => error) }));
    },
    wait: (minutes) => clock.advanceTo(clock.now() + minutes * 60_000, engine.idle),
  };
}

/** A server on loopback that records what it is sent. */
export async function listen(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { path: request.url, headers: request.headers, body: await json(request) };
    requests.push(seen);
    respond(response, seen);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, target: { url: `http://127.0.0.1:${server.address().port}/hook`, headers: {}, timeLimit: 30 } };
}
