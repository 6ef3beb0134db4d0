// Run by `node`, once for each release: keeps a workspace as this version writes it, with all that the API says of it.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { createWorkspace } from '../api/create.ts';
import { openHost } from '../api/host.ts';
import { ManualClock } from '../engine/clock.ts';
import { TABLES } from '../store/migrations/001-tables.ts';
import { pack, stampTemplates, VERSIONS } from './archive.testing.ts';
import { readEverything } from './readings.testing.ts';
import { tellStory } from './story.testing.ts';

const ONLY_ON_A_SERVER = ['T_Engine', 'T_Change'];
const PEOPLE = ['clerk', 'finHead', 'chief', 'hrHead', 'netHead', 'lawyer', 'cashier', 'intern', 'p3', 'p33'];
const PASSWORD = '春眠不觉晓 2027';

async function record(dir) {
  await createWorkspace(dir, { sample: false, name: '某省分公司' });
  const clock = new ManualClock(Date.parse('2027-01-04T09:00:00+08:00'));
  const host = await openHost(dir, { clock });
  try {
    const { url } = await host.serveHttp({ port: 0 });
    const { tokens, commands } = await tellStory({ host, clock, url }, PASSWORD);
    for (const table of Object.keys(TABLES).filter((name) => !ONLY_ON_A_SERVER.includes(name))) {
      assert(await host.engine.db.selectFrom(table).selectAll().executeTakeFirst(), `${table} has no row`);
    }
    assert.deepEqual((await host.client().workspace.verify()).problems, []);
    stampTemplates(dir, clock.now());
    const ids = commands.map(({ command }) => command.id);
    const readings = await readEverything(url, tokens.admin, { people: PEOPLE, commands: ids });
    return { now: clock.now(), tokens, signIn: { person: 'clerk', password: PASSWORD }, commands, readings };
  } finally {
    await host.close();
  }
}

const file = join(VERSIONS, `${manifest.version}.zip`);
if (existsSync(file)) {
  console.error(`${file} exists, and later versions must open it as it is. Raise the version in package.json first.`);
  process.exit(1);
}
const dir = mkdtempSync(join(tmpdir(), 'liuzhuan-stored-'));
try {
  const recorded = await record(dir);
  // The log names this computer and its folders.
  rmSync(join(dir, 'logs'), { recursive: true });
  mkdirSync(VERSIONS, { recursive: true });
  writeFileSync(file, pack(dir, recorded), { flag: 'wx' });
  console.log(`Wrote ${file}, with ${Object.keys(recorded.readings).length} readings`);
} finally {
  rmSync(dir, { recursive: true, force: true });
}
