import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { commandSchema } from '../../core/command.ts';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { usePostgres } from '../../store/testing/places.testing.ts';
import { initWorkspace } from '../../store/workspace.ts';
import { Engine } from '../engine.ts';
import { BY, CALLING_FLOW, DEADLINE_FLOW, openOffice, pass, START } from '../office.testing.ts';

const postgres = usePostgres();
const soon = (look) => expect.poll(look, { timeout: 30_000, interval: 25 });
const TEST = { id: 'test', admin: false };
let commands = 0;

/** The office's engine, and another on the same workspace and clock. */
async function openPair(options = {}) {
  const office = await openOffice({ ...options, settings: { database: await postgres.place(), ...options.settings } });
  const engine = await Engine.open(office.dir, { clock: office.clock });
  onTestFinished(() => engine.close());
  const submit = (command) => engine.submit(commandSchema.parse({ id: `other${++commands}`, ...command }), TEST);
  return { office, other: { engine, submit } };
}

const second = (instance, more = {}) =>
  pass(instance, { actor: 'lawHead', disposal: 'pass2', to: ['netHead'], ...more });

describe('engines on one database', () => {
  it('never decide on what another has changed since', async () => {
    const { office, other } = await openPair();
    const instance = await office.begin();
    expect(await other.submit(pass(instance))).toMatchObject({ result: 'applied' });
    expect(await office.submit(pass(instance))).toMatchObject({ result: 'refused' });
    await office.apply(second(instance));

    await office.engine.catalog.publish([DEADLINE_FLOW], BY);
    const token = await office.engine.tokens.create({ role: 'service', name: 'tax' }, BY);
    await office.engine.catalog.changeSettings((settings) => ({ ...settings, admins: ['chief'] }), BY);
    expect(await other.submit({ ...START, flow: 'timed', to: undefined })).toMatchObject({ result: 'applied' });
    expect(other.engine.tokens.find(token.secret)).toMatchObject({ name: 'tax' });
    expect(other.engine.catalog.settings.admins).toEqual(['chief']);
    await office.expectSound();
  });

  it('follow a pause, a resumption and a choice of notices made on another', async () => {
    const { office, other } = await openPair();
    const pause = (pausedLanes) => office.engine.queues.configure(() => ({ pausedLanes }), BY);
    await office.engine.channels.setTexts({ events: ['end'] }, BY);
    await pause(['normal']);
    await soon(() => other.engine.catalog.settings.pausedLanes).toEqual(['normal']);
    await other.engine.audit({ by: BY, action: 'look' });
    expect(other.engine.channels.active).toBe(true);
    expect(await other.submit(START)).toEqual({ result: 'queued' });
    await pause([]);
    await soon(async () => (await other.engine.statistics()).applied).toBe(1);
  });

  it('apply once a command that reaches both, and let one of two rivals win', async () => {
    const { office, other } = await openPair();
    const both = (one, another = one) => Promise.all([office.submit(one), other.submit(another)]);
    const [first, repeated] = await both({ ...START, id: 'same' });
    expect(repeated).toEqual(first);
    const rivals = await both(pass(first.instance));
    expect(rivals.map(({ result }) => result).sort()).toEqual(['applied', 'refused']);
    await office.expectSound();
  });

  it("tell each other's windows of a change", async () => {
    const { office, other } = await openPair();
    const heard = [];
    other.engine.events.on('change', (event) => heard.push(event));
    const instance = await office.begin();
    await soon(() => heard).toContainEqual(
      expect.objectContaining({ instances: [instance], people: expect.arrayContaining(['finHead']) }),
    );
  });

  it('fire a deadline once', async () => {
    const { office, other } = await openPair({ flows: [DEADLINE_FLOW] });
    const timed = { ...START, flow: 'timed', to: undefined };
    const instances = [await office.begin(timed), (await other.submit(timed)).instance];
    await office.clock.advanceTo(office.clock.now() + 3_600_000, async () => {});
    for (const instance of instances) {
      await soon(() => office.todo(instance)).toEqual(['secretary@rescue']);
      expect((await office.log(instance)).map(({ action }) => action)).toEqual(['start', 'deadline']);
    }
    await other.engine.idle();
    await office.expectSound();
    expect(await office.queue()).toEqual([]);
  });

  it("keep a command behind another engine's failed one", async () => {
    const { office, other } = await openPair();
    const instance = await office.begin();
    const mend = office.breakWrites(instance);
    expect(await office.submit(pass(instance))).toEqual({ result: 'queued' });
    mend();
    expect(await other.submit(second(instance))).toEqual({ result: 'queued' });
    await other.engine.idle();
    expect(await office.queue()).toMatchObject([{ state: 'retrying' }, { state: 'waiting' }]);
    await office.clock.advanceTo(office.clock.now() + 6 * 60_000, () => other.engine.idle().then(office.engine.idle));
    expect(office.todo(instance)).toEqual(['netHead@third']);
  });

  it("place a document's files in order, though an admin retries them on another engine", async () => {
    const { office, other } = await openPair({ settings: { errorQueues: [] } });
    const zone = join(office.dir, 'Temp');
    rmSync(zone, { recursive: true });
    writeFileSync(zone, 'in the way');
    const instance = await office.begin({ attachments: [await office.attach('一.txt')] });
    await office.engine.idle();
    rmSync(zone);
    mkdirSync(zone);
    await other.submit(pass(instance, { attachments: [await office.attach('二.txt')] }));
    await other.engine.idle();
    await office.apply(second(instance, { attachments: [await office.attach('三.txt')] }));
    await office.engine.idle();
    const [dead, ...behind] = await office.queue();
    expect([dead.state, ...behind.map(({ state }) => state)]).toEqual(['dead', 'waiting', 'waiting']);

    await other.engine.queues.retry([dead.id], BY);
    await soon(() => office.advance(1).then(() => office.queue())).toEqual([]);
    await office.expectSound();
  });

  it('take the calls of one that closes, with the same key', async () => {
    const { office, other } = await openPair({ flows: [CALLING_FLOW] });
    const hanging = vi.fn((_, { signal }) => once(signal, 'abort').then(() => Promise.reject(signal.reason)));
    const answering = vi.fn().mockResolvedValue({ score: 7 });
    other.engine.handle({ call: hanging });
    office.engine.handle({ call: answering });
    const { instance } = await other.submit({ ...START, flow: 'lookup', to: undefined });
    await soon(() => hanging).toHaveBeenCalled();
    expect(answering).not.toHaveBeenCalled();
    await other.engine.close();
    await soon(() => office.todo(instance)).toEqual(['chief@check']);
    expect(answering.mock.calls.map(([, { key }]) => key)).toEqual([hanging.mock.calls[0][1].key]);
  });
});

