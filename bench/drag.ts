import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import react from '@vitejs/plugin-react';
import { build, preview } from 'vite';
import { stringify } from 'yaml';
import { centreOf, find, openFlowFile, proof } from '../e2e/steps/designer.ts';
import { App } from '../e2e/support/app.ts';
import setup, { openDisplay } from '../e2e/support/setup.ts';
import { disposals, statuses } from './drag/graph.ts';
import { machine, median, printTable } from './figures.ts';

const ROUNDS = 5;
const FRAMES = 60;
const DRAGGED = 's262';
const LIMIT = 1.5;
const PATIENCE = { timeout: 120_000 };

interface Trial {
  frame: number;
  busy: number;
  drop: number;
}

const boxOn = (page: Page) => page.locator(`.react-flow__node[data-id="${DRAGGED}"]`);

/** Takes the box twice round a circle, each step once the last is drawn. A step is wider than the grid. */
async function trial(page: Page, zoom: number, side: number): Promise<Trial> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    1000 *
    ((await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ??
      Number.NaN);
  await page.bringToFront();
  const start = await centreOf(boxOn(page));
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x - 6, start.y, { steps: 2 });
  await page.waitForTimeout(500);

  const before = await busy();
  const elapsed = await boxOn(page).evaluate(
    async (box, { x, y, radius, frames }) => {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      for (let frame = 1; frame <= frames; frame++) {
        const angle = (4 * Math.PI * frame) / frames;
        const [clientX, clientY] = [x + radius * Math.sin(angle), y + radius * (1 - Math.cos(angle))];
        const was = box.style.transform;
        box.dispatchEvent(new MouseEvent('mousemove', { clientX, clientY, buttons: 1, bubbles: true, view: window }));
        for (let waited = 0; waited === 0 || box.style.transform === was; waited++) {
          if (waited > frames) throw new Error('The box did not follow the pointer.');
          await new Promise(requestAnimationFrame);
        }
      }
      return performance.now() - began;
    },
    { ...start, radius: Math.max(95 * zoom, 15), frames: FRAMES },
  );
  const after = await busy();

  await page.mouse.move(start.x - 3 + side * 24 * zoom, start.y);
  const held = await busy();
  await page.mouse.up();
  await page.waitForTimeout(1000);
  const drop = (await busy()) - held;
  await devtools.detach();
  return { frame: elapsed / FRAMES, busy: (after - before) / FRAMES, drop };
}

async function press(page: Page, name: string) {
  await page.getByRole('button', { name }).click();
  await page.waitForTimeout(300);
}

const viewOf = (page: Page) =>
  page.locator('.react-flow__viewport').evaluate((viewport) => {
    const { a: zoom, e: x, f: y } = new DOMMatrix(viewport.style.transform);
    return { x, y, zoom, width: viewport.clientWidth, height: viewport.clientHeight };
  });

await setup();
const stopDisplay = await openDisplay();
const app = new App({ language: 'en', theme: 'light' });
const site = {
  root: join(import.meta.dirname, 'drag'),
  logLevel: 'error',
  build: { outDir: join(app.folder, 'bare') },
} as const;
await build({ ...site, plugins: [react()] });
const server = await preview({ ...site, preview: { host: '127.0.0.1', port: 0 } });
try {
  const designer = await app.launch();
  await openFlowFile(
    designer,
    'large.flow.yaml',
    stringify({ format: 'liuzhuan.flow/1', key: 'large', statuses, disposals }),
  );
  await expect(proof(designer)).toContainText(/Every route|Not exhaustive/, PATIENCE);

  const rows: string[][] = [];
  for (const view of ['whole flow', 'close up', 'least zoom with words']) {
    if (view === 'close up') await find(designer, DRAGGED);
    if (view === 'least zoom with words') {
      while (await boxOn(designer).locator('.status-name').isVisible()) await press(designer, 'Zoom out');
      await press(designer, 'Zoom in');
    }
    await designer.waitForTimeout(500);
    const seen = await viewOf(designer);
    const bare = await app.browse(
      `${server.resolvedUrls?.local[0]}#${encodeURIComponent(JSON.stringify(seen))}`,
      'bare',
    );
    await expect(bare.locator('.react-flow__edge')).toHaveCount(disposals.length, PATIENCE);
    const [ours, theirs]: [Trial[], Trial[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const turns = [
        [designer, ours],
        [bare, theirs],
      ] as const;
      for (const [page, trials] of round % 2 ? turns.toReversed() : turns)
        trials.push(await trial(page, seen.zoom, round % 2 ? -1 : 1));
      console.error(
        `${view}, round ${round + 1}/${ROUNDS}:`,
        JSON.stringify({ designer: ours.at(-1), bare: theirs.at(-1) }),
      );
    }
    await bare.close();
    for (const [figure, name] of [
      ['frame', 'frame time'],
      ['busy', 'main thread per frame'],
      ['drop', 'main thread after a drop'],
    ] as const) {
      const typical = (trials: Trial[]) => median(trials.map((one) => one[figure]));
      const [one, other] = [typical(ours), typical(theirs)];
      rows.push([view, name, ...[one, other, one / other].map((value) => value.toFixed(2))]);
      if (figure === 'frame' && one > LIMIT * other) process.exitCode = 1;
    }
  }
  console.log(`Medians of ${ROUNDS} drags among ${statuses.length} statuses on ${machine}\n`);
  printTable(['View', 'Figure', 'Designer ms', 'Bare ms', 'Ratio'], rows);
  console.log(`\nFrame time is ${process.exitCode ? 'over' : 'within'} ${LIMIT} times that of bare React Flow.`);
} finally {
  await app.close();
  await server.close();
  stopDisplay();
  rmSync(app.folder, { recursive: true, force: true });
}
