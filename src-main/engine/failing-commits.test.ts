import { expect, it, vi } from 'vitest';
import { CALLING_FLOW, DEADLINE_FLOW, openOffice, pass } from './office.testing.ts';

const SECOND = 1 / 60;
/** An engine that never waits is let through after this many, so that the test fails and does not hang. */
const MOST_FAULTS = 100;

/** As on a full disk, each write to the queue succeeds and its commit fails. */
function breakCommits(office) {
  const verbs = ['insert', 'update', 'delete'];
  const triggers = verbs.map(
    (verb) => `create trigger full_${verb} after ${verb} on T_Queue begin insert into child values (1); end`,
  );
  office.sql(`create table parent (id integer primary key);
    create table child (id references parent deferrable initially deferred); ${triggers.join(';')}`);
  const disk = { faults: 0, mend: () => office.sql(verbs.map((verb) => `drop trigger full_${verb}`).join(';')) };
  office.engine.events.on('fault', () => ++disk.faults === MOST_FAULTS && disk.mend());
  return disk;
}

async function expectOneTryASecond(office, disk) {
  await office.engine.idle();
  const first = disk.faults;
  await office.advance(3 * SECOND);
  expect(first).toBeGreaterThan(0);
  expect(disk.faults).toBe(4 * first);
  disk.mend();
  await office.advance(SECOND);
  await office.expectSound();
}

it('tries a deadline once a second while no commit succeeds', async () => {
  const office = await openOffice({ flows: [DEADLINE_FLOW] });
  const instance = await office.begin({ flow: 'timed', to: undefined });
  const disk = breakCommits(office);
  await office.advance(60);
  await expectOneTryASecond(office, disk);
  expect(office.todo(instance)).toEqual(['secretary@rescue']);
});

it('tries a stored command once a second while no commit succeeds', async () => {
  const office = await openOffice();
  const instance = await office.begin();
  const setPaused = (pausedLanes) => office.engine.queues.configure(() => ({ pausedLanes }), {});
  await setPaused(['normal']);
  await office.submit(pass(instance), { respondAsync: true });
  const disk = breakCommits(office);
  await setPaused([]);
  await expectOneTryASecond(office, disk);
  expect(await office.log(instance)).toHaveLength(2);
});

it('repeats a call once a second while its answer cannot be committed', async () => {
  const office = await openOffice({ flows: [CALLING_FLOW] });
  const instance = await office.begin({ flow: 'lookup', to: undefined });
  const disk = breakCommits(office);
  const call = vi.fn().mockResolvedValue({ score: 7 });
  office.engine.handle({ call });
  await expectOneTryASecond(office, disk);
  expect(call).toHaveBeenCalledTimes(5);
  expect(office.todo(instance)).toEqual(['chief@check']);
});
