import { commandSchema } from '../../core/command.ts';
import type { Gateway } from '../../reconcile/fate.ts';
import { type Caller, systemCaller } from '../access/caller.ts';
import { notFound, parseInput } from '../errors.ts';
import { explainOrLog } from '../faults.ts';
import { submit } from '../routes/commands.ts';
import type { Services } from '../services.ts';
import { fateOf, scopeOf } from './fates.ts';

/** The engine as the business system knows it: under its command ids, with a service's rights and the admin's credential. */
export function gatewayFor(services: Services, { credential }: Caller, system: string): Gateway {
  const { engine } = services;
  if (!engine.tokens.list().some(({ name }) => name === system)) throw notFound('token named', '令牌名称', system);
  const sender = systemCaller('service', scopeOf(system), credential);
  return {
    settle: async (id) => fateOf(await engine.settle(sender.scope, id)),
    async send(command) {
      try {
        return await submit(services, sender, parseInput(commandSchema, command));
      } catch (error) {
        const { status, code, message } = explainOrLog(error, services);
        return status < 500 ? { result: 'refused', code, message } : { result: 'unanswered', message };
      }
    },
  };
}
