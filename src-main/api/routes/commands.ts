import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Command, commandSchema } from '../../core/command.ts';
import { preview } from '../../core/view/preview.ts';
import type { Language } from '../../core/words.ts';
import type { Fate } from '../../engine/fate.ts';
import type { Caller } from '../access/caller.ts';
import { participant, requireActor } from '../access/rules.ts';
import { errorBody, errorBodySchema, failure, notFound, refusalError } from '../errors.ts';
import { explainOrLog } from '../faults.ts';
import { languageOf } from '../http/respond.ts';
import { byId } from '../inputs.ts';
import { MAX_COMMANDS_AT_ONCE } from '../limits.ts';
import type { Services } from '../services.ts';
import { stateSchema, todoEntrySchema } from '../summary.ts';

const ACCEPTED = 202;

const appliedSchema = z.object({
  result: z.literal('applied'),
  instance: z.string(),
  state: stateSchema,
  todo: z.array(todoEntrySchema),
  todoTotal: z.int().describe('How many work items are open; `todo` lists the first 100'),
  revision: z.int().describe("For a later command's `seen`"),
});
const queuedSchema = z.object({
  result: z.enum(['queued', 'spooled']).describe("`spooled`: the database is away, and the engine's disk has it"),
});
const refusedSchema = errorBodySchema.extend({ result: z.literal('refused') });
const answerSchema = z.discriminatedUnion('result', [appliedSchema, queuedSchema]);
const fateSchema = z.discriminatedUnion('result', [
  appliedSchema,
  refusedSchema,
  z.object({ result: z.enum(['queued', 'dead', 'abandoned']) }),
]);

export async function submit({ engine }: Services, caller: Caller, command: Command, respondAsync = false) {
  requireActor(caller, command.actor);
  const sender = { id: caller.scope, admin: caller.actsAsAdmin, credential: caller.credential };
  const answer = await engine.submit(command, sender, { respondAsync });
  switch (answer.result) {
    case 'applied':
    case 'spooled':
      return answer;
    case 'refused':
      throw refusalError(answer.refusal);
    case 'conflict':
      throw failure(
        'conflict',
        `The id "${command.id}" was already used for a different command. Give this one a new id.`,
        `编号“${command.id}”已用于另一条消息，请换一个编号。`,
      );
    case 'abandoned':
      throw failure(
        'abandoned',
        `The id "${command.id}" was settled as abandoned. Send the command with a new id.`,
        `编号“${command.id}”已确认作废，请换一个编号重发。`,
      );
    default:
      return { result: 'queued' as const };
  }
}

function present({ result, answer }: Fate, language: Language): z.infer<typeof fateSchema> {
  if (answer?.result === 'applied') return answer;
  if (answer?.result === 'refused') return { result: 'refused', ...errorBody(refusalError(answer.refusal), language) };
  return { result: result as 'queued' | 'dead' | 'abandoned' };
}

export const commands = {
  submit: participant
    .route({
      method: 'POST',
      path: '/commands',
      summary: 'Apply a command',
      spec: ({ responses, ...operation }) => ({
        ...operation,
        parameters: [{ name: 'Prefer', in: 'header', schema: { type: 'string', enum: ['respond-async'] } }],
        responses: { ...responses, [ACCEPTED]: { description: 'Stored, and not yet applied: `queued` or `spooled`' } },
      }),
    })
    .input(commandSchema)
    .output(answerSchema)
    .handler(async ({ input, context: { services, caller, http } }) => {
      const prefer = http?.request.headers.prefer;
      const answer = await submit(
        services,
        caller,
        input,
        prefer !== undefined && /\brespond-async\b/i.test(`${prefer}`),
      );
      if (http && answer.result !== 'applied') http.status = ACCEPTED;
      return answer;
    }),

  submitMany: participant
    .route({ method: 'POST', path: '/command-batches', summary: 'Apply several commands, each by itself' })
    .input(z.strictObject({ commands: z.array(commandSchema).max(MAX_COMMANDS_AT_ONCE) }))
    .output(
      z.object({ answers: z.array(z.discriminatedUnion('result', [appliedSchema, queuedSchema, refusedSchema])) }),
    )
    .handler(async ({ input, context: { services, caller, http } }) => {
      const answerTo = (command: Command) =>
        submit(services, caller, command).catch((error) => {
          const known = explainOrLog(error, services);
          // After a fault the command's fate is unknown, which is not a refusal.
          if (known.status >= 500) throw known;
          return { result: 'refused' as const, ...errorBody(known, languageOf(http?.request)) };
        });
      return { answers: await Promise.all(input.commands.map(answerTo)) };
    }),

  get: participant
    .route({ method: 'GET', path: '/commands/{id}', summary: 'What became of a command' })
    .input(byId)
    .output(fateSchema)
    .handler(async ({ input: { id }, context: { services, caller, http } }) => {
      const fate = await services.engine.lookUp(caller.scope, id);
      if (!fate) throw notFound('command', '消息', id);
      return present(fate, languageOf(http?.request));
    }),

  settle: participant
    .route({ method: 'POST', path: '/commands/{id}/settle', summary: 'The same, but an id never seen is abandoned' })
    .input(byId)
    .output(fateSchema)
    .handler(async ({ input: { id }, context: { services, caller, http } }) =>
      present(await services.engine.settle(caller.scope, id), languageOf(http?.request)),
    ),

  preview: participant
    .route({ method: 'POST', path: '/command-previews', summary: 'Who would get the document; changes nothing' })
    .input(commandSchema.partial({ id: true }))
    .handler(({ input, context: { services, caller } }) => {
      requireActor(caller, input.actor);
      const command = { ...input, id: input.id ?? randomUUID() };
      return services.engine.read((family, world) => preview(family, command, world), { admin: caller.actsAsAdmin });
    }),
};
