import type { Session } from '../store/bulk.ts';
import { insertCommands } from '../store/command-rows.ts';
import type { CommandResult, Db } from '../store/tables.ts';
import { type Answer, readAnswer } from './answer.ts';

/** What became of a command id. `answer` is there once it has been applied or refused. */
export interface Fate {
  result: CommandResult;
  answer?: Answer;
}

export async function fateOf(db: Db, caller: string, id: string): Promise<Fate | undefined> {
  const row = await db
    .selectFrom('T_Command')
    .select(['result', 'answer'])
    .where((one) => one.and({ id, caller }))
    .executeTakeFirst();
  return row && { result: row.result, answer: row.answer === null ? undefined : readAnswer(row.answer) };
}

/** As `fateOf`, but an id never seen is abandoned, so that its command is refused if it still arrives. */
export async function settleFate(session: Session, caller: string, id: string, now: number): Promise<Fate> {
  const fate = await fateOf(session.db, caller, id);
  if (!fate) await insertCommands(session, [[id, caller, '', 'abandoned', null, now]]);
  return fate ?? { result: 'abandoned' };
}
