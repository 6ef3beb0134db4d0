import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../engine/engine.ts';
import { Tokens } from '../engine/tokens.ts';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import { databaseFile } from '../store/workspace.ts';
import { madeWorkspace, serve } from './office.testing.ts';

test('a write that is no command is told of a locked database too, and so is the sign-in link', async () => {
  const { dir, rest, token, signInLink } = await serve(await madeWorkspace());
  const settle = rest(await token('service')).bind(null, 'POST', '/commands/one/settle');
  const other = new Database(databaseFile(dir)).exec('begin immediate');
  onTestFinished(() => other.close());
  expect(await settle()).toMatchObject({ status: 503, body: { message: expect.stringContaining('SQLITE_BUSY') } });
  await expect(signInLink()).rejects.toMatchObject({ code: 'inaccessible' });
  other.close();
  expect(await settle()).toEqual({ status: 200, body: { result: 'abandoned' } });
});

test.each([
  [new DatabaseAway('the server is shutting down'), 'unreachable'],
  [new Database.SqliteError('database or disk is full', 'SQLITE_FULL'), 'inaccessible'],
])('an engine that meets "%s" while it starts does not call the workspace damaged', async (error, code) => {
  const dir = await madeWorkspace();
  const reload = vi.spyOn(Tokens.prototype, 'reload').mockRejectedValue(error);
  onTestFinished(() => reload.mockRestore());
  await expect(Engine.open(dir)).rejects.toMatchObject({ code });
});
