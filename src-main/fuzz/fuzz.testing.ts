import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { createContext, Script } from 'node:vm';
import * as fc from 'fast-check';
import { expect } from 'vitest';

const TIMES = Number(process.env.LIUZHUAN_FUZZ ?? 1);
const SEED = Number(process.env.LIUZHUAN_SEED ?? 1);
const HANG = 30_000;
const ROOT = join(import.meta.dirname, '../..');

export const TIME_LIMIT = { timeout: 120_000 * TIMES };

/** What JavaScript says when a program has a bug, and no user can act on. */
const INTERNAL =
  /Cannot (read|set|convert|destructure)|is not (a function|iterable)|Maximum call stack|Invalid (time value|array length|typed array)|\[object Object\]/;

export const projectFiles = (...patterns) =>
  globSync(patterns, { cwd: ROOT })
    .sort()
    .map((name) => ({ name: name.replaceAll('\\', '/'), bytes: readFileSync(join(ROOT, name)) }));

export function expectClear(message) {
  expect(message).toMatch(/\p{L}/u);
  expect(message).not.toMatch(INTERNAL);
}

const isRefusal = (error) =>
  ['InputError', 'WorkspaceError'].includes(error.name) || (error.status >= 400 && error.status < 500);

const context = createContext({});
const call = new Script('run()');
/** Stops even a loop that never yields. */
const withinLimit = (run) => call.runInContext(Object.assign(context, { run }), { timeout: HANG });

/**
 * `read` must finish, or refuse in clear words, whatever it is given. It may check its result, too. That some inputs
 * are accepted shows that the edits reach further than the reader's first check.
 */
export async function fuzz(inputs, runs, read, { refuses = isRefusal } = {}) {
  let accepted = 0;
  let last;
  const property = fc.asyncProperty(inputs, async (input) => {
    last = input;
    try {
      await withinLimit(() => read(input));
      accepted++;
    } catch (error) {
      if (error.name === 'AssertionError' || error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' || !refuses(error))
        throw error;
      expectClear(error.message);
    }
  });
  const options = { seed: SEED, numRuns: runs * TIMES, endOnFailure: true, plugins: [fc.timeout(HANG)] };
  await fc.assert(property, options).catch(({ cause }) => {
    const shown = last?.bytes ? `${last.name}:\n${Buffer.from(last.bytes)}` : inspect(last, { depth: null });
    throw new Error(`LIUZHUAN_SEED=${SEED}: ${cause?.message}\nGiven ${shown.slice(0, 10_000)}`, { cause });
  });
  if (runs >= 10) expect(accepted).toBeGreaterThan(0);
}
