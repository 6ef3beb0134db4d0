// Runs before each file of unit tests.
import { mkdtempSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import threads from 'node:worker_threads';
import { afterAll, expect, vi } from 'vitest';

const touchesStore = /src-main.(?!core)/.test(expect.getState().testPath);
const { LIUZHUAN_TEST_SQLSERVER, LIUZHUAN_TEST_POSTGRES, LIUZHUAN_TEST_STATEMENTS } = process.env;

if (touchesStore) {
  const data = mkdtempSync(join(tmpdir(), 'liuzhuan-data-'));
  process.env.LIUZHUAN_DATA = data;
  afterAll(() => rmSync(data, { recursive: true, force: true }));
}

if (touchesStore && LIUZHUAN_TEST_STATEMENTS) {
  await import('./statements.testing.ts');
  const collector = new URL('./statements.testing.ts', import.meta.url).href;
  threads.Worker = class extends threads.Worker {
    constructor(file, options) {
      super(file, /reads\.worker/.test(file) ? { ...options, execArgv: ['--import', collector] } : options);
    }
  };
  syncBuiltinESMExports();
}

const server = LIUZHUAN_TEST_SQLSERVER ?? LIUZHUAN_TEST_POSTGRES;
if (touchesStore && server) {
  const { emptyPlace } = await import('./places.testing.ts');
  const { isAboutSqlite } = await import('./about-sqlite.testing.ts');
  process.env.LIUZHUAN_DATABASE_PASSWORD = decodeURIComponent(new URL(server).password);
  const places = [];
  afterAll(async () => {
    for (const place of places) await place.remove();
  }, 600_000);
  vi.doMock('../workspace.ts', async (original) => {
    const actual = await original();
    async function initWorkspace(dir, settings = {}, seed = undefined) {
      if (settings.database || isAboutSqlite(expect.getState())) return actual.initWorkspace(dir, settings, seed);
      const place = await emptyPlace(server);
      places.push(place);
      return actual.initWorkspace(dir, { ...settings, database: place.url }, seed);
    }
    return { ...actual, initWorkspace };
  });
}
