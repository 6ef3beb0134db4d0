import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { systemClock } from '../engine/clock.ts';
import { BY, openOffice, START } from '../engine/office.testing.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { usePostgres } from '../store/testing/places.testing.ts';
import { serve } from './cli.testing.ts';

const postgres = usePostgres();
const ROUNDS = Number(process.env.LIUZHUAN_ENGINE_ROUNDS ?? 1);
const CLIENTS = 12;
const HEADS = ['finHead', 'lawHead', 'netHead', 'hrHead', 'finHead'];
const soon = (look) => expect.poll(look, { timeout: 100_000, interval: 25 });

it('loses nothing and applies nothing twice while three engines are killed in turn, and PostgreSQL stops', {
  timeout: ROUNDS * 240_000,
}, async () => {
  const office = await openOffice({ settings: { database: await postgres.place() }, time: systemClock });
  const { secret } = await office.engine.tokens.create({ role: 'admin', name: 'load' }, BY);
  const service = (await office.engine.tokens.create({ role: 'service', name: 'tax' }, BY)).secret;
  const file = await office.attach('正文.txt');
  await office.engine.close();

  const logs = [];
  async function startEngine() {
    const engine = await serve(office.dir, { LIUZHUAN_DATABASE_PASSWORD: postgres.password });
    logs.push(engine.output);
    return engine;
  }
  const engines = await Promise.all([startEngine(), startEngine(), startEngine()]);
  const call = async (path, token, body = undefined, headers = {}) => {
    const { url } = engines[Math.floor(Math.random() * engines.length)];
    const response = await fetch(`${url}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  };
  const listed = async () => (await call('/engines', secret)).engines.map(({ pid }) => pid).sort();
  const pids = () => engines.map(({ child }) => child.pid).sort();
  expect(await listed()).toEqual(pids());

  const sent = [];
  const answers = { applied: 0, queued: 0, spooled: 0 };
  let [loading, finished] = [true, false];
  onTestFinished(() => {
    finished = true;
  });
  /** As a business system would: any engine, and the same id again until one answers. What was answered is never resent. */
  async function submit(body, later) {
    const command = { id: `c${sent.length}`, ...body };
    sent.push(command.id);
    while (!finished) {
      const answer = await call('/commands', service, command, later ? { prefer: 'respond-async' } : {}).catch(
        () => {},
      );
      if (answer) {
        expect(answer).toMatchObject({ status: answer.result === 'applied' ? 200 : 202 });
        answers[answer.result]++;
        return { ...answer, id: command.id };
      }
    }
  }
  async function client(number) {
    while (loading) {
      let started = await submit({ ...START, attachments: number % 4 === 0 ? [file] : undefined });
      for (const { id } = started; !started.instance && !finished; await sleep(50)) {
        started = await call(`/commands/${id}`, service).catch(() => ({}));
      }
      for (const [index, actor] of HEADS.entries()) {
        const [disposal, to] = [`pass${index + 1}`, index < 4 ? [HEADS[index + 1]] : undefined];
        const send = { actor, action: 'send', instance: started.instance, disposal, to };
        // One person's two steps may not both be waiting: each is tied to the item that they hold when it is stored.
        while (
          index === 4 &&
          !finished &&
          (await call(`/commands/${started.first}`, service).catch(() => ({}))).result !== 'applied'
        ) {
          await sleep(50);
        }
        const { id } = await submit(send, number % 3 === 0);
        started.first ??= id;
      }
    }
  }
  const load = Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number)));
  const more = (result, count) => {
    const enough = answers[result] + count;
    return Promise.race([load, soon(() => answers[result]).toBeGreaterThan(enough)]);
  };
  const kill = (index) => {
    engines[index].child.kill('SIGKILL');
    return engines[index].ended;
  };

  for (let round = 0; round < ROUNDS; round++) {
    for (const index of engines.keys()) {
      await more('applied', 100);
      if (index === 1) {
        await postgres.stop();
        // Whichever engine these reach answers for them, and the one that is then killed has had some.
        for (let count = 0; count < 30; count++) {
          expect(await submit({ ...START, disposal: undefined, to: undefined })).toMatchObject({ result: 'spooled' });
        }
        await sleep(1_500);
        await kill(index);
        await postgres.start();
      } else await kill(index);
      // The last stays dead, so that only the others can do its work.
      if (index < 2 || round < ROUNDS - 1) engines[index] = await startEngine();
    }
  }
  engines.pop();
  loading = false;
  await load;

  await soon(listed).toEqual(pids());
  await soon(() => office.sql("select id from T_Instance where state = 'running'")).toEqual([]);
  await soon(() => office.sql('select state, errors from T_Queue')).toEqual([]);
  const logged = office
    .sql('select command from V_EndedStep union all select command from V_RunningStep')
    .map(({ command }) => command);
  expect(logged.sort()).toEqual(sent.sort());
  expect((await verifyWorkspace(office.dir)).problems).toEqual([]);
  expect(Math.min(...Object.values(answers))).toBeGreaterThan(0);
  expect(JSON.stringify(logs)).not.toContain(postgres.password.slice(5));
});
