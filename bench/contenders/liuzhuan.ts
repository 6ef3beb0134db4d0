import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createWorkspace, openHost } from '../../src-main/api/host.ts';
import type { Command } from '../../src-main/core/command.ts';
import { verifyWorkspace } from '../../src-main/engine/verify/verify.ts';
import { type Contender, FIELDS, PEOPLE, STEPS, someone, TITLE } from '../workload.ts';

const FLOW = new URL('../../scenarios/flows/approval-5.flow.yaml', import.meta.url);

/** The product as it ships, with its default settings, called through the router with a service token. */
export async function open(dir: string, database?: string): Promise<Contender> {
  await createWorkspace(dir, { sample: false, database });
  const host = await openHost(dir);
  const { engine } = host;
  const people = Array.from({ length: PEOPLE }, (_, order) => {
    return {
      id: `u${order}`,
      name: `主任${order}`,
      posts: [{ roles: ['head'] }],
      groups: [],
      clearance: 0,
      active: true,
      order,
    };
  });
  await engine.catalog.changeDirectory((directory) => ({ ...directory, people }), {});
  await engine.catalog.publish([{ name: 'approval-5.flow.yaml', text: await readFile(FLOW, 'utf8') }], {});
  const { secret } = await engine.tokens.create({ role: 'service', name: 'bench' }, {});
  const { submit } = host.client(secret).commands;

  async function apply(command: Command) {
    const answer = await submit(command);
    if (answer.result !== 'applied') throw new Error(`${command.id} was ${answer.result}`);
    return answer;
  }

  return {
    async runInstance(id, timed) {
      let holder = someone();
      const start = { flow: 'approval-5', title: TITLE, fields: FIELDS, disposal: 'submit', to: [holder] };
      const { instance } = await timed(() => apply({ id: `${id}/0`, actor: someone(), action: 'start', ...start }));
      for (let step = 1; step <= STEPS; step++) {
        const actor = holder;
        holder = someone();
        const to = step < STEPS ? [holder] : undefined;
        await timed(() =>
          apply({
            id: `${id}/${step}`,
            actor,
            action: 'send',
            instance,
            disposal: `pass${step}`,
            to,
            opinion: 'agreed',
          }),
        );
      }
    },
    drain: engine.idle,
    async close(instances) {
      const open = await engine.db.selectFrom('T_Instance').select('id').where('state', '<>', 'completed').execute();
      const [{ applied }, { items: queued }] = [await engine.statistics(), await engine.queues.list()];
      await host.close();
      assert.deepEqual({ applied, open, queued }, { applied: instances * (STEPS + 1), open: [], queued: [] });
      assert.deepEqual(await verifyWorkspace(dir), { instances, problems: [] });
    },
  };
}
