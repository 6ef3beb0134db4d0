import { expect, test } from 'vitest';
import { openConsole } from './console.testing.ts';
import { DAY, HOUR } from './stuck.testing.ts';

test('a directory change is previewed: the work that it strands, and the flows that it leaves with nobody', async () => {
  const desk = await openConsole();
  await desk.start('Already', { to: ['hrHead'] });
  await desk.deactivate('hrHead');
  await desk.start('Unharmed');
  await desk.start('Before filing', { disposal: 'submitForFiling' });
  const { impact } = desk.window.directory;
  expect(await impact({ people: [desk.person('secretary', { name: '机要员' })] })).toEqual({
    stranded: { total: 0, items: [] },
    flows: [],
    unproved: [],
  });
  const { stranded, flows } = await impact({ people: [desk.person('secretary', { active: false })] });
  expect(stranded.items).toMatchObject([{ title: 'Before filing', causes: [{ kind: 'nobody' }] }]);
  expect(flows).toMatchObject([{ flow: 'errand', message: { en: expect.stringContaining('finds nobody at "归档"') } }]);
  expect(desk.person('secretary').active).toBe(true);
});

test('the heat map has what waits, and the median and 95th percentile by status and department', async () => {
  const desk = await openConsole();
  const holderAt = (index) => (index < 10 ? 'finHead' : 'lawHead');
  const instances = [];
  for (let index = 0; index < 22; index++) instances.push(await desk.start(`${index}`, { to: [holderAt(index)] }));
  for (const [index, instance] of instances.slice(0, 20).entries()) {
    await desk.advance(HOUR);
    await desk.act(holderAt(index), 'send', { instance, disposal: 'approve' });
  }
  const { rows } = await desk.window.operations.heat({ key: 'errand' });
  const figures = rows.map((row) => [
    row.status,
    row.department,
    row.waiting,
    row.measured,
    row.median / HOUR,
    row.p95 / HOUR,
  ]);
  expect(figures).toEqual([
    ['review', undefined, 2, 20, 10, 19],
    ['review', '12', 2, 10, 15, 20],
    ['review', '11', 0, 10, 5, 10],
  ]);
  await desk.advance(2 * DAY);
  expect((await desk.window.operations.heat({ key: 'errand', days: 1 })).instances).toBe(0);
});
