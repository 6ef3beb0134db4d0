import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, test } from 'vitest';
import { temporaryFolder } from '../../src-main/store/testing/folders.testing.ts';

let cache;
beforeEach(() => {
  cache = temporaryFolder();
});

/** A process that writes half of a program, says so, and writes the rest when its stdin ends. */
function installer(content) {
  const script = `
    import { appendFileSync } from 'node:fs';
    import { text } from 'node:stream/consumers';
    import { installProgram } from '${new URL('./cache.js', import.meta.url)}';
    const program = await installProgram('tool', async (folder) => {
      appendFileSync(folder + '/tool', '${content}');
      console.error('half');
      if (await text(process.stdin)) throw new Error('the download broke');
      appendFileSync(folder + '/tool', ' whole');
      return folder + '/tool';
    });
    process.stdout.write(program);`;
  return spawn(process.execPath, ['--input-type=module', '-e', script], {
    env: { ...process.env, LIUZHUAN_CACHE: cache },
  });
}

const firstWords = async (child) => String((await once(child.stderr, 'data'))[0]);

function finish(child) {
  child.stdin.end();
  return text(child.stdout);
}

test('a second installer waits for the first, and uses its result', async () => {
  const first = installer('first');
  expect(await firstWords(first)).toBe('half\n');
  const second = installer('second');
  expect(await firstWords(second)).toContain('Waiting for another process');

  const [program, same] = await Promise.all([finish(first), finish(second)]);
  expect(same).toBe(program);
  expect(readFileSync(program, 'utf8')).toBe('first whole');
});

test.each([
  ['killed', (child) => child.kill('SIGKILL')],
  ['failed', (child) => child.stdin.end('fail')],
])('a %s install is cleared away and done again', async (_name, interrupt) => {
  const first = installer('first');
  await firstWords(first);
  interrupt(first);
  await once(first, 'exit');

  const program = await finish(installer('second'));
  expect(readFileSync(program, 'utf8')).toBe('second whole');
  expect(readdirSync(join(cache, 'tool'))).toHaveLength(2);
});

test('a program deleted from the cache is installed again', async () => {
  rmSync(dirname(await finish(installer('first'))), { recursive: true });
  expect(readFileSync(await finish(installer('second')), 'utf8')).toBe('second whole');
});
