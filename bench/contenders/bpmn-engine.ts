import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Engine } from 'bpmn-engine';
import { type Contender, STEPS } from '../workload.ts';
import { groupCommit } from './group-commit.ts';

const tasks = Array.from({ length: STEPS }, (_, index) => `t${index}`);
const arrows = [...tasks, 'e'].map(
  (to, index) => `<sequenceFlow id="f${index}" sourceRef="${tasks[index - 1] ?? 's'}" targetRef="${to}"/>`,
);
const source = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="d">
<process id="p" isExecutable="true"><startEvent id="s"/><endEvent id="e"/>
${tasks.map((id) => `<userTask id="${id}"/>`).join('')}${arrows.join('')}</process></definitions>`;

type Execution = Awaited<ReturnType<Engine['execute']>>;

/**
 * bpmn-engine has no store of its own. This is its best case: the definition is parsed once, instances stay in memory,
 * and their state is saved durably after each action, with group commit.
 */
export async function open(dir: string): Promise<Contender> {
  const [definition] = await new Engine({ source }).getDefinitions();
  const sourceContext = definition?.context.definitionContext;
  const database = new Database(join(dir, 'db'));
  database.exec(
    'pragma journal_mode = wal; pragma synchronous = full; create table state (id text primary key, body text)',
  );
  const save = database.prepare('insert or replace into state values (?, ?)');
  const submit = groupCommit(database);

  function persist(id: string, execution: Execution) {
    const state = execution.getState();
    for (const one of state.definitions) delete one.source;
    const body = JSON.stringify(state);
    return submit(() => save.run(id, body));
  }

  return {
    async runInstance(id, timed) {
      const listener = new EventEmitter();
      const engine = new Engine({ sourceContext, listener });
      let task: { id: string; signal(message: object): void } | undefined;
      listener.on('wait', (waiting) => {
        task = waiting;
      });
      const execution = await timed(async () => {
        const started = await engine.execute({ variables: { title: id } });
        await persist(id, started);
        return started;
      });
      const ended = once(engine, 'end');
      for (const expected of tasks) {
        await timed(() => {
          if (task?.id !== expected) throw new Error(`${id} is not at ${expected}`);
          task.signal({ opinion: 'agreed' });
          return persist(id, execution);
        });
      }
      await ended;
    },
    async close({ instances }) {
      assert.equal(database.prepare('select count(*) from state').pluck().get(), instances);
      database.close();
    },
  };
}
