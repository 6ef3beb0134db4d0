import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { MAX_COMMANDS_AT_ONCE } from '../../src-main/api/limits.ts';
import type { Client } from '../../src-main/api/router.ts';
import { writeFlow } from '../../src-main/core/flow/file.ts';
import { ADMIN } from '../history/office.ts';
import { bpmn, descriptor, dump, flowFile, staffId, staffList } from './inputs.ts';
import { ABSENT, type Trial } from './trial.ts';

export const CIRCULATED = '待传阅的通知';

/** What the other measurements start from. It also has the reading threads started. */
export async function prepare({ sizes }: Trial, { imports, flows, directory, operations, commands }: Client) {
  const [flow] = (await imports.convert({ file: descriptor(5) })).flows;
  assert(flow);
  await flows.publish({ files: [{ name: 'legacy', text: writeFlow(flow) }] });
  await directory.import({ file: await staffList(sizes.people, 'csv', 0) });
  await operations.search({ limit: 1 });
  const start = { action: 'start', flow: 'approval-5', title: CIRCULATED, disposal: 'submit' } as const;
  const answer = await commands.submit({ id: randomUUID(), actor: 'u1', ...start, to: [ADMIN] });
  assert.equal(answer.result, 'applied');
  return answer.instance;
}

export async function overHttp(trial: Trial, client: Client, instance: string): Promise<void> {
  const { operations, imports, directory, flows, repairs } = client;
  const { sizes } = trial;
  const time = trial.timer('HTTP');

  const byWord = await time('Search, a word that matches nothing', () => operations.search({ search: ABSENT }));
  const byValue = await time('Search, a value in any field', () => operations.search({ value: ABSENT }));
  assert.deepEqual([byWord.items, byValue.items], [[], []]);
  assert((await time('Stuck list', () => operations.stuck())).total > 0);
  assert((await time('Heat map', () => operations.heat({ key: 'approval-5', days: 365 }))).instances > 0);
  assert.deepEqual((await time('Verify', () => client.workspace.verify())).problems, []);

  const text = await flowFile('proved', sizes.statuses).text();
  await time('Proof, with the directory growing too', () => flows.publish({ files: [{ name: 'proved', text }] }));

  for (const format of ['csv', 'xlsx'] as const) {
    const file = await staffList(sizes.people, format, trial.next());
    const feature = format === 'csv' ? 'Import, staff CSV' : 'Import, staff XLSX';
    assert.equal((await time(feature, () => directory.import({ file }))).changed.length, sizes.people);
  }
  for (const [feature, file] of [
    ['Import, OSWorkflow', descriptor(sizes.steps)],
    ['Import, BPMN', bpmn(sizes.steps)],
  ] as const) {
    const [flow] = (await time(feature, () => imports.convert({ file }))).flows;
    assert(flow && flow.statuses.length >= sizes.steps);
  }

  const to = Array.from({ length: sizes.readers }, (_, index) => staffId(index));
  const circulate = { id: randomUUID(), actor: ADMIN, action: 'circulate', instance, to } as const;
  assert.equal((await time('Circulation', () => client.commands.submit(circulate))).result, 'applied');

  await flows.publish(await trial.newVersion());
  await time('Migration to a new flow version', async () => {
    const ids = (await operations.outdated()).items.flatMap(({ instances }) => instances);
    assert(ids.length > 0);
    while (ids.length > 0) {
      const some = ids.splice(0, MAX_COMMANDS_AT_ONCE);
      const orders = some.map((one) => ({ id: randomUUID(), action: 'migrate', instance: one }) as const);
      const { answers } = await repairs.apply({ repairs: orders, reason: 'A new version' });
      assert(answers.every(({ result }) => result === 'applied'));
    }
  });
}

export async function dataOverHttp(trial: Trial, { imports }: Client): Promise<void> {
  const { entries } = trial.sizes;
  const files = dump(entries, trial.next() * entries);
  const events = await trial.timer('HTTP')('Import, OSWorkflow data', async () =>
    Array.fromAsync(await imports.osworkflow({ files })),
  );
  assert.equal(events.at(-1)?.report?.tables[0]?.imported, entries);
}
