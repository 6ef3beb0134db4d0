import { setImmediate as breathe } from 'node:timers/promises';
import { commandSchema } from '../../core/command.ts';
import type { Fate as EngineFate } from '../../engine/engine.ts';
import type { Fate } from '../../reconcile/fate.ts';
import type { Sides } from '../../reconcile/reconciler.ts';
import { type Caller, systemCaller } from '../access/caller.ts';
import { explainOrLog } from '../access/rules.ts';
import { failure, notFound, parseInput } from '../errors.ts';
import { submit } from '../routes/commands.ts';
import type { Services } from '../services.ts';

function fateOf({ result, answer }: EngineFate): Fate {
  if (answer?.result === 'applied') return answer;
  if (answer?.result === 'refused')
    return { result: 'refused', code: answer.refusal.code, message: answer.refusal.message.en };
  return { result: result as 'queued' | 'dead' | 'abandoned' };
}

/** The engine as the business system knows it: under its command ids, with a service's rights and the admin's credential. */
export function gatewayFor(services: Services, { credential }: Caller, system: string) {
  const { engine } = services;
  if (!engine.tokens.list().some(({ name }) => name === system)) throw notFound('token named', '令牌名称', system);
  const sender = systemCaller('service', `system:${system}`, credential);
  const owners = new Set<string>();

  const gateway: Sides['engine'] = {
    settle: async (id) => fateOf(await engine.settle(sender.scope, id)),
    async send(command) {
      try {
        return await submit(services, sender, parseInput(commandSchema, command));
      } catch (error) {
        const { status, code, message } = explainOrLog(error);
        return status < 500 ? { result: 'refused', code, message } : { result: 'unanswered', message };
      }
    },
    async lookUp(ids) {
      await breathe();
      const rows = await engine.db.selectFrom('T_Command').selectAll().where('id', 'in', ids).execute();
      for (const { caller } of rows) owners.add(caller);
      const own = rows.filter(({ caller }) => caller === sender.scope);
      return new Map(
        own.map(({ id, result, answer }) => [id, fateOf({ result, answer: answer && JSON.parse(answer) })]),
      );
    },
  };

  /** Under the wrong system every id looks unseen, and settling would mark as failed what was applied. */
  function requireRightSystem(): void {
    const other = [...owners].find((owner) => owner.startsWith('system:'))?.slice('system:'.length);
    if (other === undefined || owners.has(sender.scope)) return;
    throw failure(
      'invalid-input',
      `These commands were sent by "${other}", and none by "${system}". Choose that system.`,
      `这些消息由“${other}”发出，没有一条来自“${system}”。请选择正确的业务系统。`,
    );
  }
  return { gateway, requireRightSystem };
}
