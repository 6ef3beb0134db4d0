import { expect, test, vi } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { verifyWorkspace } from '../../engine/verify/verify.ts';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { initWorkspace } from '../../store/workspace.ts';
import { failureOf, openOffice, serve } from '../office.testing.ts';

const MINUTE = 60_000;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

async function emptySample() {
  const [dir, clock] = [temporaryFolder(), new ManualClock(Date.parse('2027-03-01T09:00:00+08:00'))];
  await initWorkspace(dir, { sample: true });
  return { ...(await serve(dir, { clock })), clock };
}

test('only the sample has a load generator and fault switches', async () => {
  const { drill } = (await openOffice()).window;
  expect(await failureOf(drill.setFault({ fault: 'database', on: true }))).toBe('conflict');
  expect(await failureOf(drill.setLoad({ load: {} }))).toBe('conflict');
  expect(await drill.get()).toEqual({ faults: [], run: null });
});

test('generated load meets each switched fault, stops by itself, and recovers on the next try', async () => {
  const { window, host, clock, dir } = await emptySample();
  const { drill, queues } = window;
  const advance = (minutes) => clock.advanceTo(clock.now() + minutes * MINUTE, async () => {});
  const causes = async () => (await queues.causes({ queue: 'error' })).map(({ cause }) => cause.split(' ')[1]).sort();
  expect(await failureOf(drill.setLoad({ load: { seconds: 301 } }))).toBe('invalid-input');
  for (const fault of ['zones', 'gateway']) await drill.setFault({ fault, on: true });
  await drill.setLoad({ load: { seconds: 30, rate: 50 } });
  await eventually(async () => expect(await causes()).toEqual(['file', 'gateway']));
  await drill.setFault({ fault: 'database', on: true });
  await eventually(async () => expect(await causes()).toEqual(['database', 'file', 'gateway']));
  await advance(0.5);
  await eventually(async () => expect((await drill.get()).run).toBeNull());

  for (const fault of ['zones', 'gateway', 'database']) await drill.setFault({ fault, on: false });
  await host.engine.idle();
  await advance(5);
  await host.engine.idle();
  expect((await host.engine.queues.list()).items).toEqual([]);
  expect((await verifyWorkspace(dir)).problems).toEqual([]);
}, 120_000);
