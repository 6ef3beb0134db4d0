import assert from 'node:assert/strict';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { type Contender, FIELDS, STEPS, someone, TITLE } from '../workload.ts';
import { groupCommit } from './group-commit.ts';

/** No engine: only the rows that an action must write (command, instance, work items, doing, log). */
export async function open(dir: string): Promise<Contender> {
  const database = new Database(join(dir, 'db'));
  database.exec(`pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -65536;
    create table command (key text primary key, result integer) without rowid;
    create table instance (id integer primary key, revision integer, state text);
    create table item (id integer primary key, instance integer, user text);
    create index item_user on item (user, id);
    create table doing (user text, instance integer, primary key (instance, user)) without rowid;
    create index doing_user on doing (user, instance);
    create table log (instance integer, seq integer, user text, at integer, body text, primary key (instance, seq)) without rowid;
    create index log_user on log (user, at)`);
  const command = database.prepare('insert into command values (?, ?)');
  const start = database.prepare('insert into instance values (null, 0, ?)');
  const load = database.prepare<[unknown], { state: string }>('select state from instance where id = ?');
  const save = database.prepare('update instance set revision = revision + 1, state = ? where id = ?');
  const openItem = database.prepare('insert into item values (null, ?, ?)');
  const closeItem = database.prepare('delete from item where id = ?');
  const log = database.prepare('insert into log values (?, ?, ?, ?, ?)');
  const doing = database.prepare('insert or ignore into doing values (?, ?)');
  const done = database.prepare('delete from doing where instance = ?');
  const submit = groupCommit(database);
  const fields = { title: TITLE, ...FIELDS };

  return {
    async runInstance(id, timed) {
      let instance: number | bigint = 0;
      let item: number | bigint = 0;
      const begin = () => {
        instance = start.run(JSON.stringify({ step: 0, fields })).lastInsertRowid;
        command.run(`${id}/0`, instance);
        log.run(instance, 0, someone(), Date.now(), '{}');
        doing.run(someone(), instance);
        item = openItem.run(instance, someone()).lastInsertRowid;
      };
      const approve = (step: number) => {
        save.run(JSON.stringify({ ...JSON.parse(load.get(instance)?.state ?? ''), step }), instance);
        command.run(`${id}/${step}`, instance);
        closeItem.run(item);
        log.run(instance, step, someone(), Date.now(), '{"opinion":"agreed"}');
        if (step === STEPS) return void done.run(instance);
        doing.run(someone(), instance);
        item = openItem.run(instance, someone()).lastInsertRowid;
      };
      await timed(() => submit(begin));
      for (let step = 1; step <= STEPS; step++) await timed(() => submit(() => approve(step)));
    },
    async close({ instances }) {
      assert.equal(database.prepare('select count(*) from instance where revision = ?').pluck().get(STEPS), instances);
      database.close();
    },
  };
}
