import { mkdir, readdir, readFile, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openInMemory } from '../../core/scenario/memory.ts';
import { runScenario } from '../../core/scenario/run.ts';
import { docxOf } from '../../engine/generate/docx.testing.ts';
import { loadScenarios } from '../../interchange/scenarios.ts';
import { resourcePath } from '../../store/paths.ts';
import { failureOf, MEMO, madeWorkspace, openOffice, scenarioPath, serve } from '../office.testing.ts';

const ORDER = `format: liuzhuan.flow/1
key: order
fields:
  - { key: stock, type: number }
statuses:
  - { key: draft, kind: start }
  - { key: ask, kind: subflow, flow: opinion, handlers: { people: [lawHead] } }
  - { key: look, kind: auto, call: { name: warehouse, receive: [stock] } }
  - { key: file, handlers: { people: [chief] }, generate: [{ template: 订单.docx }] }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: ask }
  - { key: asked, from: ask, to: look }
  - { key: looked, from: look, to: file }
  - { key: filed, from: file, to: done }
`;

const publish = ({ flows }, text) => flows.publish({ files: [{ name: 'one.flow.yaml', text }] });
const broken = (name) => readFile(scenarioPath('broken', `${name}.flow.yaml`), 'utf8');
const aTemplate = async () => readFile(resourcePath('templates', (await readdir(resourcePath('templates')))[0]));

async function keep(window, key, name, steps) {
  const setup = {
    directory: await window.directory.get(),
    admins: [],
    timeZone: 'Asia/Shanghai',
    series: [],
    laterFlows: {},
  };
  await window.scenarios.save({ key, setup, scenarios: [{ name, steps }] });
}

async function packedOrder() {
  const { window } = await openOffice();
  await window.templates.save({ file: new File([await aTemplate()], '订单.docx') });
  await publish(window, ORDER);
  await keep(window, 'order', 'asks first', [
    { actor: 'clerk', action: 'start', flow: 'order', disposal: 'submit' },
    { expect: { state: 'running' } },
  ]);
  return window.packs.make({ keys: ['order'] });
}

const emptyWorkspace = async () => serve(await madeWorkspace({ owner: '王芳' }));

const importPeople = async ({ directory }, change = (text) => text) =>
  directory.import({ file: new File([change(await readFile(scenarioPath('people.csv'), 'utf8'))], 'people.csv') });

test('what only the search finds blocks publishing, once there are people to judge by', async () => {
  const { window } = await emptyWorkspace();
  const nobodyLater = await broken('nobody-later');
  await expect(publish(window, await broken('threshold-gap'))).rejects.toMatchObject({
    code: 'flow-has-errors',
    message: expect.stringMatching(/^one\.flow\.yaml:8: Status "size"/),
  });
  expect((await publish(window, nobodyLater)).flows).toMatchObject([{ version: 1, exhaustive: true }]);
  await importPeople(window);
  expect(await failureOf(publish(window, nobodyLater))).toBe('flow-has-errors');
});

test('a saved scenario blocks a change that breaks it, but not going back; a retired flow only runs on', async () => {
  const { window, memo, act, service } = await openOffice();
  const running = await memo();
  await publish(window, MEMO.replaceAll('review', 'check'));
  await keep(window, 'memo', 'to the head', [
    { actor: 'clerk', action: 'start', flow: 'memo', disposal: 'submit' },
    { expect: { todo: ['finHead@check'] } },
  ]);
  await expect(publish(window, MEMO)).rejects.toThrow(/scenario "to the head" fails at step 2.*finHead@review/);
  expect(await window.flows.restore({ key: 'memo', version: 1 })).toMatchObject({ version: 3 });
  expect((await window.flows.get({ key: 'memo' })).text).toBe(MEMO);

  await window.flows.retire({ key: 'memo', retired: true });
  expect(await failureOf(memo())).toBe('flow-retired');
  expect(await service.flows.startable({ person: 'clerk' })).not.toContainEqual(
    expect.objectContaining({ key: 'memo' }),
  );
  expect(await act('finHead', 'send', { instance: running, disposal: 'approve' })).toMatchObject({
    state: 'completed',
  });
  await window.flows.retire({ key: 'memo', retired: false });
  expect(await failureOf(memo())).toBeUndefined();
});

test('a pack is deployed whole or not at all', async () => {
  const file = await packedOrder();
  const entries = unzipSync(await file.bytes());
  const { scenarios, setup } = await loadScenarios('order.1.scenarios.yaml', async (name) => entries[name]);
  expect(await runScenario(scenarios[0], setup, openInMemory)).toBeUndefined();

  const { window, dir } = await emptyWorkspace();
  const deploy = (pack = file) => window.packs.deploy({ file: pack, signedOffBy: '陈建国' });
  const untouched = async () => {
    expect([
      await window.flows.list(),
      await window.packs.deployments(),
      await window.scenarios.list({ key: 'order' }),
    ]).toEqual([[], [], []]);
    expect(await readdir(join(dir, 'Mode'))).not.toContain('订单.docx');
  };

  await importPeople(window, (text) => text.replaceAll('chief', 'boss'));
  expect(await failureOf(deploy())).toBe('flow-has-errors');
  await importPeople(window);
  expect(await window.packs.deploy({ file, dryRun: true })).toMatchObject({
    deployed: false,
    flows: [
      { key: 'order', change: 'new', scenarios: { passed: 1, total: 1 } },
      { key: 'opinion', change: 'new' },
    ],
    templates: [{ name: '订单.docx', change: 'new' }],
    missingExtensions: ['warehouse'],
    problems: [],
  });
  expect(await failureOf(window.packs.deploy({ file }))).toBe('invalid-input');
  expect(await failureOf(deploy(new File(['no zip'], 'x.zip')))).toBe('invalid-file');
  const climbing = zipSync({
    ...entries,
    'flows/order.flow.yaml': strToU8(ORDER.replace('订单', '../订单')),
    'templates/../订单.docx': entries['templates/订单.docx'],
  });
  await expect(deploy(new File([climbing], 'x.zip'))).rejects.toThrow(/cannot be a template's name/);
  expect(await readdir(dir)).not.toContain('订单.docx');
  await untouched();

  const inTheWay = join(dir, 'Mode', '订单.docx.partial');
  await mkdir(inTheWay);
  await expect(deploy()).rejects.toThrow('something else has its place');
  await untouched();
  await rmdir(inTheWay);

  await deploy();
  expect((await window.flows.get({ key: 'order' })).text).toBe(ORDER);
  expect(await readFile(join(dir, 'Mode', '订单.docx'))).toEqual(await aTemplate());
  expect(await window.scenarios.list({ key: 'order' })).toMatchObject([{ scenarios: [{ name: 'asks first' }] }]);
  expect(await window.packs.deployments()).toMatchObject([
    { signedOffBy: '陈建国', deployedBy: 'owner', from: '某省分公司' },
  ]);
});

test('a pack with a template that cannot be filled is refused with the cause', async () => {
  const entries = unzipSync(await (await packedOrder()).bytes());
  const file = new File([zipSync({ ...entries, 'templates/订单.docx': docxOf('{#a}') })], 'x.zip');
  await expect((await emptyWorkspace()).window.packs.deploy({ file, dryRun: true })).rejects.toMatchObject({
    data: { words: { en: expect.stringContaining('unclosed'), zh: expect.stringContaining('{#a} 之后缺少 {/a}') } },
  });
});
