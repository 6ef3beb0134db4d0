import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { commandSchema } from '../core/command.ts';
import { Engine } from '../engine/engine.ts';
import { moveToServer } from '../engine/move.ts';
import { openOffice, pass } from '../engine/office.testing.ts';
import { holdPassword } from '../store/dialects/address.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { usePostgres } from '../store/testing/places.testing.ts';
import { liuzhuan } from './cli.testing.ts';

const postgres = usePostgres();

const contentsOf = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${parentPath} ${name} ${hash('sha1', readFileSync(join(parentPath, name)))}`);

it('moves a workspace to a server with its files, queue and command ids, and leaves the original as it was', async () => {
  const office = await openOffice();
  const instance = await office.begin({ id: 'first', title: '零\0字', attachments: [await office.attach('正文.txt')] });
  await Promise.all(Array.from({ length: 600 }, () => office.begin()));
  const mend = office.breakWrites(instance);
  expect(await office.submit(pass(instance))).toEqual({ result: 'queued' });
  mend();
  const [target, database] = [join(temporaryFolder(), '新'), await postgres.place()];
  const move = (url, folder = target) => moveToServer(office.dir, folder, url, () => {});
  await expect(move(database)).rejects.toMatchObject({ code: 'locked' });
  await office.engine.close();
  const before = contentsOf(office.dir);
  await expect(move(database, office.dir)).rejects.toMatchObject({ code: 'not-empty' });
  for (const taken of [join(office.dir, 'liuzhuan.db'), join(office.dir, 'Temp/copy')])
    await expect(move(database, taken)).rejects.toMatchObject({ code: 'not-empty' });
  await expect(move(`${database}_missing`)).rejects.toMatchObject({ code: 'database-refused' });
  expect(existsSync(target)).toBe(false);

  const { status, stdout, stderr } = await liuzhuan('database', 'move', database, target, '--workspace', office.dir);
  expect([status, stdout]).toEqual([0, '601 instances checked, 0 problems\n']);
  expect(stderr).toMatch(/files: 100%.*rows: 50%.*Verifying: 100%/s);

  holdPassword(database);
  const engine = await Engine.open(target, { clock: office.clock });
  onTestFinished(() => engine.close());
  await office.clock.advanceTo(office.clock.now() + 5 * 60_000, engine.idle);
  const onward = pass(instance, { id: 'on', actor: 'lawHead', disposal: 'pass2', to: ['netHead'] });
  expect(await engine.submit(commandSchema.parse(onward), { id: 'test' })).toMatchObject({ revision: 3 });
  expect(await engine.lookUp('test', 'first')).toMatchObject({ result: 'applied' });
  await engine.idle();
  expect(contentsOf(office.dir)).toEqual(before);
});

it('tests a server, and makes a workspace on it', async () => {
  const [dir, database] = [temporaryFolder(), await postgres.place()];
  expect(await liuzhuan('init', dir, '--database', database, '--owner', '王芳')).toMatchObject({ status: 0 });
  expect(existsSync(join(dir, 'liuzhuan.db'))).toBe(false);
  expect(await liuzhuan('database', 'test', database)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^PostgreSQL, which holds a workspace\n(ok .*\n){7}$/),
  });
});
