import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { electronFlags } from '../scripts/lib/electron.js';
import { built, expect, test } from './support/app.ts';
import { start } from './support/processes.ts';

const liuzhuan = (...args) => start(process.execPath, [built('cli.js'), ...args]);
const workspaceMenu = (page, name = '') => page.getByRole('button', { name: `Workspace: ${name}` });
const inMenu = (app, id) =>
  app.electron.evaluate(({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click(), id);

async function makeWorkspace(app, name) {
  const workspace = join(app.folder, name);
  expect(await liuzhuan('init', workspace).ended).toMatchObject({ code: 0 });
  return workspace;
}

async function launchOnNew(app, name = '办公室') {
  const workspace = await makeWorkspace(app, name);
  const page = await app.launch({ workspace });
  await expect(workspaceMenu(page, name)).toBeVisible();
  return { workspace, page };
}

function launchAgain(app, args, cwd = app.folder) {
  const all = [...electronFlags, built('desktop.js'), ...args];
  return start(process.env.LIUZHUAN_TEST_ELECTRON, all, { env: app.env, cwd }).ended;
}

async function nextWindow(app, action) {
  const [page] = await Promise.all([app.electron.waitForEvent('window'), action()]);
  return page;
}

async function killEngine(app, dead = []) {
  const living = async () => (await app.enginePids()).filter((pid) => !dead.includes(pid));
  await expect.poll(living, { intervals: [50] }).toHaveLength(1);
  const [pid] = await living();
  process.kill(pid, 'SIGKILL');
  dead.push(pid);
  return pid;
}

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path, entry.isFile() && hash('sha256', readFileSync(path))];
  });

test('the first run makes the sample, even if its engine is killed on the way', async ({ idleApp: app }) => {
  const drafting = expect.poll(() => existsSync(`${app.samplePath}.drafts`), { intervals: [10] }).toBe(true);
  const [page] = await Promise.all([app.launch(), drafting]);
  await killEngine(app);
  await expect(page.getByRole('button', { name: /Switch person/ })).toBeVisible({ timeout: 60_000 });
  await app.close();

  expect(existsSync(`${app.samplePath}.drafts`)).toBe(false);
  expect(await liuzhuan('verify', '--workspace', app.samplePath).ended).toMatchObject({ code: 0 });
});

test('a killed engine is restarted, and the window carries on without a reload', async ({ idleApp: app }) => {
  const { workspace, page } = await launchOnNew(app);
  await page.getByRole('link', { name: 'Directory', exact: true }).click();
  await page.evaluate(() => Object.assign(window, { notReloaded: true }));

  // The banner may be brief, so it is looked for on every frame.
  const banner = page.waitForFunction(() => document.body.textContent.includes('Reconnecting'));
  const [killed] = await Promise.all([killEngine(app), banner]);
  await expect(page.getByText('Reconnecting')).toBeHidden();
  expect(await app.enginePids()).not.toContain(killed);

  const people = join(app.folder, 'people.csv');
  writeFileSync(people, 'id,name\nouyang,欧阳明\n');
  expect(await liuzhuan('people', 'import', people, '--workspace', workspace).ended).toMatchObject({ code: 0 });
  await expect(page.getByRole('main').getByText('欧阳明').first()).toBeVisible();
  expect(await page.evaluate('window.notReloaded')).toBe(true);
});

test('an engine that keeps dying is given up, and can be tried again', async ({ idleApp: app }) => {
  const { page } = await launchOnNew(app);
  const dead = [];
  while (dead.length < 6) await killEngine(app, dead);
  await expect(page.getByText('The engine stopped 6 times in a row')).toBeVisible();
  expect(await app.enginePids()).toEqual([]);

  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(workspaceMenu(page, '办公室')).toBeVisible();
});

