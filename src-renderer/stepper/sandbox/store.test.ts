import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFlow } from '../../../src-main/core/flow/file.ts';
import { readScenarios } from '../../../src-main/core/scenario/file.ts';
import { MemoryWorkspace } from '../../../src-main/core/scenario/memory.ts';
import { writeScenarios } from '../../../src-main/core/scenario/write.ts';
import { offersFor } from '../../../src-main/core/view/offers.ts';
import { readUserText } from '../../../src-main/interchange/files.ts';
import { loadDirectory } from '../../../src-main/interchange/scenarios.ts';
import { createStepping } from './store.ts';

const folder = join(import.meta.dirname, '../../../scenarios');
const directory = await loadDirectory(join(folder, 'people.csv'));
const flows = await Promise.all(
  (await readdir(join(folder, 'flows'))).map(async (name) =>
    readFlow((await readUserText(join(folder, 'flows', name))).text, name),
  ),
);
const proxies = [{ id: 'away', person: 'lawHead', proxy: 'finHead', from: 0, to: 2 ** 50 }];
const setup = {
  directory: { ...directory, proxies },
  flows,
  admins: ['root'],
  timeZone: 'Asia/Shanghai',
  series: [],
  laterFlows: {},
};
const stage = { setup, clock: Date.parse('2026-03-02T09:00:00+08:00') };
const people = directory.people.map(({ id }) => id);

/** Without ids, which differ from one workspace to the next. */
const standingIn = (workspace) =>
  [...workspace.rows.values()].map((rows) => {
    const { instance, todo, unread, log } = workspace.observe(rows);
    return [
      instance.state,
      todo.map(({ person, status }) => [person, status]),
      unread.map(({ person, kind, step }) => [person, kind, step]),
      log.map(({ actor, action }) => [actor, action]),
    ];
  });

function commandsIn(workspace, pick) {
  const actor = pick(people);
  return [...workspace.rows.keys()].flatMap((instance) =>
    offersFor(workspace, instance, actor, workspace.world(actor === 'root'))
      .actions.filter(({ command }) => !['void', 'suspend', 'amend', 'save'].includes(command.action))
      .map(({ command, pick: wanted }) => ({
        ...command,
        id: 'x',
        actor,
        instance,
        opinion: '好',
        to: wanted && [pick(wanted.among ?? people)],
      })),
  );
}

test.each([1, 2, 3])('a recorded walk does what its commands do, and replays from its file (seed %i)', async (seed) => {
  let state = seed;
  const pick = (list) => {
    state = (state * 48_271) % 2_147_483_647;
    return list[state % list.length];
  };
  const stepping = createStepping('consult', stage, 'clerk');
  const { workspace } = stepping.store.getState().sandbox;
  for (const flow of ['consult', 'outgoing', 'consult'])
    await stepping.submit({ id: 'x', action: 'start', actor: 'clerk', flow });

  for (let turn = 0; turn < 300; turn++) {
    const command = pick(commandsIn(workspace, pick));
    if (!command) continue;
    const direct = new MemoryWorkspace(setup, stage.clock);
    for (const [id, rows] of workspace.rows) direct.rows.set(id, structuredClone(rows));
    const world = direct.world.bind(direct);
    direct.world = (admin) => ({ ...world(admin), newInstanceId: () => crypto.randomUUID() });
    const { refusal } = direct.submit(command, command.actor === 'root');
    expect(await stepping.submit(command).catch(({ code }) => code)).toBe(refusal?.code);
    expect(standingIn(workspace)).toEqual(standingIn(direct));
  }

  const { script } = stepping.store.getState();
  expect(script.filter((step) => step.document).length).toBeGreaterThan(5);
  const text = writeScenarios({ directory: 'people.csv', flows: ['a'], scenarios: [{ name: 'walk', steps: script }] });
  await stepping.play(stage, readScenarios(text, 'walk').scenarios[0].steps);
  expect(stepping.store.getState().stopped).toBeUndefined();
  expect(standingIn(stepping.store.getState().sandbox.workspace)).toEqual(standingIn(workspace));
});
