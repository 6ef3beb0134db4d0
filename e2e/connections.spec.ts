import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startCluster } from '../src-main/store/testing/cluster.testing.ts';
import { built, expect, test } from './support/app.ts';

let postgres;
test.beforeAll(async () => {
  postgres = await startCluster();
});
test.afterAll(() => postgres.remove());

async function openManager(page, menu = /^Workspace:/, item = 'Connections…') {
  await page.getByRole('button', { name: menu }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('moves the sample to PostgreSQL, shares it with a second engine, and reaches that one by its URL', async ({
  app,
}) => {
  const moved = join(app.folder, '共享');
  const { port } = new URL(postgres.url);
  let { page } = app;

  await test.step('the connection is tested', async () => {
    await openManager(page);
    await page.getByRole('button', { name: 'Move to a server…' }).click();
    const typed = { Server: '127.0.0.1', Port: port, Database: 'postgres', User: 'office' };
    for (const [label, text] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(text);
    await page.getByLabel('Encryption').click();
    await page.getByTitle('Off').click();
    await page.getByLabel('Password', { exact: true }).fill('wrong');
    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByRole('alert')).toContainText('password authentication failed');
  });

  await test.step('a move that fails leaves the original running', async () => {
    await app.chooseInDialogs(moved);
    await page.getByRole('button', { name: 'Choose a folder…' }).click();
    await expect(page.getByRole('button', { name: 'Test connection' })).toBeEnabled();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('password authentication failed');
    await expect.poll(() => app.enginePids()).toHaveLength(1);
    await page.getByLabel('Password', { exact: true }).fill(postgres.password);
    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('PostgreSQL passed the self-test');
  });

  const opened = app.electron.waitForEvent('window');
  await page.getByRole('button', { name: 'Choose a folder…' }).click();
  await opened;

  const args = [built('cli.js'), 'serve', '--port', '0', '--json', '--workspace', moved];
  const server = spawn(process.execPath, args, { env: { ...app.env, LIUZHUAN_DATABASE_PASSWORD: postgres.password } });
  try {
    const { url, signInLink } = JSON.parse((await once(server.stdout, 'data'))[0]);

    await test.step('a launch with no saved password asks for it, and puts it in no plain file', async () => {
      rmSync(join(app.dataFolder, 'passwords.json'), { force: true });
      page = await app.restart({ language: 'zh', theme: 'dark' });
      await expect(page.getByRole('alert')).toContainText('无法连接数据库');
      await page.getByRole('button', { name: '连接管理…' }).click();
      await page.getByRole('button', { name: '密码…' }).click();
      await page.getByLabel('密码', { exact: true }).fill(postgres.password);
      await page.keyboard.press('Enter');
      await expect(page.getByRole('navigation')).toBeVisible();
      for (const file of globSync('**/*.json', { cwd: app.folder })) {
        expect(readFileSync(join(app.folder, file), 'utf8')).not.toContain(postgres.password.slice(5));
      }
    });

    await test.step('the dashboard shows both engines', async () => {
      await page.getByRole('navigation').getByRole('link', { name: '消息队列' }).click();
      await expect(page.getByRole('row', { name: /本引擎/ })).toBeVisible();
      await expect(page.getByRole('cell', { name: `${server.pid}`, exact: true })).toBeVisible();
    });

    await test.step('a remote engine opens in a window with no bridge', async () => {
      await openManager(page, /^工作区：/, '连接管理…');
      await page.getByRole('button', { name: '添加…' }).click();
      await page.getByLabel('地址或登录链接').fill(signInLink);
      const remote = app.electron.waitForEvent('window');
      await page.keyboard.press('Enter');
      await expect((await remote).getByRole('navigation')).toBeVisible();
      expect(await (await remote).evaluate(() => window.liuzhuan)).toBeUndefined();
      await expect(page.getByRole('region', { name: '远程引擎' }).getByText(url, { exact: true })).toBeVisible();
      await (await remote).close();
    });

    await test.step('a new workspace needs an empty database', async () => {
      const create = async (database) => {
        await page.getByLabel('数据库名').fill(database);
        await page.getByRole('button', { name: '选择文件夹…' }).click();
      };
      await page.getByRole('button', { name: '新建…' }).click();
      const typed = {
        工作区名称: '分公司',
        你的姓名: '王芳',
        服务器: '127.0.0.1',
        端口: port,
        用户名: 'office',
        密码: postgres.password,
      };
      for (const [label, text] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(text);
      await page.getByLabel('加密').click();
      await page.getByTitle('不加密').click();
      await app.chooseInDialogs(join(app.folder, '分公司'));
      await create('postgres');
      await expect(page.getByRole('dialog').getByRole('alert')).toContainText('已有工作区');
      const created = app.electron.waitForEvent('window');
      await create('template1');
      await expect((await created).getByRole('button', { name: /^工作区：分公司/ })).toBeVisible();
    });
  } finally {
    server.kill();
    await once(server, 'exit');
  }
});