test('a second launch focuses the first window, unless it names another workspace', async ({ idleApp: app }) => {
  const { page } = await launchOnNew(app);
  const engines = await app.enginePids();
  const window = await app.electron.browserWindow(page);
  await window.evaluate((it) => it.hide());

  expect(await launchAgain(app, ['--workspace', './办公室/'])).toMatchObject({ code: 0 });
  await expect.poll(() => window.evaluate((it) => it.isVisible() && it.isFocused())).toBe(true);
  expect(app.electron.windows()).toHaveLength(1);
  expect(await app.enginePids()).toEqual(engines);

  const other = await makeWorkspace(app, 'Branch office');
  const second = await nextWindow(app, () => launchAgain(app, [`--workspace=${other}`]));
  await expect(workspaceMenu(second, 'Branch office')).toBeVisible();
  await expect(workspaceMenu(page, '办公室')).toBeVisible();
  expect(await app.enginePids()).toHaveLength(2);
});

test('closing the window stops the engine cleanly', async ({ idleApp: app }) => {
  const { workspace, page } = await launchOnNew(app);
  // SQLite removes its write-ahead log only when the database is closed in good order.
  const log = join(workspace, 'liuzhuan.db-wal');
  expect(existsSync(log)).toBe(true);

  // The engine shares the app's stdout, so this waits for both.
  const closed = once(app.electron.process(), 'close');
  await (await app.electron.browserWindow(page)).evaluate((it) => void setImmediate(() => it.close()));
  expect(await closed).toEqual([0, null]);
  expect(existsSync(log)).toBe(false);
});

test('unsaved work keeps the window open until the user chooses to leave', async ({ idleApp: app }) => {
  const { page } = await launchOnNew(app);
  await page.evaluate(() => addEventListener('beforeunload', (event) => event.preventDefault()));
  const child = app.electron.process();
  const closeAnswering = (answer) =>
    app.electron.evaluate(
      ({ BrowserWindow, dialog }, answer) =>
        new Promise((asked) => {
          dialog.showMessageBoxSync = (_window, { message, buttons }) => {
            asked(message);
            return buttons.indexOf(answer);
          };
          BrowserWindow.getAllWindows()[0].close();
        }),
      answer,
    );

  expect(await closeAnswering('Stay')).toBe('There are unsaved changes');
  await expect(workspaceMenu(page)).toBeVisible();
  await closeAnswering('Leave');
  await expect.poll(() => child.exitCode).toBe(0);
});

test('the window creates a workspace, opens another, and remembers the last', async ({ idleApp: app }) => {
  const { workspace, page } = await launchOnNew(app);
  const created = join(app.folder, '总部 & 分部');
  await app.chooseInDialogs(created);
  await workspaceMenu(page).click();
  await page.getByRole('menuitem', { name: 'New workspace' }).click();
  await page.getByLabel('Name of the organisation').fill('华东公司');
  await page.getByLabel('Your name').fill('王芳');
  const second = await nextWindow(app, () => page.getByRole('button', { name: 'Choose a place' }).click());
  await expect(workspaceMenu(second, '华东公司')).toBeVisible();
  await expect(second.getByText('王芳').first()).toBeVisible();
  await expect(second.getByRole('button', { name: /Switch person/ })).toBeHidden();
  await expect.poll(() => app.enginePids()).toHaveLength(1);
  expect(page.isClosed()).toBe(true);

  await expect(workspaceMenu(await app.restart({ workspace: undefined }), '华东公司')).toBeVisible();

  await app.chooseInDialogs(workspace);
  const third = await nextWindow(app, () => inMenu(app, 'open'));
  await workspaceMenu(third, '办公室').click();
  const fourth = await nextWindow(app, () => third.getByRole('menuitem', { name: created }).click());
  await expect(workspaceMenu(fourth, '华东公司')).toBeVisible();
});

const SPOILERS = {
  'written by a newer version'(file) {
    const database = new Database(file);
    database.exec("update T_Tally set value = 999 where name = 'schema'");
    database.close();
  },
  'is damaged': (file) => writeFileSync(file, readFileSync(file).fill(0xa5, 0, 8192)),
};

