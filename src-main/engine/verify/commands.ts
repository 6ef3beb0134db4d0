import type { Session } from '../../store/bulk.ts';
import { readTally } from '../../store/migrations/migrate.ts';
import type { Db } from '../../store/tables.ts';
import type { AppliedAnswer } from '../answer.ts';
import type { StoredCommand } from '../job.ts';
import { differences, type Problem } from './problem.ts';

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

async function commandAt(db: Db, { instance, revision }: AppliedAnswer): Promise<string | undefined> {
  const row = await db
    .selectFrom('T_Step')
    .select('entry')
    .where((one) => one.and({ instance, step: revision }))
    .executeTakeFirst();
  return row && JSON.parse(row.entry).command;
}

/**
 * Every applied command has the step that its answer names, and every waiting one its row in the queue. With
 * `logged`, the number of steps that commands from outside made, that shows that none took effect twice.
 */
export async function commandProblems({ db }: Session, logged: { sent: number; system: number }): Promise<Problem[]> {
  const problems: Problem[] = [];
  const waiting: string[] = [];
  const named = (id: string, caller: string, result: string) => `the ${result} command "${id}" of ${caller}`;
  let applied = 0;
  for await (const page of commandPages(db)) {
    for (const { id, caller, result, answer } of page) {
      if (result === 'queued' || result === 'dead') waiting.push(named(id, caller, result));
      if (result !== 'applied') continue;
      applied++;
      const given: AppliedAnswer = JSON.parse(answer ?? '{}');
      if ((await commandAt(db, given)) === id) continue;
      problems.push({
        invariant: 1,
        instance: given.instance,
        message: `${named(id, caller, result)} is not in the log`,
      });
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
  const messages = differences(waiting, queued, 'the queue');
  if (logged.sent !== applied)
    messages.push(`${applied} commands were answered as applied, but the log has ${logged.sent}`);
  const total = await readTally(db, 'applied');
  if (logged.sent + logged.system !== total) {
    messages.push(`${total} commands were counted as applied, but the log has ${logged.sent + logged.system}`);
  }
  return [...problems, ...messages.map((message): Problem => ({ invariant: 1, message }))];
}
