import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MEMO, scenarioPath } from '../api/office.testing.ts';
import { freePort } from '../store/testing/cluster.testing.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { liuzhuan, newWorkspace } from './cli.testing.ts';

async function fileWith(name, text) {
  const file = join(temporaryFolder(), name);
  await writeFile(file, text);
  return file;
}

test.each([
  [['frobnicate'], /unknown command/],
  [['token', 'create', '--role', 'king'], /admin, designer, service/],
  [['serve', '--port', '70000'], /65535/],
  [['serve', '--tls-cert', 'alone.pem'], /--tls-key/],
  [['publish', 'missing.flow.yaml'], /^missing.flow.yaml: no such file/],
  [['people', 'list', '--workspace', import.meta.dirname], /is not a workspace/],
  [['test', import.meta.dirname], /holds no \*.scenarios.yaml/],
])('%j exits with 2 and its cause', async (args, cause) => {
  const { status, stdout, stderr } = await liuzhuan(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('init refuses a database that is away without repeating its password, and a folder that is taken', async () => {
  const { dir } = await newWorkspace();
  const other = `${dir}-2`;
  const away = `127.0.0.1:${await freePort()}`;
  const { status, stderr } = await liuzhuan('init', other, '--database', `postgres://me:hunter2@${away}/oa`);
  expect([status, stderr.includes(away), stderr.includes('hunter2'), existsSync(other)]).toEqual([
    2,
    true,
    false,
    false,
  ]);
  const again = await liuzhuan('init', dir, '--json');
  expect([again.status, JSON.parse(again.stdout).error.code]).toEqual([2, 'exists']);
});

test("init takes a folder with other files, but not someone's files where a zone would be", async () => {
  const dir = temporaryFolder();
  await mkdir(join(dir, 'backup'));
  await writeFile(join(dir, 'backup/2026.tar'), 'mine');
  expect(await liuzhuan('init', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${join(dir, 'backup')} holds files`),
  });
  expect(await readdir(dir)).toEqual(['backup']);
  await rm(join(dir, 'backup/2026.tar'));
  await writeFile(join(dir, 'notes.txt'), 'mine');
  expect((await liuzhuan('init', dir)).status).toBe(0);
});

test('an output gets its folder made, and a folder given as the output is refused and left clean', async () => {
  const { run } = await newWorkspace();
  await run('people', 'import', scenarioPath('people.csv'));
  await run('publish', await fileWith('memo.flow.yaml', MEMO));
  const dir = temporaryFolder();
  expect((await run('people', 'export', join(dir, 'out/people.csv'))).status).toBe(0);
  for (const out of [join(dir, 'out'), join(dir, 'new/')]) {
    expect(await run('pack', 'memo', '--out', out)).toMatchObject({
      status: 2,
      stderr: `${out}: this is a folder; name a file\n`,
    });
  }
  expect(await readdir(dir, { recursive: true })).toEqual(['out', join('out', 'people.csv')]);
});

test('people are imported and listed', async () => {
  const { run } = await newWorkspace();
  const file = await fileWith('人员.csv', '工号,姓名,部门,角色\n007,张三,财务部,会计;出纳\n');
  expect((await run('people', 'import', file)).stdout).toMatch(/^1 added/);
  expect(JSON.parse((await run('people', 'list', '--json')).stdout)).toMatchObject([
    { id: '007', department: '财务部', roles: ['会计', '出纳'], active: true },
  ]);
  expect((await run('people', 'list')).stdout).toContain('007\t张三\t\t财务部\t\t会计;出纳\t');
});

test('publish exits with 2 for a malformed flow, and with 1 for one with design errors', async () => {
  const { run } = await newWorkspace();
  const publish = async (text) => run('publish', await fileWith('memo.flow.yaml', text));
  expect(await publish(MEMO.replace('handlers', 'handler'))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/memo.flow.yaml:9: unknown key "handler"; the nearest is "handlers"/),
  });
  expect(await publish(MEMO.replace('to: done', 'to: nowhere'))).toMatchObject({ status: 1, stdout: '' });
  expect(await publish(MEMO)).toMatchObject({ status: 0, stdout: 'Published memo as version 1\n' });
  expect(await publish(MEMO)).toMatchObject({ status: 0, stdout: 'memo is unchanged at version 1\n' });
});

test('several command lines at once all work', async () => {
  const { run } = await newWorkspace();
  const made = await Promise.all(
    ['a', 'b', 'c'].map((name) => run('token', 'create', '--role', 'service', '--name', name)),
  );
  for (const result of made)
    expect(result).toEqual({ status: 0, stdout: expect.stringMatching(/^\S+\n$/), stderr: '' });
  const listed = JSON.parse((await run('token', 'list', '--json')).stdout);
  expect(listed.map(({ name }) => name).sort()).toEqual(['a', 'b', 'c']);
});

test('test names the file, line, scenario and step of a failure, and counts', async () => {
  const scenario = (name, holder) => `
  - name: ${name}
    steps:
      - { actor: clerk, action: start, flow: outgoing, title: t, disposal: submit }
      - expect: { todo: [${holder}@review] }`;
  const head = {
    format: 'liuzhuan.scenarios/1',
    directory: scenarioPath('people.csv'),
    flows: [scenarioPath('flows/outgoing.flow.yaml')],
  };
  const lines = Object.entries(head).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  const file = await fileWith(
    'a.scenarios.yaml',
    `${lines.join('')}scenarios:${scenario('right', 'finHead')}${scenario('"wrong\\e[2J"', 'chief')}\n`,
  );
  const { status, stdout } = await liuzhuan('test', join(file, '..'), file);
  expect(status).toBe(1);
  expect(stdout).toContain(`FAIL ${file}:12: wrong\uFFFD[2J\n`);
  expect(stdout).toMatch(/step 2: expected .*chief@review.*found .*finHead@review.*\n1 passed, 1 failed\n$/);
  const passing = await liuzhuan('test', scenarioPath('send.scenarios.yaml'), '--json');
  expect([passing.status, JSON.parse(passing.stdout).failed]).toEqual([0, 0]);
});

test('verify passes the sample, finds a lost file, and leaves a damaged database as it is', async () => {
  const dir = temporaryFolder();
  await liuzhuan('init', dir, '--sample');
  const verify = () => liuzhuan('verify', '--workspace', dir);
  expect(await verify()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^[1-9]\d* instances checked, 0 problems/),
  });
  await rm(join(dir, 'Store'), { recursive: true });
  expect(await verify()).toMatchObject({ status: 1, stdout: expect.stringMatching(/^invariant 6: instance /) });

  const database = join(dir, 'liuzhuan.db');
  await writeFile(database, 'not a database');
  expect(await verify()).toMatchObject({ status: 2, stderr: expect.stringContaining('damaged') });
  expect(await readFile(database, 'utf8')).toBe('not a database');
});

test('a dry run of a staff list names the flows that it would leave with nobody', async () => {
  const { run } = await newWorkspace();
  await run('people', 'import', scenarioPath('people.csv'));
  await run('publish', scenarioPath('flows/outgoing.flow.yaml'));
  const leavers = await fileWith('staff.csv', 'id,name,active\nchief,总经理,false\n');
  expect((await run('people', 'import', leavers, '--dry-run')).stdout).toMatch(/^outgoing: .*nobody/m);
});
