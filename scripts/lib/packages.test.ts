import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../src-main/store/testing/folders.testing.ts';
import { isInstalled } from './packages.js';

const library = { 'node_modules/library': { version: '2.0.0' } };
const binary = {
  'node_modules/binary': { version: '1.0.0', optional: true, os: [process.platform], cpu: [process.arch] },
};
const foreign = { 'node_modules/foreign': { version: '1.0.0', optional: true, os: ['other'] } };

test.each([
  ['all that this machine needs', { ...library, ...binary }, true],
  ['an interrupted install', undefined, false],
  ['a missing package', binary, false],
  ['another version', { ...binary, 'node_modules/library': { version: '1.0.0' } }, false],
  ["an install that left out this machine's binary", library, false],
])('%s', (_name, installed, expected) => {
  const folder = temporaryFolder();
  const write = (file, packages) => writeFileSync(join(folder, file), JSON.stringify({ packages }));
  mkdirSync(join(folder, 'node_modules'));
  write('package-lock.json', { '': { version: '0.1.0' }, ...library, ...binary, ...foreign });
  if (installed) write('node_modules/.package-lock.json', installed);

  expect(isInstalled(folder)).toBe(expected);
});
