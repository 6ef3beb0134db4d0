import { hash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Engine } from '../engine/engine.ts';
import { temporaryFolder } from './testing/folders.testing.ts';
import { databaseFile, initWorkspace, openWorkspace } from './workspace.ts';

const PAGE = 8192;

async function newWorkspace() {
  const dir = join(temporaryFolder(), '办公室');
  await initWorkspace(dir);
  return dir;
}

async function open(dir) {
  const workspace = await openWorkspace(dir);
  onTestFinished(() => workspace.close());
  return workspace;
}

const bytesOf = (dir) =>
  readdirSync(dir, { withFileTypes: true }).map((one) => [
    one.name,
    one.isFile() && hash('sha256', readFileSync(join(dir, one.name))),
  ]);

const run = (dir, text) => new Database(databaseFile(dir)).exec(text).close();
const edit = (file, change) => writeFileSync(file, change(readFileSync(file)));
const editSettings = (change) => (dir) => edit(join(dir, 'workspace.json'), (bytes) => change(String(bytes)));
const enlarge = (dir) => run(dir, "insert into T_Draft values ('big', 0, null, zeroblob(40000000))");

describe('opening', () => {
  it('flushes every commit to disk, and locks from the beginning of a transaction', async () => {
    const { writer, dir, settings } = await open(await newWorkspace());
    expect(settings).toMatchObject({
      name: '办公室',
      timeZone: 'Asia/Shanghai',
      errorQueues: [5, 10, 15],
      sample: false,
    });
    expect((await sql`pragma synchronous`.execute(writer)).rows).toEqual([{ synchronous: 2 }]);
    const other = new Database(databaseFile(dir), { timeout: 0 });
    await writer.transaction().execute(async () => expect(() => other.exec('begin immediate')).toThrow(/locked/));
    other.close();
  });

  it('is for one engine at a time', async () => {
    const dir = await newWorkspace();
    const first = await openWorkspace(dir);
    await expect(openWorkspace(dir)).rejects.toMatchObject({ code: 'locked' });
    await first.close();
    expect((await open(dir)).fingerprint).toBe(first.fingerprint);
  });

  it('tells a restored copy from the original', async () => {
    const dir = await newWorkspace();
    const original = await openWorkspace(dir);
    await original.close();
    cpSync(dir, `${dir}.copy`, { recursive: true });
    rmSync(dir, { recursive: true });
    cpSync(`${dir}.copy`, dir, { recursive: true });
    expect((await open(dir)).fingerprint).not.toBe(original.fingerprint);
  });

  it('reads settings saved with a byte order mark', async () => {
    const dir = await newWorkspace();
    editSettings((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)(dir);
    expect((await open(dir)).settings.name).toBe('办公室');
  });

  it.each([
    ['newer', 'a later database', (dir) => run(dir, "update T_Tally set value = 99 where name = 'schema'")],
    ['newer', 'later settings', editSettings((text) => text.replace('workspace/1', 'workspace/2'))],
    ['bad-settings', 'a misspelt setting', editSettings((text) => text.replace('timeZone', 'timezone'))],
    ['bad-settings', 'settings cut short', editSettings((text) => text.slice(0, 30))],
    ['not-a-workspace', 'no settings', (dir) => rmSync(join(dir, 'workspace.json'))],
    ['damaged', 'no database', (dir) => rmSync(databaseFile(dir))],
    ['damaged', 'an empty database', (dir) => truncateSync(databaseFile(dir))],
    ['damaged', 'text for a database', (dir) => writeFileSync(databaseFile(dir), 'hello '.repeat(2000))],
    ['damaged', 'half a database', (dir) => truncateSync(databaseFile(dir), statSync(databaseFile(dir)).size / 2)],
    ['damaged', 'an overwritten page', (dir) => edit(databaseFile(dir), (bytes) => bytes.fill(7, PAGE * 9, PAGE * 10))],
    ['damaged', 'a missing table', (dir) => run(dir, 'drop table T_Step')],
    ['damaged', 'an unreadable directory', (dir) => run(dir, "update T_Record set body = '{'")],
    ['damaged', 'a large database cut short', (dir) => enlarge(dir) && truncateSync(databaseFile(dir), 36_000_000)],
    [
      'damaged',
      'a large database with its first table overwritten',
      (dir) => enlarge(dir) && edit(databaseFile(dir), (bytes) => bytes.fill(7, PAGE, PAGE * 2)),
    ],
  ])('refuses as %s, and leaves untouched, a workspace with %s', async (code, _, damage) => {
    const dir = await newWorkspace();
    damage(dir);
    const before = bytesOf(dir);
    await expect(Engine.open(dir)).rejects.toMatchObject({ code, words: { zh: expect.stringContaining(dir) } });
    expect(bytesOf(dir)).toEqual(before);
  });

  it('leaves the journal of a newer workspace that crashed as it is', async () => {
    const dir = await newWorkspace();
    const newer = new Database(databaseFile(dir)).exec("update T_Tally set value = 99 where name = 'schema'");
    cpSync(dir, `${dir}.crashed`, { recursive: true });
    newer.close();
    const data = () => bytesOf(`${dir}.crashed`).filter(([name]) => !name.endsWith('-shm'));
    const before = data();
    await expect(openWorkspace(`${dir}.crashed`)).rejects.toMatchObject({ code: 'newer' });
    expect(data()).toEqual(before);
  });
});

describe('making a workspace', () => {
  it('never overwrites one', async () => {
    const dir = await newWorkspace();
    const before = bytesOf(dir);
    await expect(initWorkspace(dir)).rejects.toMatchObject({ code: 'exists' });
    expect(bytesOf(dir)).toEqual(before);
  });

  it('makes nothing from bad settings, and names a path that cannot be a folder', async () => {
    const dir = join(temporaryFolder(), 'new');
    await expect(initWorkspace(dir, { timeZone: 'Nowhere' })).rejects.toThrow(/timeZone/);
    expect(existsSync(dir)).toBe(false);
    writeFileSync(dir, '');
    await expect(initWorkspace(dir)).rejects.toMatchObject({ code: 'inaccessible' });
  });
});
