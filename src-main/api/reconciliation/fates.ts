import type { Fate as EngineFate } from '../../engine/fate.ts';
import type { Fate } from '../../reconcile/fate.ts';
import type { Db } from '../../store/tables.ts';
import { failure } from '../errors.ts';

const SYSTEM = 'system:';

export const scopeOf = (system: string): string => SYSTEM + system;

export function fateOf({ result, answer }: EngineFate): Fate {
  if (answer?.result === 'applied') return answer;
  if (answer?.result === 'refused')
    return { result: 'refused', code: answer.refusal.code, message: answer.refusal.message.en };
  return { result: result as 'queued' | 'dead' | 'abandoned' };
}

/** What became of a business system's command ids. */
export function fatesOf(db: Db, system: string) {
  const owners = new Set<string>();

  async function lookUp(ids: string[]): Promise<Map<string, Fate>> {
    const rows = await db.selectFrom('T_Command').selectAll().where('id', 'in', ids).execute();
    for (const { caller } of rows) owners.add(caller);
    const own = rows.filter(({ caller }) => caller === scopeOf(system));
    return new Map(own.map(({ id, result, answer }) => [id, fateOf({ result, answer: answer && JSON.parse(answer) })]));
  }

  /** Under the wrong system every id looks unseen, and settling would mark as failed what was applied. */
  function requireRightSystem(): void {
    const other = [...owners].find((owner) => owner.startsWith(SYSTEM))?.slice(SYSTEM.length);
    if (other === undefined || owners.has(scopeOf(system))) return;
    throw failure(
      'invalid-input',
      `These commands were sent by "${other}", and none by "${system}". Choose that system.`,
      `这些消息由“${other}”发出，没有一条来自“${system}”。请选择正确的业务系统。`,
    );
  }
  return { lookUp, requireRightSystem };
}
