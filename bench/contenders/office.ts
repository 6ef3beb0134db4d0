import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createWorkspace } from '../../src-main/api/create.ts';
import { type Host, openHost } from '../../src-main/api/host.ts';
import type { Client } from '../../src-main/api/router.ts';
import type { Command } from '../../src-main/core/command.ts';
import { verifyWorkspace } from '../../src-main/engine/verify/verify.ts';
import { type Contender, FIELDS, PEOPLE, STEPS, someone, type Tally, TITLE } from '../workload.ts';

const APPROVAL = new URL('../../scenarios/flows/approval-5.flow.yaml', import.meta.url);

export type Submit = (command: Command) => ReturnType<Client['commands']['submit']>;

export interface Office {
  host: Host;
  /** A service token. */
  secret: string;
  /** Closes the workspace, and throws unless it holds just that work, all finished, and verifies clean. */
  close(done: Tally): Promise<void>;
}

/** The product as it ships, with its default settings, one flow, and people who can all handle it. */
export async function openOffice(dir: string, { flow = APPROVAL, database }: { flow?: URL; database?: string } = {}) {
  await createWorkspace(dir, { sample: false, database });
  const host = await openHost(dir);
  const { engine } = host;
  const head = { posts: [{ roles: ['head'] }], groups: [], clearance: 0, active: true };
  const people = Array.from({ length: PEOPLE }, (_, order) => ({
    ...head,
    id: `u${order}`,
    name: `主任${order}`,
    order,
  }));
  await engine.catalog.changeDirectory((directory) => ({ ...directory, people }), {});
  await engine.catalog.publish([{ name: 'flow.yaml', text: await readFile(flow, 'utf8') }], {});
  const { secret } = await engine.tokens.create({ role: 'service', name: 'bench' }, {});

  async function close({ instances, actions }: Tally) {
    const open = await engine.db.selectFrom('T_Instance').select('id').where('state', '<>', 'completed').execute();
    const [{ applied }, { items: queued }] = [await engine.statistics(), await engine.queues.list()];
    await host.close();
    assert.deepEqual({ applied, open, queued }, { applied: actions, open: [], queued: [] });
    assert.deepEqual(await verifyWorkspace(dir), { instances, problems: [] });
  }
  return { host, secret, close } satisfies Office;
}

export async function apply(submit: Submit, command: Command) {
  const answer = await submit(command);
  if (answer.result !== 'applied') throw new Error(`${command.id} was ${answer.result}`);
  return answer;
}

export const approval5 =
  (submit: Submit): Contender['runInstance'] =>
  async (id, timed) => {
    let holder = someone();
    const start = { flow: 'approval-5', title: TITLE, fields: FIELDS, disposal: 'submit', to: [holder] };
    const { instance } = await timed(() =>
      apply(submit, { id: `${id}/0`, actor: someone(), action: 'start', ...start }),
    );
    for (let step = 1; step <= STEPS; step++) {
      const actor = holder;
      holder = someone();
      const [disposal, to] = [`pass${step}`, step < STEPS ? [holder] : undefined];
      await timed(() =>
        apply(submit, { id: `${id}/${step}`, actor, action: 'send', instance, disposal, to, opinion: 'agreed' }),
      );
    }
  };
