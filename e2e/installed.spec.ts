import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { distributionOf } from '../scripts/lib/electron.js';
import { expect, test } from './support/app.ts';
import { start, succeed } from './support/processes.ts';

const SHIPPED =
  /^(package\.json|README\.md|out\/(main|preload|renderer|types)\/.+|resources\/.+|node_modules\/(better-sqlite3|node-addon-api)\/.+)$/;
const JUNK = /\.(test|testing|spec)\.|fixture|\.map$|(?<!\.d)\.tsx?$|(^|\/)\./;

/** The Node that `npm test` was typed under, the system's programs, and empty caches. It has no micromamba or Python. */
function newMachine(app) {
  const node = process.env.npm_node_execpath ?? process.execPath;
  const inherited = Object.entries(app.env).filter(([name]) => !/^(npm_|LIUZHUAN_|NODE_COMPILE|INIT_CWD)/.test(name));
  const prefix = join(app.folder, 'prefix');
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [join(prefix, 'bin'), dirname(node), '/usr/bin', '/bin'].join(delimiter),
    npm_config_cache: join(app.folder, 'npm-cache'),
    npm_config_prefix: prefix,
    NODE_GYP_FORCE_PYTHON: join(app.folder, 'no-python'),
    LIUZHUAN_CACHE: join(app.folder, 'cache'),
    LIUZHUAN_DATA: app.dataFolder,
  };
  const cwd = join(app.folder, '我的 office');
  mkdirSync(cwd);
  for (const files of ['e2e/support/claim', 'resources/sample']) cpSync(files, cwd, { recursive: true });
  return {
    cwd,
    run: (program, ...args) => succeed(program, args, { cwd, env }),
    start: (program, args, more) => start(program, args, { cwd, env: { ...env, ...more } }),
  };
}

async function runClaim(machine, liuzhuan) {
  const inOffice = (...args) => machine.run(liuzhuan, ...args, '--workspace', 'office');
  await machine.run(liuzhuan, 'init', 'office');
  await inOffice('people', 'import', 'people.csv');
  await inOffice('extension', 'install', 'budget.mjs');
  await inOffice('publish', 'claim.flow.yaml');
  const token = (await inOffice('token', 'create', '--role', 'service')).trim();

  const server = machine.start(liuzhuan, ['serve', '--workspace', 'office', '--port', '0']);
  try {
    const link = await server.signInLink();
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const call = async (path, init) => (await fetch(new URL(`/api/v1/${path}`, link), { headers, ...init })).json();
    const command = (body) => call('commands', { method: 'POST', body: JSON.stringify({ id: randomUUID(), ...body }) });

    const begun = { action: 'start', flow: 'claim', title: '差旅费', disposal: 'submit', fields: { total: 640 } };
    const { instance } = await command({ actor: 'zhuting', ...begun });
    await expect.poll(() => call('people/zhangwei/todo')).toMatchObject({ items: [{ instance }] });
    await command({ actor: 'zhangwei', action: 'send', instance, disposal: 'agree' });
    expect(await call(`instances/${instance}`)).toMatchObject({ state: 'completed', fields: { remaining: 260 } });
    expect(await (await fetch(new URL('/', link))).text()).toContain('<title>流转 Liuzhuan</title>');
  } finally {
    server.child.kill();
    await server.ended;
  }
  expect(await inOffice('verify')).toMatch(/^1 instance checked, 0 problems/);
}

async function openWindow(app, machine, liuzhuan) {
  const ELECTRON_OVERRIDE_DIST_PATH = distributionOf(process.env.LIUZHUAN_TEST_ELECTRON);
  const launcher = machine.start(liuzhuan, ['--workspace', 'office'], { ELECTRON_OVERRIDE_DIST_PATH });
  try {
    await expect.poll(() => existsSync(join(app.dataFolder, 'recent.json')), { timeout: 60_000 }).toBe(true);
  } finally {
    launcher.child.kill();
  }
  expect((await launcher.ended).stderr).not.toContain('served to a browser');
}

async function mainJob(app, machine, liuzhuan) {
  const checked = await machine.run(liuzhuan, 'check', 'claim.flow.yaml', '--directory', 'people.csv');
  expect(checked).toContain('searched exhaustively');
  expect(await machine.run(liuzhuan, 'test', 'leave.scenarios.yaml')).toMatch(/[1-9]\d* passed, 0 failed/);
  await runClaim(machine, liuzhuan);
  await openWindow(app, machine, liuzhuan);
}

/** No other test loads this driver from the bundle. */
async function expectSqlServerDriver(machine) {
  const greetings = [];
  const server = createServer((socket) => socket.once('data', (data) => greetings.push(data[0]) && socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `sqlserver://sa@127.0.0.1:${server.address().port}/office`;
  const ending = await machine.start('liuzhuan', ['init', 'away', '--database', url]).ended;
  server.close();
  const PRELOGIN = 0x12;
  expect(greetings).toContain(PRELOGIN);
  expect(ending.code).toBe(2);
}

if (process.platform !== 'win32') {
  test.describe.configure({ timeout: 600_000 });

  test('installed in a project from npm pack, it runs its main job and gives its client', async ({ idleApp: app }) => {
    const { LIUZHUAN_OUT: _, ...env } = process.env;
    const printed = await succeed('npm', ['pack', '--json', '--pack-destination', app.folder], { env });
    const [{ filename, files }] = JSON.parse(printed.slice(printed.indexOf('[\n')));
    expect(files.map(({ path }) => path).filter((path) => !SHIPPED.test(path) || JUNK.test(path))).toEqual([]);

    const machine = newMachine(app);
    writeFileSync(join(machine.cwd, 'package.json'), '{ "type": "module" }');
    await machine.run('npm', 'install', join(app.folder, filename));
    await mainJob(app, machine, join(machine.cwd, 'node_modules/.bin/liuzhuan'));

    writeFileSync(join(machine.cwd, 'use.js'), "console.log(Object.keys(await import('liuzhuan/client')).join());");
    expect(await machine.run(process.execPath, 'use.js')).toContain('BusinessClient');
    const installed = join(machine.cwd, 'node_modules/liuzhuan');
    const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
    expect(readFileSync(join(installed, exports['./client'].types), 'utf8')).toContain('class BusinessClient');
  });

  test('installed globally from a git URL, it runs its main job', async ({ idleApp: app }) => {
    const repository = join(app.folder, 'liuzhuan.git');
    const git = (...args) => succeed('git', ['--git-dir', repository, ...args]);
    await git('init', '--bare');
    await git('--work-tree', resolve(), 'add', '--all');
    await git('--work-tree', resolve(), '-c', 'user.name=Test', '-c', 'user.email=test@localhost', 'commit', '-mAll');

    const machine = newMachine(app);
    await machine.run('npm', 'install', '--global', `git+${pathToFileURL(repository)}`);
    await mainJob(app, machine, 'liuzhuan');
    await expectSqlServerDriver(machine);
  });
}
