import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../store/testing/folders.testing.ts';
import { openDesk } from './stuck.testing.ts';

/** A desk until the test ends, with short ways to what the operations console asks. */
export async function openConsole() {
  const desk = await openDesk(temporaryFolder(), Date.parse('2027-03-01T09:00:00+08:00'));
  onTestFinished(() => desk.host.close());
  return Object.assign(desk, {
    async repair(...repairs) {
      const withIds = repairs.map((repair) => ({ id: randomUUID(), ...repair }));
      const { answers } = await desk.window.repairs.apply({ repairs: withIds, reason: '运维处理' });
      return answers.map(({ result, refusal }) => refusal?.code ?? result);
    },
    get: (id) => desk.window.instances.get({ id }),
    stuck: async (query = {}) => (await desk.window.operations.stuck(query)).items,
    titles: async (query) => (await desk.window.operations.search(query)).items.map(({ title }) => title),
  });
}
