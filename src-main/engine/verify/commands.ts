import type { Words } from '../../core/words.ts';
import type { Session } from '../../store/bulk.ts';
import { readTally } from '../../store/migrations/migrate.ts';
import type { Db } from '../../store/tables.ts';
import type { AppliedAnswer } from '../answer.ts';
import type { StoredCommand } from '../job.ts';
import { differences, type Problem, problem } from './problem.ts';

const AT_ONCE = 500;

async function* commandPages(db: Db) {
  for (let last = { id: '', caller: '' }; ; ) {
    const { id, caller } = last;
    const page = await db
      .selectFrom('T_Command')
      .select(['id', 'caller', 'result', 'answer'])
      .where('id', '>=', id)
      .where((row) => row.or([row('id', '>', id), row('caller', '>', caller)]))
      .orderBy('id')
      .orderBy('caller')
      .limit(AT_ONCE)
      .execute();
    yield page;
    const next = page[AT_ONCE - 1];
    if (!next) return;
    last = next;
  }
}

const RESULTS = { applied: '已生效的命令', queued: '排队中的命令', dead: '死信命令' };

const named = (id: string, caller: string, result: keyof typeof RESULTS): Words => ({
  en: `the ${result} command "${id}" of ${caller}`,
  zh: `${caller} 的${RESULTS[result]}“${id}”`,
});

const stepKey = (instance: string, step: number) => `${step} ${instance}`;

/** The log entries of the steps that those answers name, and perhaps of some others. */
async function entriesNamed(db: Db, answers: AppliedAnswer[]): Promise<Map<string, string>> {
  if (answers.length === 0) return new Map();
  const rows = await db
    .selectFrom('T_Step')
    .select(['instance', 'step', 'entry'])
    .where('instance', 'in', [...new Set(answers.map(({ instance = '' }) => instance))])
    .where('step', 'in', [...new Set(answers.map(({ revision = 0 }) => revision))])
    .execute();
  return new Map(rows.map(({ instance, step, entry }) => [stepKey(instance, step), entry]));
}

/**
 * Every applied command has the step that its answer names, and every waiting one its row in the queue. With
 * `logged`, the number of steps that commands from outside made, that shows that none took effect twice.
 */
export async function commandProblems({ db }: Session, logged: { sent: number; system: number }): Promise<Problem[]> {
  const problems: Problem[] = [];
  const waiting: Words[] = [];

  let applied = 0;
  for await (const page of commandPages(db)) {
    const answered: { id: string; caller: string; given: AppliedAnswer }[] = [];
    for (const { id, caller, result, answer } of page) {
      if (result === 'queued' || result === 'dead') waiting.push(named(id, caller, result));
      if (result === 'applied') answered.push({ id, caller, given: JSON.parse(answer ?? '{}') });
    }
    applied += answered.length;
    const entries = await entriesNamed(
      db,
      answered.map(({ given }) => given),
    );
    for (const { id, caller, given } of answered) {
      if (JSON.parse(entries.get(stepKey(given.instance, given.revision)) ?? '{}').command === id) continue;
      const { en, zh } = named(id, caller, 'applied');
      problems.push(problem(1, { en: `${en} is not in the log`, zh: `${zh}不在日志中` }, { instance: given.instance }));
    }
  }
  const rows = await db
    .selectFrom('T_Queue')
    .select(['state', 'body'])
    .where('kind', '=', 'command')
    .where('state', '<>', 'refused')
    .execute();
  const queued = rows.flatMap(({ state, body }) => {
    const { command, caller }: StoredCommand = JSON.parse(body);
    return caller.id ? [named(command.id, caller.id, state === 'dead' ? 'dead' : 'queued')] : [];
  });
  const messages = differences(waiting, queued, { en: 'the queue', zh: '队列' });
  if (logged.sent !== applied)
    messages.push({
      en: `${applied} commands were answered as applied, but the log has ${logged.sent}`,
      zh: `${applied} 条命令已答复为生效，但日志中有 ${logged.sent} 条`,
    });
  const total = await readTally(db, 'applied');
  if (logged.sent + logged.system !== total) {
    messages.push({
      en: `${total} commands were counted as applied, but the log has ${logged.sent + logged.system}`,
      zh: `${total} 条命令已计为生效，但日志中有 ${logged.sent + logged.system} 条`,
    });
  }
  return [...problems, ...messages.map((words) => problem(1, words))];
}
