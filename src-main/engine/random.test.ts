import { expect, it } from 'vitest';
import { writeFlow } from '../core/flow/file.ts';
import { hasEnded } from '../core/instance.ts';
import { randomCommand } from '../core/property/commands.testing.ts';
import { directory, randomFlows } from '../core/property/flows.testing.ts';
import { diceFor } from '../core/property/random.testing.ts';
import { MemoryWorkspace } from '../core/scenario/memory.ts';
import { openVisitsOf } from '../core/tree/walk.ts';
import { ENGINE } from './answer.ts';
import { BY, openOffice } from './office.testing.ts';

const SEEDS = Number(process.env.LIUZHUAN_ENGINE_SEEDS ?? 20);
const COMMANDS = 400;

it.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
  'gives the same results as the pure core, in random batches with restarts (seed %i)',
  async (seed) => {
    const dice = diceFor(seed);
    const { flows } = randomFlows(dice, { loopsRoundSplits: true });
    const office = await openOffice();
    await office.engine.catalog.changeDirectory(() => directory, BY);
    await office.engine.catalog.publish(
      flows.map((flow) => ({ name: flow.key, text: writeFlow(flow) })),
      BY,
    );
    const memory = new MemoryWorkspace({ directory, flows, timeZone: 'Asia/Shanghai', series: [] }, office.clock.now());

    let ids = [];
    let batch = [];
    const translated = (value) =>
      JSON.parse(
        JSON.stringify(value).replace(
          /(?<=")i(\d+)(?=[".])/g,
          (_, number) => ids[[...memory.rows.keys()].indexOf(`i${number}`)],
        ),
      );
    async function flush() {
      if (batch.length === 0) return;
      const answers = await Promise.all(
        batch.map(({ command, caller }) => office.engine.submit(translated(command), caller)),
      );
      expect(answers.map((answer) => answer.refusal?.code ?? answer.result)).toEqual(
        batch.map(({ expected }) => expected),
      );
      batch = [];
      await office.engine.idle();
      ids = (await office.engine.db.selectFrom('T_Instance').select('id').orderBy('id').execute()).map(({ id }) => id);
      if (dice.chance(0.1)) await office.restart();
    }

    function nextCommand() {
      const open = [...memory.rows.values()].map(({ instance }) => instance).filter((one) => !hasEnded(one));
      if (open.length === 0) return { command: { actor: 'eve', action: 'start', flow: 'main', title: 't' } };
      const [call] = open.flatMap((one) =>
        openVisitsOf(one, 'call').map(({ visit }) => ({ instance: one.id, visit: visit.id })),
      );
      if (call && dice.chance(0.3)) return { command: { action: 'answer', ...call }, caller: ENGINE };
      return randomCommand(dice, memory, { admins: true });
    }

    for (let sent = 0; sent < COMMANDS; sent++) {
      const { command: given, asAdmin = false, caller = { id: 'test', admin: asAdmin } } = nextCommand();
      const command = { id: `c${sent}`, ...given };
      // Commands to different instances have no order between them.
      if (batch.at(-1)?.command.instance !== command.instance) await flush();
      const { refusal, effects = [] } = memory.submit(command, asAdmin);
      batch.push({ command, caller, expected: refusal?.code ?? 'applied' });
      // The core's workspace carries on at once, and the engine only after the batch.
      if (memory.rows.size > ids.length || effects.some(({ kind }) => kind === 'continue') || dice.chance(0.1))
        await flush();
    }
    await flush();

    for (const { instance, participants } of memory.rows.values()) {
      const expected = translated({ instance, participants: Object.fromEntries(participants) });
      const stored = await office.engine.read((family) => ({
        instance: family.instance(expected.instance.id),
        participants: Object.fromEntries(family.participants(expected.instance.id).map((one) => [one.person, one])),
      }));
      expect(stored).toEqual(expected);
    }
    await office.expectSound();
  },
);
