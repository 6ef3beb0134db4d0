import assert from 'node:assert/strict';
import { App } from '../e2e/support/app.ts';
import setup, { openDisplay } from '../e2e/support/setup.ts';
import { disconnect } from '../src-main/store/dialects/servers.ts';
import { openSqlite } from '../src-main/store/dialects/sqlite.ts';
import { upgrade } from '../src-main/store/migrations/upgrade.ts';
import { dataOnCommandLine, onCommandLine, serve } from './features/command-line.ts';
import { dataOverHttp, overHttp, prepare } from './features/http.ts';
import { staffId } from './features/inputs.ts';
import { FEATURES, type Feature, Trial, WAYS } from './features/trial.ts';
import { inWindow } from './features/window.ts';
import { machine, printTable } from './figures.ts';
import { fill } from './history/fill.ts';
import { databaseOf, remove } from './history/kept.ts';

async function measureAt(scale: number): Promise<Trial> {
  const app = new App({ language: 'en', theme: 'light' });
  const trial = new Trial(scale, app.folder);
  try {
    await fill(trial.workspace, trial.sizes);
    const database = databaseOf(trial.workspace);
    const connections = openSqlite(database);
    await trial.timer('opening')("A schema migration's copy", () => upgrade(connections, database));
    await disconnect(connections);
    {
      await using server = await serve(trial);
      await overHttp(trial, server.client, await prepare(trial, server.client));
      await onCommandLine(trial);
      await server.client.flows.publish(await trial.newVersion());
    }
    await inWindow(trial, app);
    await app.close();
    assert.deepEqual(app.errors, []);
    await using server = await serve(trial);
    const { unread } = await server.client.lists.counts({ person: staffId(trial.sizes.readers - 1) });
    assert.equal(unread, 2, 'The last reader has both circulations');
    // These come last, since they add instances.
    await dataOverHttp(trial, server.client);
    await dataOnCommandLine(trial);
    return trial;
  } finally {
    await app.close();
    await remove(app.folder);
  }
}

await setup();
const stopDisplay = await openDisplay();
try {
  const [usual, tenfold] = [await measureAt(1), await measureAt(10)];
  const whole = (value: number) => Math.round(value).toLocaleString('en');
  const rows = (Object.keys(FEATURES) as Feature[]).flatMap((feature) =>
    WAYS.flatMap((way) => {
      const [small, large] = [usual, tenfold].map(({ milliseconds }) => milliseconds.get(`${feature}|${way}`));
      if (small === undefined || large === undefined) return [];
      const size = `${whole(usual.sizes[FEATURES[feature]])} ${FEATURES[feature]}`;
      return [[feature, way, size, whole(small), whole(large), `${(large / small).toFixed(1)} ×`]];
    }),
  );
  console.log(`One run on ${machine}\n`);
  printTable(['Feature', 'Way in', 'Size', 'ms', 'ms at ten times', 'Growth'], rows);
} finally {
  stopDisplay();
}
