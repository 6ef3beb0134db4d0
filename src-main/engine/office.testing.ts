import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { commandSchema } from '../core/command.ts';
import { readPeople } from '../interchange/people/index.ts';
import { readSteps } from '../store/instances.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { sqlOnServer } from '../store/testing/raw-sql.testing.ts';
import { databaseFile, initWorkspace } from '../store/workspace.ts';
import { ManualClock } from './clock.ts';
import { Engine } from './engine.ts';
import { verifyWorkspace } from './verify/verify.ts';

export const MINUTE = 60_000;
export const SCENARIOS = join(import.meta.dirname, '../../scenarios');
export const BY = { credential: 'test' };

export const flowText = (key: string, body: string) => ({
  name: `${key}.flow.yaml`,
  text: `format: liuzhuan.flow/1\nkey: ${key}\n${body}`,
});

export const CALLING_FLOW = flowText(
  'lookup',
  `fields: [{ key: score, type: number }]
statuses:
  - { key: draft, kind: start }
  - { key: ask, kind: auto, call: { name: credit, receive: [score] } }
  - { key: slow, kind: auto, call: { name: slow } }
  - { key: check, handlers: { people: [chief] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: ask }
  - { key: slowly, from: draft, to: slow }
  - { key: asked, from: ask, to: check }
  - { key: waited, from: slow, to: check }
  - { key: approve, from: check, to: done }`,
);

export const DEADLINE_FLOW = flowText(
  'timed',
  `statuses:
  - { key: draft, kind: start }
  - { key: check, handlers: { people: [chief] }, deadline: { after: { hours: 1 }, then: { disposal: lapse } } }
  - { key: rescue, handlers: { people: [secretary] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: check }
  - { key: approve, from: check, to: done }
  - { key: lapse, from: check, to: rescue }
  - { key: rescued, from: rescue, to: done }`,
);

export const staff = (count: number, roles: string[] = []) =>
  Array.from({ length: count }, (_, order) => {
    return { id: `p${order}`, name: `职员${order}`, posts: [{ roles }], groups: [], clearance: 0, active: true, order };
  });

/** A workspace with the people and flows of scenarios/, on a clock that stands still. */
export async function openOffice({ flows = [], people = [], settings = {}, time = undefined } = {}) {
  const dir = temporaryFolder();
  await initWorkspace(dir, settings);
  const clock = time ?? new ManualClock(Date.parse('2027-03-01T09:00:00+08:00'));
  let commands = 0;
  const server = () => office.engine.catalog.settings.database;
  const office = {
    dir,
    clock,
    engine: await Engine.open(dir, { clock }),
    /** `root` is the admin. */
    submit(command, { caller = 'test', respondAsync = false } = {}) {
      const parsed = commandSchema.parse({ id: `c${++commands}`, ...command });
      return office.engine.submit(parsed, { id: caller, admin: parsed.actor === 'root' }, { respondAsync });
    },
    async apply(command) {
      const answer = await office.submit(command);
      expect(answer.refusal?.message.en ?? answer.result).toBe('applied');
      return answer;
    },
    /** Gives the id of an approval-5 that waits for finHead. */
    async begin(more = {}) {
      return (await office.apply({ ...START, ...more })).instance;
    },
    async attach(name, text = name) {
      return { name, content: (await office.engine.contents.put([Buffer.from(text)])).content };
    },
    async restart(whileDown = async () => {}) {
      await office.engine.close();
      await whileDown();
      office.engine = await Engine.open(dir, { clock });
    },
    advance: (minutes) => clock.advanceTo(clock.now() + minutes * MINUTE, office.engine.idle),
    /** Runs SQL behind the engine's back. */
    sql(text) {
      if (server()) return sqlOnServer(server(), text);
      const database = new Database(databaseFile(dir));
      try {
        return /^select/.test(text) ? database.prepare(text).all() : void database.exec(text);
      } finally {
        database.close();
      }
    },
    /** Makes the database fail whenever the instance is written. The result mends it. */
    breakWrites(instance) {
      if (server()) {
        const trigger = `"fault${instance}"`;
        const [create, drop] = server().startsWith('sqlserver')
          ? [
              `trigger ${trigger} on T_Step after insert as
              if exists (select 1 from inserted where instance = '${instance}') throw 50000, 'disk I/O error', 1`,
              `trigger ${trigger}`,
            ]
          : [
              `function ${trigger}() returns trigger language plpgsql as $$ begin raise exception 'disk I/O error'; end $$;
              create trigger ${trigger} before insert on T_Step for each row when (new.instance = '${instance}')
              execute function ${trigger}()`,
              `function ${trigger} cascade`,
            ];
        office.sql(`create ${create}`);
        return () => office.sql(`drop ${drop}`);
      }
      office.sql(`create trigger "fault${instance}" before insert on T_Step when new.instance = '${instance}'
        begin select raise(abort, 'disk I/O error'); end`);
      return () => office.sql(`drop trigger "fault${instance}"`);
    },
    todo: (instance) =>
      office
        .sql(`select * from T_WorkItem where instance = '${instance}'`)
        .map((row) => `${row.person}@${row.status}`)
        .sort(),
    log: async (instance) => (await readSteps(office.engine.db, instance)).map(({ entry }) => entry),
    queue: async (filter = {}) => (await office.engine.queues.list(filter)).items,
    async expectSound() {
      await office.engine.idle();
      expect((await verifyWorkspace(dir)).problems).toEqual([]);
    },
  };
  onTestFinished(() => office.engine.close());

  const directory = await readPeople(readFileSync(join(SCENARIOS, 'people.csv')), 'people.csv');
  await office.engine.catalog.changeDirectory(() => ({ ...directory, people: [...directory.people, ...people] }), BY);
  const names = readdirSync(join(SCENARIOS, 'flows'));
  const shared = names.map((name) => ({ name, text: readFileSync(join(SCENARIOS, 'flows', name), 'utf8') }));
  await office.engine.catalog.publish([...shared, ...flows], BY);
  return office;
}

export const START = {
  actor: 'clerk',
  action: 'start',
  flow: 'approval-5',
  title: '通知',
  disposal: 'submit',
  to: ['finHead'],
};
export const pass = (instance, more = {}) => ({
  actor: 'finHead',
  action: 'send',
  instance,
  disposal: 'pass1',
  to: ['lawHead'],
  ...more,
});