for (const [cause, spoil] of Object.entries(SPOILERS)) {
  test(`a workspace is refused and left untouched: ${cause}`, async ({ idleApp: app }) => {
    const [spoilt, good] = await Promise.all([makeWorkspace(app, 'spoilt'), makeWorkspace(app, 'good')]);
    spoil(join(spoilt, 'liuzhuan.db'));
    const before = contentsOf(spoilt);

    const page = await app.launch({ workspace: spoilt });
    await expect(page.getByText(cause)).toBeVisible();
    await app.chooseInDialogs(good);
    const next = await nextWindow(app, () => page.getByRole('button', { name: 'Open a workspace' }).click());

    await app.chooseInDialogs(spoilt);
    await workspaceMenu(next, 'good').click();
    await next.getByRole('menuitem', { name: 'Open a workspace' }).click();
    await expect(next.getByRole('dialog').getByText(cause)).toBeVisible();
    await expect.poll(() => app.enginePids()).toHaveLength(1);

    await app.close();
    expect(contentsOf(spoilt)).toEqual(before);
  });
}

test('a workspace in use is refused until its engine stops', async ({ idleApp: app }) => {
  const workspace = await makeWorkspace(app, 'shared');
  const server = liuzhuan('serve', '--workspace', workspace, '--port', '0');
  try {
    await server.signInLink();
    await expect((await app.launch({ workspace })).getByText('is open in another engine')).toBeVisible();
  } finally {
    server.child.kill();
    await server.ended;
  }
  await app.page.getByRole('button', { name: 'Try again' }).click();
  await expect(workspaceMenu(app.page, 'shared')).toBeVisible();
});

test("the menu follows the system's language, then the page's", async ({ idleApp: app }) => {
  const page = await app.launch({ language: 'zh', workspace: await makeWorkspace(app, 'office') });
  const labels = () => app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label));
  await expect(page.getByRole('navigation').first()).toContainText('流转');
  expect(await labels()).toContain('工作区');

  await page.getByRole('button', { name: '语言' }).click();
  await page.getByRole('menuitem', { name: 'English' }).click();
  await expect.poll(labels).toContain('Workspace');
});

test('with no printer, printing saves a PDF', async ({ idleApp: app }) => {
  const { page } = await launchOnNew(app);
  const file = join(app.folder, '办理单.pdf');
  await app.chooseInDialogs(file);
  await (await app.electron.browserWindow(page)).evaluate((it) => {
    it.webContents.getPrintersAsync = async () => [];
  });
  await page.evaluate(() => window.print());
  await expect
    .poll(() => existsSync(file) && readFileSync(file, 'latin1'))
    .toEqual(expect.stringMatching(/^%PDF-.+%%EOF/s));
});

test('the page is confined to the console, and can still save a file', async ({ idleApp: app }) => {
  const { page } = await launchOnNew(app);
  const elsewhere = 'liuzhuan://console/elsewhere.html';
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  expect(await page.evaluate((url) => window.open(url), elsewhere)).toBeNull();
  await expect(page.evaluate((path) => window.liuzhuan.open(path), app.folder)).rejects.toThrow(
    'only a recent workspace',
  );

  const saved = await app.download(() =>
    page.evaluate(() => {
      const href = URL.createObjectURL(new Blob(['正文']));
      Object.assign(document.createElement('a'), { href, download: '通知.txt' }).click();
    }),
  );
  expect(saved).toMatch(/通知\.txt$/);
  expect(readFileSync(saved, 'utf8')).toBe('正文');

  const ranInline = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ranInline).toBe(false);
  expect(await page.evaluate(async () => (await fetch('/assets/..%2f..%2fmain/cli.js')).status)).toBe(404);
  await expect.poll(() => app.errors).toEqual([expect.stringContaining('script-src'), expect.stringContaining('404')]);
  app.errors.length = 0;

  const prevented = await app.electron.evaluate(({ BrowserWindow }, url) => {
    const contents = BrowserWindow.getAllWindows()[0].webContents;
    void contents.executeJavaScript(`location.href = '${url}'`);
    return new Promise((done) => contents.once('will-frame-navigate', (event) => done(event.defaultPrevented)));
  }, elsewhere);
  expect(prevented).toBe(true);
});
