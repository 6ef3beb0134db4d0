import assert from 'node:assert/strict';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { startCluster } from '../../src-main/store/testing/cluster.testing.ts';
import { type Contender, STEPS } from '../workload.ts';

const PATIENCE_SECONDS = 600;

/** DBOS at its best: an action is answered once it is stored, and only the workflow's end is awaited. */
export async function open(): Promise<Contender> {
  const cluster = await startCluster({ durable: true });
  let completed = 0;
  async function collect() {
    for (let step = 1; step <= STEPS; step++) assert.ok(await DBOS.recv(`step${step}`, PATIENCE_SECONDS));
  }
  const approval = DBOS.registerWorkflow(collect, { name: 'approval' });
  const tuning = { runAdminServer: false, notificationCoalesceMs: 1, systemDatabasePoolSize: 10 };
  DBOS.setConfig({ name: 'peer', systemDatabaseUrl: cluster.url, logLevel: 'error', ...tuning });
  await DBOS.launch();
  return {
    async runInstance(id, timed) {
      const workflow = await timed(() => DBOS.startWorkflow(approval, { workflowID: id })());
      for (let step = 1; step <= STEPS; step++) await timed(() => DBOS.send(id, { opinion: 'agreed' }, `step${step}`));
      await workflow.getResult();
      completed++;
    },
    async close({ instances }) {
      await DBOS.shutdown();
      await cluster.remove();
      assert.equal(completed, instances);
    },
  };
}