describe('while the database is away', () => {
  async function during(work) {
    await postgres.stop();
    await work().finally(postgres.start);
  }

  it('commands are spooled, outlive their engine, and apply in order to the items that they meant', async () => {
    const office = await openOffice({ settings: { database: await postgres.place() } });
    const [ahead, moved] = [await office.begin(), await office.begin()];
    await during(async () => {
      const sent = [pass(ahead, { id: 'a' }), second(ahead), pass(moved, { id: 'late' }), pass(ahead, { id: 'a' })];
      for (const command of sent) expect(await office.submit(command)).toEqual({ result: 'spooled' });
      expect(await office.submit(pass(moved, { id: 'a' }))).toEqual({ result: 'conflict' });
      await expect(office.engine.settle('test', 'a')).rejects.toMatchObject({ name: 'DatabaseAway' });
      await office.engine.close();
      await expect(Engine.open(office.dir)).rejects.toMatchObject({ code: 'unreachable' });
    });

    // An engine on another machine, which has no such spool, brings the document back to the same person.
    await office.advance(1);
    vi.stubEnv('LIUZHUAN_DATA', temporaryFolder());
    await office.restart();
    await office.apply(pass(moved));
    await office.apply({ actor: 'lawHead', action: 'return', instance: moved, status: 'first', opinion: '请修改' });
    vi.unstubAllEnvs();
    await office.restart();

    await soon(() => office.engine.lookUp('test', 'late')).toMatchObject({ result: 'refused' });
    await office.expectSound();
    expect([office.todo(ahead), office.todo(moved)]).toEqual([['netHead@third'], ['finHead@first']]);
    expect(office.sql("select person from T_Mail where kind = 'refused'")).toEqual([{ person: 'finHead' }]);
  });

  it.each([true, false])('a commit that is never answered, and took effect (%s), applies once', async (took) => {
    const office = await openOffice({ settings: { database: await postgres.place() } });
    const attachments = [await office.attach('a.txt')];
    const { query } = pg.Client.prototype;
    let wrote;
    const spy = vi.spyOn(pg.Client.prototype, 'query').mockImplementation(async function (statement) {
      const { text = statement } = statement;
      if (text.startsWith('insert into "T_Step"')) wrote = this;
      if (this !== wrote || text !== 'commit') return query.call(this, statement);
      spy.mockRestore();
      if (took) await query.call(this, text);
      throw new Error('Connection terminated unexpectedly');
    });
    onTestFinished(() => spy.mockRestore());
    expect(await office.submit({ ...START, id: 'once', attachments })).toEqual({ result: 'spooled' });
    await soon(() => office.sql("select path from T_File where zone = 'working'")).toEqual([{ path: 'a.txt' }]);
    expect(await office.engine.lookUp('test', 'once')).toMatchObject({ result: 'applied' });
    await office.expectSound();
    expect([office.sql('select revision from T_Instance'), await office.queue()]).toEqual([[{ revision: 1 }], []]);
  });

  it('no attempt is counted, and a full spool says so', async () => {
    const settings = { database: await postgres.place(), maxSpoolBytes: 65_536, errorQueues: [] };
    const office = await openOffice({ settings, flows: [CALLING_FLOW] });
    const instance = await office.begin({ flow: 'lookup', to: undefined });
    let spooled = 0;
    await during(async () => {
      office.engine.handle({ call: async () => ({ score: 7 }) });
      await office.advance(0.05);
      const filling = async () => {
        for (; spooled < 100; spooled++) await office.submit({ ...START, opinion: '长'.repeat(1_000) });
      };
      await expect(filling()).rejects.toThrow(/spool can take no more/);
    });
    await soon(() => office.advance(0.05).then(() => office.todo(instance))).toEqual(['chief@check']);
    await soon(() => office.sql('select id from T_Instance').length).toBe(1 + spooled);
    expect(spooled).toBeGreaterThan(5);
    await office.expectSound();
    expect(await office.queue()).toEqual([]);
  });
});

