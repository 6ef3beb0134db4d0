import { createORPCClient, ORPCError } from '@orpc/client';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import type { Command } from '../../../src-main/core/command.ts';
import { idOfCopy } from '../../../src-main/core/scenario/copy.ts';
import type { Step } from '../../../src-main/core/step.ts';
import { offersFor, startOffers } from '../../../src-main/core/view/offers.ts';
import { preview } from '../../../src-main/core/view/preview.ts';
import { client as engine } from '../../shared/api.ts';
import type { Stepping } from './store.ts';

let sandboxes = 0;

/** The procedures that a document's form and dialogs call, answered from the sandbox. Any other is refused. */
export function backendOf({ store, flowKey, uploads, submit }: Stepping) {
  const workspace = () => store.getState().sandbox.workspace;
  const worldOf = (actor: string) => workspace().world(store.getState().stage.setup.admins.includes(actor));

  const held = new Map<string, Blob>();

  const procedures = {
    'instances.offers': ({ id, actor, fields }: { id: string; actor: string; fields?: Record<string, unknown> }) =>
      offersFor(workspace(), id, actor, worldOf(actor), fields),

    'commands.preview': (command: Command) =>
      preview(workspace(), { ...command, id: 'preview' }, worldOf(command.actor)),

    async 'commands.submit'(command: Command) {
      for (const change of command.attachments ?? []) {
        const file = 'content' in change && held.get(change.content);
        if (file) uploads.set(change.name, file);
      }
      await submit(command);
      const { documents } = store.getState();
      const { instance, todo = [] } = documents.find((one) => one.instance.id === command.instance) ?? {};
      const entries = todo.map(({ id, person, status }) => ({ item: id, person, status }));
      return { result: 'applied', instance: instance?.id, state: instance?.state, todo: entries };
    },

    'flows.startable'({ person }: { person: string }) {
      const flow = worldOf(person).flow(flowKey);
      return startOffers(person, workspace(), flow ? [flow] : []).map(({ key, name, version, file }) => ({
        key,
        name,
        version,
        description: file.description,
      }));
    },

    'files.upload'({ file }: { file: Blob }) {
      const content = workspace().store('');
      held.set(content, file);
      return { content, size: file.size };
    },

    'files.download'({ instance, content }: { instance: string; content: string }) {
      const addedIn = (steps: readonly Step[] = []) =>
        steps.flatMap(({ entry }) => entry.attachments?.added ?? []).find((file) => file.content === content);
      const original = store.getState().stage.copied?.find((one) => idOfCopy(one.instance.id) === instance);
      if (original && addedIn(original.steps))
        return engine.files.download({ instance: original.instance.id, content });
      const file = uploads.get(addedIn(workspace().rows.get(instance)?.steps)?.name ?? '');
      if (!file) throw unavailable();
      return file;
    },
  };

  const client: typeof engine = createORPCClient({
    async call(path, input) {
      const procedure = procedures[path.join('.') as keyof typeof procedures];
      if (!procedure) throw unavailable();
      return procedure(input as never);
    },
  });
  return { client, api: createTanstackQueryUtils(client, { path: ['sandbox', String(++sandboxes)] }) };
}

function unavailable() {
  const words = {
    en: 'The sandbox does not have this. Try it on a real document.',
    zh: '沙箱中没有这项内容，请在真实文件中查看。',
  };
  return new ORPCError('not-found', { status: 404, data: { words } });
}
