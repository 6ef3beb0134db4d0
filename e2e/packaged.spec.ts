import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { electronFlags } from '../scripts/lib/electron.js';
import { installDesktopTools } from '../scripts/lib/system.js';
import { proof, publish, statusBox } from './steps/designer.ts';
import { attach, field, openDocument, openTodo, send, startDocument, switchPerson } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';
import { start, succeed } from './support/processes.ts';

const CLAIM = resolve('e2e/support/claim');
const TITLE = '差旅费';
const RECEIPT = { name: '发票 1.txt', content: '住宿两晚，共 640 元。\n' };

if (process.platform === 'linux') {
  // One worker builds the package for all the tests.
  test.describe.configure({ mode: 'default' });
  let folder;
  /** Where the .deb is unpacked, in place of `/`. */
  let system;
  let deb;

  test.beforeAll(async () => {
    test.setTimeout(300_000);
    await installDesktopTools();
    folder = mkdtempSync(join(tmpdir(), 'liuzhuan-dist-'));
    system = join(folder, 'system');
    const env = { ...process.env, DPKG_DEB_COMPRESSOR_TYPE: 'none' };
    const made = await succeed('npm', ['run', '-s', 'dist', '--', 'deb', '--out', folder], { env });
    deb = made.trim().split('\n').at(-1);
    execFileSync('dpkg-deb', ['--extract', deb, system]);
    // What dpkg's triggers do.
    execFileSync('update-mime-database', [join(system, 'usr/share/mime')], { stdio: 'pipe' });
    execFileSync('update-desktop-database', [join(system, 'usr/share/applications')]);
  });
  test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('the package has its fuses set, a menu entry, an icon, and a sandbox helper that can work', async () => {
    const wire = await getCurrentFuseWire(join(system, 'opt/Liuzhuan/liuzhuan-desktop'));
    expect(wire).toMatchObject({
      [FuseV1Options.RunAsNode]: FuseState.ENABLE,
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: FuseState.ENABLE,
      [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.DISABLE,
      [FuseV1Options.EnableCookieEncryption]: FuseState.ENABLE,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: FuseState.ENABLE,
      [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: FuseState.DISABLE,
    });
    expect(await succeed('desktop-file-validate', [join(system, 'usr/share/applications/liuzhuan.desktop')])).toBe('');
    const contents = await succeed('dpkg-deb', ['--contents', deb]);
    expect(contents).toMatch(/^-rwsr-xr-x root\/root .*\/chrome-sandbox$/m);
    expect(contents).toMatch(/^-rw-r--r-- root\/root .*\/512x512\/apps\/liuzhuan\.png$/m);
  });

  test('its command makes a workspace with the sample documents, their files and the Word templates', async () => {
    const workspace = join(folder, '工作区');
    const liuzhuan = (...args) => succeed(join(system, 'usr/bin/liuzhuan'), args);
    await liuzhuan('init', workspace, '--sample');
    expect(readdirSync(join(workspace, 'Mode')).sort()).toEqual(readdirSync('resources/templates').sort());
    expect(await liuzhuan('verify', '--workspace', workspace)).toMatch(/^[1-9]\d+ instances checked, 0 problems/);
  });

  /** The inspect fuse keeps Playwright from launching the app, so a launcher ahead of it on PATH opens Chromium's port. */
  function desktopSession(app) {
    const bin = join(app.folder, 'bin');
    mkdirSync(bin);
    const flags = [...electronFlags, '--remote-debugging-port=0', '--lang=en-US'].join(' ');
    const launcher = `#!/bin/sh\nexec '${system}/usr/bin/liuzhuan-desktop' ${flags} "$@"\n`;
    writeFileSync(join(bin, 'liuzhuan-desktop'), launcher, { mode: 0o755 });
    return {
      ...app.env,
      PATH: [bin, process.env.PATH].join(delimiter),
      XDG_DATA_DIRS: [join(system, 'usr/share'), '/usr/share'].join(delimiter),
      XDG_DATA_HOME: app.folder,
      XDG_CONFIG_HOME: app.folder,
    };
  }

  async function connect(app) {
    const portFile = join(app.dataFolder, 'window/DevToolsActivePort');
    const port = () => existsSync(portFile) && Number.parseInt(readFileSync(portFile, 'utf8'), 10);
    await expect.poll(port).toBeTruthy();
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port()}`);
    const [context] = browser.contexts();
    context.on('weberror', (error) => app.errors.push(String(error.error())));
    context.on('console', (message) => message.type() === 'error' && app.errors.push(message.text()));
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.emulateMedia({ reducedMotion: 'reduce' });
    return page;
  }

  test('a flow opened from the file manager is proved and published, and a document goes through it', async ({
    idleApp: app,
  }) => {
    const env = desktopSession(app);
    const liuzhuan = (...args) =>
      succeed(join(system, 'usr/bin/liuzhuan'), [...args, '--workspace', app.samplePath], { env });
    const doubleClick = (file) => start('gio', ['open', file], { env }).ended;

    const quit = doubleClick(join(CLAIM, 'claim.flow.yaml'));
    const page = await connect(app);
    try {
      await expect(statusBox(page, 'checkBudget')).toBeVisible({ timeout: 60_000 });
      await expect(proof(page)).toContainText('Every route was tried');
      await liuzhuan('extension', 'install', join(CLAIM, 'budget.mjs'));
      await publish(page, 1);

      await startDocument(page, { flow: 'Claim', title: TITLE });
      await field(page, 'Total').fill('640');
      await attach(page, RECEIPT.name, RECEIPT.content);
      await send(page);
      await switchPerson(page, '张伟');
      await openTodo(page, TITLE);
      await expect(field(page, 'Remaining')).toHaveText('260');
      await expect(page.getByRole('article')).toContainText(RECEIPT.name);
      await send(page, { opinion: '同意' });
      await openDocument(page, 'Done', TITLE);
      await expect(page.getByRole('main')).toContainText('Completed');

      const archive = join(app.samplePath, 'Doc');
      const archived = () =>
        readdirSync(archive, { recursive: true })
          .filter((name) => name.endsWith('.txt'))
          .map((name) => readFileSync(join(archive, name), 'utf8'));
      await expect.poll(archived).toEqual([RECEIPT.content]);
      expect(await liuzhuan('verify')).toContain(' 0 problems');

      const second = join(app.folder, '第二个 流程.flow.yaml');
      writeFileSync(second, readFileSync(join(CLAIM, 'claim.flow.yaml'), 'utf8').replace(/claim|review/g, '$&2'));
      await doubleClick(second);
      await expect(statusBox(page, 'review2')).toBeVisible();

      writeFileSync(second, 'format: liuzhuan.flow/1\nkey: broken\nstatusses: []\n');
      await doubleClick(second);
      await expect(page.getByRole('alert').filter({ hasText: 'statusses' })).toBeVisible();
    } finally {
      await page.close();
      await quit;
    }
    expect(existsSync(join(app.samplePath, 'liuzhuan.db-wal'))).toBe(false);
  });
}