it('keeps the password out of every file and message, and overwrites no workspace', async () => {
  const [dir, database] = [temporaryFolder(), await postgres.place()];
  const wrong = new URL(database);
  wrong.password = 'not-this-one';
  const refusal = await initWorkspace(dir, { database: wrong.href }).catch((error) => error);
  expect(refusal).toMatchObject({ code: 'unreachable', message: expect.stringMatching(/authentication failed/) });
  expect(refusal.message).not.toContain(wrong.password);

  await initWorkspace(dir, { database });
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join();
  expect(texts).toContain('postgres://office@127.0.0.1');
  expect(texts).not.toContain(postgres.password.slice(5));
  await expect(initWorkspace(temporaryFolder(), { database })).rejects.toMatchObject({ code: 'database-in-use' });

  writeFileSync(join(dir, 'workspace.json'), JSON.stringify({ name: 'a', database }));
  await expect(Engine.open(dir)).rejects.toThrow(/database: a password is never kept here/);
  for (const bad of ['mysql://a:secret@b/c', 'postgres://a:secret@b', 'postgres://a@b/c?password=secret']) {
    await expect(initWorkspace(temporaryFolder(), { database: bad })).rejects.toMatchObject({
      code: 'bad-address',
      message: expect.not.stringContaining('secret'),
    });
  }
});
