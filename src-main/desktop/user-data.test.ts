import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { canonicalPath } from '../store/paths.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { UserData } from './user-data.ts';

let data;
beforeEach(() => {
  data = new UserData(temporaryFolder());
});

const workspace = (name) => ({ path: `/offices/${name}`, name, sample: false });

test('the first run starts on a sample that is still to be made', () => {
  expect(data.startingWorkspace()).toBe(data.sample);
  expect(data.isUnmadeSample(data.sample)).toBe(true);
  expect(data.isUnmadeSample(join(data.folder, 'other'))).toBe(false);
  mkdirSync(data.sample);
  expect(data.isUnmadeSample(data.sample)).toBe(false);
});

test('the last ten workspaces are remembered once each, newest first', () => {
  for (const name of 'abcdefghijkle') data.remember(workspace(name));
  const later = new UserData(data.folder);
  expect(later.recent().map(({ name }) => name)).toEqual([...'elkjihgfdc']);
  expect(later.startingWorkspace()).toBe('/offices/e');
});

test.each(['', '[{"path":', '{"path":1}'])('a spoilt list (%j) does not stop the app', (content) => {
  writeFileSync(join(data.folder, 'recent.json'), content);
  expect(data.startingWorkspace()).toBe(data.sample);
  data.remember(workspace('a'));
  expect(data.recent()).toEqual([workspace('a')]);
});

test('a folder has one spelling, before and after it is made', () => {
  const real = join(data.folder, 'real');
  mkdirSync(real);
  symlinkSync(real, join(data.folder, 'link'), 'junction');
  expect(canonicalPath(`${data.folder}/link/`)).toBe(real);
  expect(canonicalPath(`${data.folder}/link/new/office`)).toBe(join(real, 'new', 'office'));
});
