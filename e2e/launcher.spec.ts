import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { built, expect, test } from './support/app.ts';
import { start } from './support/processes.ts';

const started = [];
test.afterEach(async () => {
  for (const { child, ended } of started.splice(0)) {
    child.kill();
    await ended;
  }
});

function run(app, program, args, env = {}) {
  started.push(start(program, args, { cwd: app.folder, detached: true, env: { ...app.env, ...env } }));
  return started.at(-1);
}

const npmRun = (app, script, args, env) =>
  run(app, 'npm', ['run', '-s', '--prefix', process.cwd(), script, '--', ...args], env);

/** Runs the `bin` under a Node that says it is version 20, with the real one waiting in the cache. */
function underOldNode(app, args) {
  const home = join(app.folder, 'cache', 'node-24');
  if (!existsSync(home)) {
    mkdirSync(home, { recursive: true });
    symlinkSync(process.execPath, join(home, 'node'));
    writeFileSync(join(home, 'ready'), 'node');
  }
  const pretend = `data:text/javascript,
    Object.defineProperty(process.versions, 'node', { value: '20.0.0' });
    process.dlopen = () => process.abort();`;
  return run(app, process.execPath, ['--import', pretend, built('cli.js'), ...args], {
    LIUZHUAN_CACHE: join(home, '..'),
  });
}

const WRAPPERS = {
  'npm run liuzhuan': (app, args) => npmRun(app, 'liuzhuan', args),
  'the bin under an old Node': underOldNode,
};
const writeAheadLog = (workspace) => join(workspace, 'liuzhuan.db-wal');

for (const [name, liuzhuan] of Object.entries(WRAPPERS)) {
  test(`${name} passes on paths, output and the exit status`, async ({ idleApp: app }) => {
    expect(await liuzhuan(app, ['init', 'my 工作区']).ended).toMatchObject({ code: 0 });
    expect(existsSync(join(app.folder, 'my 工作区', 'liuzhuan.db'))).toBe(true);
    const token = await liuzhuan(app, ['token', 'create', '--role', 'admin', '--workspace', 'my 工作区']).ended;
    expect(token).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\S+\n$/) });
    expect(await liuzhuan(app, ['verify', '--workspace', 'missing']).ended).toMatchObject({ code: 2, stdout: '' });
  });

  test(`${name} leaves no engine behind when it is stopped or killed`, async ({ idleApp: app }) => {
    await liuzhuan(app, ['init', 'office']).ended;
    for (const signal of ['SIGTERM', 'SIGKILL']) {
      const server = liuzhuan(app, ['serve', '--workspace', 'office', '--port', '0']);
      await server.signInLink();
      server.child.kill(signal);
      await server.ended;
      expect(existsSync(writeAheadLog(join(app.folder, 'office')))).toBe(false);
    }
  });
}

const INTERRUPTIONS = {
  'npm is killed': (npm) => npm.kill('SIGKILL'),
  'Ctrl-C reaches its process group': (npm) => process.kill(-npm.pid, 'SIGINT'),
};

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`npm start opens the window, which closes cleanly when ${name}`, async ({ idleApp: app }) => {
    await npmRun(app, 'liuzhuan', ['init', 'office']).ended;
    const launcher = npmRun(app, 'start', ['--workspace', 'office']);
    await expect.poll(() => existsSync(join(app.dataFolder, 'recent.json')), { timeout: 60_000 }).toBe(true);
    expect(existsSync(writeAheadLog(join(app.folder, 'office')))).toBe(true);

    interrupt(launcher.child);
    expect((await launcher.ended).stderr).not.toContain('served to a browser');
    expect(existsSync(writeAheadLog(join(app.folder, 'office')))).toBe(false);
  });
}

test('with no Electron, npm start says why and serves the console behind a link that works once', async ({
  idleApp: app,
}) => {
  const launcher = npmRun(app, 'start', [], { ELECTRON_OVERRIDE_DIST_PATH: app.folder });
  const link = await launcher.signInLink();
  expect(launcher.output.stderr).toContain('ELECTRON_OVERRIDE_DIST_PATH is set, but there is no');
  expect(new URL(link).hostname).toBe('127.0.0.1');

  await app.launch({ workspace: join(app.folder, 'none') });
  const first = await app.browse(link, 'first');
  await expect(first.getByRole('button', { name: /Switch person/ })).toBeVisible();
  expect(first.url()).not.toContain('secret');
  expect(await first.evaluate(() => document.cookie)).toBe('');
  expect(app.errors).toEqual([]);

  const second = await app.browse(link, 'second');
  await expect(second.getByText('has been used or has expired')).toBeVisible();
  await second.goto(new URL('/', link).href);
  await expect(second.getByText('Sign in to continue')).toBeVisible();
  await app.close();
  expect(app.errors.splice(0).filter((error) => !error.includes('401'))).toEqual([]);
});

if (process.platform === 'linux') {
  test('with no display, npm start says why and prints a sign-in link', async ({ idleApp: app }) => {
    await npmRun(app, 'liuzhuan', ['init', 'office']).ended;
    const launcher = npmRun(app, 'start', ['--workspace', 'office'], { DISPLAY: '', WAYLAND_DISPLAY: '' });
    const link = await launcher.signInLink();
    expect(launcher.output.stderr).toContain('There is no display');

    const sessionFrom = async () => (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie');
    expect(await sessionFrom()).toMatch(/HttpOnly.*SameSite/i);
    expect(await sessionFrom()).toBeNull();
  });
}
