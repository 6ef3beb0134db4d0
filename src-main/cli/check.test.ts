import { cp, glob, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scenarioPath } from '../api/office.testing.ts';
import { runSuites } from '../core/scenario/suite.ts';
import { loadScenarios } from '../interchange/scenarios.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { liuzhuan } from './cli.testing.ts';

const flowsIn = async (folder) => (await Array.fromAsync(glob(join(folder, '*.flow.yaml')))).sort();
const people = ['--directory', scenarioPath('people.csv')];

test('check names the faulty element of each broken flow, with its file and line', async () => {
  const { status, stdout } = await liuzhuan('check', ...(await flowsIn(scenarioPath('broken'))), ...people);
  expect(status).toBe(1);
  expect(stdout).toMatch(/endless-auto\.flow\.yaml:8: error: Status "ping".*"pong".*\[automatic-loop]/);
  expect(stdout).toMatch(/nobody-later\.flow\.yaml:6: error: Status "register".*"review".*\[dead-end]/);
  expect(stdout).toMatch(/threshold-gap\.flow\.yaml:8: error: Status "size".*amount = 10000.*\[uncovered-values]/);
});

test('check passes the sound flows, and says that it was exhaustive', async () => {
  const flows = await flowsIn(scenarioPath('flows'));
  const { status, stdout } = await liuzhuan('check', ...flows, ...people, '--json');
  const { errors, files } = JSON.parse(stdout);
  expect({ status, errors }).toEqual({ status: 0, errors: 0 });
  expect(files).toMatchObject(flows.map((file) => ({ file, exhaustive: true })));
});

test('a sub-flow is found beside its flow, and a bad file keeps no other from being checked', async () => {
  const misspelt = join(temporaryFolder(), 'misspelt.flow.yaml');
  const purchase = await readFile(scenarioPath('flows/purchase.flow.yaml'), 'utf8');
  await writeFile(misspelt, purchase.replace('handlers', 'handler'));
  const consult = scenarioPath('flows/consult.flow.yaml');

  const found = await liuzhuan('check', misspelt, consult);
  expect(found.status).toBe(1);
  expect(found.stdout).toMatch(/misspelt\.flow\.yaml:\d+: error: Status "manager": unknown key "handler"/);
  expect(found.stdout).toMatch(/ok +\S+consult\.flow\.yaml: searched exhaustively.*without --directory/);
  expect((await liuzhuan('check', `${misspelt}.gone`, consult)).status).toBe(2);
});

test('what cover writes takes every disposal, and passes after its folder has moved', async () => {
  const folder = temporaryFolder();
  const project = join(folder, '项目 one');
  await cp(scenarioPath('flows'), join(project, 'flows'), { recursive: true });
  await cp(scenarioPath('people.csv'), join(project, 'people.csv'));
  const options = ['--directory', join(project, 'people.csv'), '--out', join(project, 'tests/all.scenarios.yaml')];
  expect((await liuzhuan('cover', ...(await flowsIn(join(project, 'flows'))), ...options)).status).toBe(0);

  await rename(project, join(folder, 'moved'));
  const out = join(folder, 'moved/tests/all.scenarios.yaml');
  expect(await liuzhuan('test', out)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\d\d passed, 0 failed/),
  });
  const { setup, scenarios } = await loadScenarios(out);
  for (const flow of setup.flows) {
    const results = await runSuites([{ setup, scenarios }], [flow, ...setup.flows.filter((other) => other !== flow)]);
    expect(new Set(results.flatMap(({ taken }) => taken))).toEqual(new Set(flow.disposals.map(({ key }) => key)));
  }
});

test('cover does not write over a file that it reads', async () => {
  const flow = join(temporaryFolder(), 'opinion.flow.yaml');
  await cp(scenarioPath('flows/opinion.flow.yaml'), flow);
  expect((await liuzhuan('cover', flow, ...people, '--out', flow)).status).toBe(2);
  expect(await readFile(flow, 'utf8')).toContain('liuzhuan.flow/1');
});
