import { expect, test } from 'vitest';
import { openOffice, START } from './office.testing.ts';

const FLOOD = 6_000;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('with the normal lane flooded, a critical command waits for under a tenth as many commands as a normal one', async () => {
  const office = await openOffice();
  const waits = { normal: [], critical: [] };
  let answered = 0;
  async function send(urgency) {
    const before = answered;
    await office.submit({ ...START, urgency });
    waits[urgency].push(answered++ - before);
  }
  const flood = Array.from({ length: FLOOD }, () => send('normal'));
  // The critical lane is never empty either, so the normal one moves only if it is not starved.
  const critical = Array.from({ length: 32 }, async () => {
    while (waits.normal.length < FLOOD) await send('critical');
  });
  await Promise.all([...flood, ...critical]);
  expect(waits.critical.length).toBeGreaterThan(500);
  expect(mean(waits.critical)).toBeLessThan(mean(waits.normal) / 10);
}, 120_000);
