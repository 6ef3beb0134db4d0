import type { Command } from '../../../src-main/core/command.ts';
import { api, client, queryClient, wasAnswered } from '../../shared/api.ts';
import { newId } from '../../shared/ids.ts';

/** A command before it has an id. */
export type Intent = Omit<Command, 'id'>;

const TRIES = 3;
const RETRY_MS = 1000;

/** The ids of commands whose answer has not been heard, by what they ask. */
const unanswered = new Map<string, string>();

/**
 * Gives each intent an id that it keeps until the engine has answered, so that a second click, or a retry after the
 * connection broke, is the same command and takes effect once. The lists and documents are fresh when it returns.
 */
async function withIds<Answer>(intents: Intent[], send: (commands: Command[]) => Promise<Answer>): Promise<Answer> {
  const commands = intents.map((intent) => {
    const id = unanswered.get(JSON.stringify(intent)) ?? newId();
    unanswered.set(JSON.stringify(intent), id);
    return { ...intent, id };
  });
  async function answered() {
    await Promise.all(
      [api.instances, api.lists].map((group) => queryClient.invalidateQueries({ queryKey: group.key() })),
    );
    for (const intent of intents) unanswered.delete(JSON.stringify(intent));
  }

  for (let tries = 1; ; tries++) {
    try {
      const answer = await send(commands);
      await answered();
      return answer;
    } catch (error) {
      if (wasAnswered(error)) await answered();
      if (wasAnswered(error) || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

export const submit = (intent: Intent, to = client) =>
  withIds([intent], ([command]) => to.commands.submit(command as Command));

export const submitMany = (intents: Intent[]) =>
  withIds(intents, (commands) => client.commands.submitMany({ commands }));
