import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import {
  actionBar,
  attach,
  choose,
  chooseSeveral,
  confirm,
  dialog,
  field,
  openAction,
  openBox,
  openTodo,
  panel,
  startDocument,
  switchPerson,
} from './steps/inbox.ts';
import { test as base, expect } from './support/app.ts';

/** A served sample's console in a browser, and a way to act on its open document from another system. */
const test = base.extend<{ served: { page: Page; other(command: object): Promise<void> } }>({
  served: async ({ app }, use) => {
    const workspace = `${app.folder}/served`;
    await app.liuzhuan('init', workspace, '--sample');
    const token = (await app.liuzhuan('token', 'create', '--role', 'service', '--workspace', workspace)).trim();
    const server = app.serve(workspace);
    const link = await server.signInLink();
    const page = await app.browse(link, 'served');
    async function other(command: object) {
      const instance = new URL(page.url()).hash.split('/')[3];
      const response = await fetch(new URL('/api/v1/commands', link), {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ id: randomUUID(), actor: 'wangfang', instance, ...command }),
      });
      expect(await response.json()).toMatchObject({ result: 'applied' });
    }
    await use({ page, other });
    await app.close();
    server.child.kill();
    await server.ended;
  },
});

const save = (page: Page) => actionBar(page).getByRole('button', { name: 'Save' });

test('what is typed outlasts a refresh, and never writes over another’s change unseen', async ({ app, served }) => {
  const { page, other } = served;
  await startDocument(page, { flow: '发文', title: '两处同时修改' });

  await field(page, '正文').fill('我写的');
  await other({ action: 'save', fields: { basis: '别处写的依据' } });
  await expect(field(page, '发文依据')).toHaveValue('别处写的依据');
  await expect(field(page, '正文')).toHaveValue('我写的');

  await other({ action: 'save', fields: { body: '别处写的正文' } });
  const conflict = page.getByRole('alert').filter({ hasText: 'Someone changed 正文' });
  await expect(conflict).toContainText('别处写的正文');
  await save(page).click();
  await expect(field(page, '正文')).toHaveAttribute('aria-invalid', 'true');
  // A browser logs the status of the refusal.
  expect(app.errors.splice(0)).toEqual([expect.stringContaining('422')]);
  await conflict.getByRole('button', { name: 'Keep mine' }).click();
  await save(page).click();
  await expect(panel(page, 'Log').getByRole('listitem')).toHaveCount(4);
  await expect(panel(page, 'Log').getByRole('listitem').first()).toContainText(/Changed 正文$/);
  await expect(save(page)).toBeDisabled();

  await field(page, '正文').fill('还没保存');
  await page.getByRole('link', { name: 'Instances' }).click();
  await dialog(page).getByRole('button', { name: 'Keep editing' }).click();
  await other({ action: 'void' });
  await expect(page.getByText('You no longer hold this document')).toBeVisible();
  await expect(field(page, '正文')).toHaveText('还没保存');
  await page.getByRole('link', { name: 'Instances' }).click();
  await dialog(page).getByRole('button', { name: 'Discard changes' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Instances');
});

test('a command takes effect once through a double click and a restart of the engine', async ({ app, page }) => {
  await startDocument(page, { flow: '发文', title: '只传阅一次' });
  const circulations = panel(page, 'Log').getByRole('listitem').filter({ hasText: 'Circulate' });
  const confirming = dialog(page).getByRole('button', { name: 'Circulate' });
  await chooseSeveral((await openAction(page, 'Circulate')).getByRole('combobox'), ['周涛']);
  await confirming.evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await expect(dialog(page)).toHaveCount(0);

  await chooseSeveral((await openAction(page, 'Circulate')).getByRole('combobox'), ['李静']);
  const [engine] = await app.enginePids();
  process.kill(engine, 'SIGSTOP');
  await confirming.click();
  process.kill(engine, 'SIGKILL');
  await expect(dialog(page)).toHaveCount(0);
  await expect(circulations).toHaveText([/李静/, /周涛/]);
});

test('files are dropped and removed, and fields come and go with their condition', async ({ page }) => {
  await switchPerson(page, '张伟');
  await startDocument(page, { flow: '报销', title: '兼职岗位的报销', post: '信息化部' });
  await expect(page.getByRole('article')).toContainText('张伟 · 信息化部');
  await expect(field(page, '出差地点')).toHaveCount(0);
  await choose(field(page, '费用类别'), '差旅');
  await field(page, '出差地点').fill('云山');

  await attach(page, '车票.txt', '一张');
  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(['两晚'], '住宿.txt'));
    return dragged;
  });
  await field(page, '事由').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('Not saved yet')).toHaveCount(2);
  await save(page).click();
  await expect(page.getByText('Not saved yet')).toHaveCount(0);
  await page.getByRole('button', { name: 'Remove 车票.txt' }).click();
  await save(page).click();
  await expect(panel(page, 'Log')).toContainText('Removed an attachment');

  await openTodo(page, '兼职岗位的报销');
  await expect(page.getByRole('button', { name: /^Download/ })).toHaveText(['住宿.txt']);
  await expect(field(page, '出差地点')).toHaveValue('云山');
});

test('the owner of a new workspace says who they are, once', async ({ idleApp: app }) => {
  const workspace = `${app.folder}/office`;
  await app.liuzhuan('init', workspace);
  await app.liuzhuan('people', 'import', 'resources/sample/people.csv', '--workspace', workspace);
  const page = await app.launch({ workspace });
  await choose(dialog(page).getByRole('combobox'), '孙丽');
  await confirm(page, 'This is me');
  await openBox(page, 'To do');
  await expect(page.getByRole('link', { name: 'Done Bring in your people' })).toBeVisible();
  await expect(page.getByRole('navigation')).toContainText('孙丽');
  await expect(page.getByRole('button', { name: /Who are you|Switch person/ })).toHaveCount(0);
});
