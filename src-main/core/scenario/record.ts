import type { Command } from '../command.ts';
import { mailIn, todoIn } from './expect.ts';
import type { CommandStep, Expectation } from './file.ts';
import type { Observed } from './target.ts';
import type { Walk } from './walk.ts';

/** The plainest step that gives this command again, wherever instances, work items and files have other ids. */
export async function stepFor(walk: Walk, command: Command): Promise<CommandStep> {
  const { id: _id, seen: _seen, actor, action, instance, item, attachments, ...rest } = command;
  const documents = await walk.documents();
  const document = documents.findIndex((one) => one.instance.id === instance) + 1;
  const member = documents[document - 1];
  const nameOf = (id: string) => member?.instance.attachments.find((file) => file.id === id)?.name ?? id;
  const changes = attachments?.map((change) => {
    if ('remove' in change) return { remove: nameOf(change.remove) };
    if ('rename' in change) return { ...change, rename: nameOf(change.rename) };
    return { name: change.name, kind: change.kind, replaces: change.replaces && nameOf(change.replaces) };
  });
  const held = member?.todo.find(({ id }) => id === item);
  const step = (aim: Partial<CommandStep>): CommandStep =>
    JSON.parse(
      JSON.stringify({
        actor,
        action,
        at: held?.status,
        ...aim,
        ...rest,
        fields: Object.keys(rest.fields ?? {}).length > 0 ? rest.fields : undefined,
        attachments: changes?.length ? changes : undefined,
      }),
    );
  if (!member) return step({});

  if (action === 'read') {
    const unreadIn = ({ unread }: Observed) => unread.filter(({ person }) => person === actor);
    const mail = unreadIn(member).findIndex(({ id }) => id === item) + 1;
    return step(documents.flatMap(unreadIn).length > 1 ? { document, nth: mail || undefined } : {});
  }
  for (const aim of [{}, { document }, { holder: held?.person }]) {
    const found = await walk.aim(step(aim));
    if (found.member?.instance.id === instance && found.item === item) return step(aim);
  }
  const alike = member.todo.filter(({ person, status }) => person === held?.person && status === held.status);
  const nth = alike.length > 1 ? alike.findIndex(({ id }) => id === item) + 1 : undefined;
  return step({ document, holder: held?.person, nth });
}

/** Where the document started last now stands. */
export function expectationOf(family: readonly Observed[]): Expectation | undefined {
  const [subject] = family;
  if (!subject) return undefined;
  const { state, outcome } = subject.instance;
  const mail = mailIn(family);
  return {
    state,
    ...(outcome !== undefined && { outcome }),
    todo: todoIn(family),
    ...(mail.length > 0 && { mail }),
  };
}
