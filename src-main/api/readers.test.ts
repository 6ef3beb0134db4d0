import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Unavailable } from '../engine/answer.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { initWorkspace } from '../store/workspace.ts';
import { Reader } from './readers.ts';

it('starts no thread for a read that comes after it has closed, which would keep the process alive', async () => {
  const dir = join(temporaryFolder(), 'office');
  await initWorkspace(dir);
  const reader = new Reader(dir);
  onTestFinished(() => reader.close());
  expect(await reader.read('counters', undefined)).toEqual([]);
  await reader.close();
  await expect(reader.read('counters', undefined)).rejects.toThrow(Unavailable);
});
