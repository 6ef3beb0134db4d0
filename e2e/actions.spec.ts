import type { Page } from '@playwright/test';
import {
  actionBar,
  choose,
  chooseSeveral,
  confirm,
  dialog,
  field,
  listRow,
  openAction,
  openBox,
  openDocument,
  openTodo,
  panel,
  send,
  switchPerson,
} from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

// These take up documents that the sample has under way.

const seats = (page: Page) => panel(page, 'Where it is now').getByRole('listitem');

async function act(page: Page, action: string, opinion?: string) {
  await openAction(page, action);
  await confirm(page, action, opinion);
}

async function openInstance(page: Page, title: string) {
  await page.getByRole('navigation').getByRole('link', { name: 'Instances' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Instances');
  await page.getByRole('searchbox').fill(title);
  await expect(page.getByRole('row').filter({ hasNotText: title })).toHaveCount(1);
  await page.getByRole('link', { name: title }).last().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

test('signers are added, removed, delegated to and replaced', async ({ page }) => {
  const title = '关于开展政企客户满意度调查的通知';
  await openTodo(page, title);
  const adding = await openAction(page, 'Add signers');
  await adding.getByRole('radio', { name: 'After me' }).check();
  await choose(adding.getByRole('combobox'), '秘书室', 'mishu');
  await adding.getByRole('combobox').blur();
  await confirm(page, 'Add signers');
  await expect(seats(page).filter({ hasText: 'Waiting' })).toHaveText([/李静/, /周涛/]);

  await chooseSeveral((await openAction(page, 'Remove signers')).getByRole('combobox'), ['周涛']);
  await confirm(page, 'Remove signers');
  await expect(seats(page).filter({ hasText: 'Waiting' })).toHaveText([/李静/]);

  await choose((await openAction(page, 'Delegate')).getByRole('combobox'), '周涛', 'zt');
  await confirm(page, 'Delegate');
  await switchPerson(page, '周涛');
  await openTodo(page, title);
  await expect(actionBar(page).getByRole('button')).toHaveText(['Circulate', 'Save', 'Reply']);
  await act(page, 'Reply', '问卷已看过。');

  await switchPerson(page, '王芳');
  await openTodo(page, title);
  await choose((await openAction(page, 'Transfer')).getByRole('combobox'), '高媛', 'gaoyuan');
  await confirm(page, 'Transfer');
  await openInstance(page, title);
  await expect(seats(page).filter({ hasText: 'To do' })).toHaveText([/高媛/, /孙丽/]);
});

test('a send is amended, withdrawn, resent, urged and claimed, and a lead waits for an assistant', async ({ page }) => {
  const title = '冰冻灾害通知';
  await openTodo(page, '关于防范低温雨雪冰冻灾害的紧急通知');
  await (await openAction(page, 'Amend')).getByRole('textbox', { name: 'Title' }).fill(title);
  await confirm(page, 'Amend');
  await field(page, '拟办意见').fill('请领导批示。');
  await send(page, { to: ['赵丽华'] });

  await openDocument(page, 'Doing', title);
  await act(page, 'Withdraw');
  await expect(field(page, '拟办意见')).toHaveValue('请领导批示。');
  await send(page, { to: ['赵丽华'] });
  await openDocument(page, 'Doing', title);
  await chooseSeveral((await openAction(page, 'Resend')).getByRole('combobox'), ['陈建国', '刘明辉']);
  await confirm(page, 'Resend');
  await expect(seats(page)).toHaveText([/陈建国/, /刘明辉/]);
  await act(page, 'Urge', '请今天批示。');

  await switchPerson(page, '刘明辉');
  await openTodo(page, title);
  await page
    .getByRole('status')
    .filter({ hasText: '请今天批示。' })
    .getByRole('button', { name: 'Mark as read' })
    .click();
  await actionBar(page).getByRole('button', { name: 'Claim' }).click();
  await expect(seats(page).filter({ hasText: 'To do' })).toHaveText([/刘明辉/]);
  await act(page, 'Release');
  await expect(seats(page).filter({ hasText: 'To do' })).toHaveCount(2);

  const sending = await openAction(page, 'Send');
  await sending.getByRole('radio', { name: '张伟' }).check();
  await chooseSeveral(sending.getByRole('combobox', { name: 'Assistants' }), ['杨帆']);
  await expect(sending.getByRole('button', { name: 'Send', exact: true })).toBeDisabled();
  await confirm(page, 'Send', '网络部主办。');
  await switchPerson(page, '张伟');
  await openTodo(page, title);
  await expect(page.getByRole('status').filter({ hasText: 'Wait for 杨帆 to reply' })).toBeVisible();
});

test('signers in turn follow the order that the sender gives', async ({ page }) => {
  const title = '关于做好节假日通信保障工作的通知';
  await openTodo(page, title);
  const sending = await openAction(page, 'Send');
  await sending.getByRole('radio', { name: '送领导阅签' }).check();
  await sending.getByRole('button', { name: 'Move 赵丽华 earlier' }).click();
  await confirm(page, 'Send');
  await openDocument(page, 'Doing', title);
  await expect(seats(page)).toHaveText([/赵丽华.*To do/, /刘明辉.*Waiting/]);
});

test('an admin suspends, resumes, cancels a branch, jumps and voids', async ({ page }) => {
  await switchPerson(page, '宋一鸣');
  await openInstance(page, '中山路营业厅房屋续租合同');
  await act(page, 'Suspend');
  await expect(actionBar(page).getByRole('button')).toHaveText(['More', 'Resume']);
  await act(page, 'Resume');
  await expect((await openAction(page, 'Cancel branch')).getByRole('radio', { name: '审查' })).toBeChecked();
  await confirm(page, 'Cancel branch');
  await expect(panel(page, 'Where it is now')).toContainText('分管领导审批');

  await choose((await openAction(page, 'Jump')).getByRole('combobox'), '总经理签批');
  await confirm(page, 'Jump');
  await expect(seats(page)).toHaveText([/唐志强/]);
  await act(page, 'Void', '不再续租。');
  await expect(page.getByRole('heading', { level: 1 }).locator('..')).toContainText('Voided');
});

test('a proxy is told whom they act for, and the log names both', async ({ page }) => {
  const title = '高媛调休半天';
  await expect(listRow(page, title)).toContainText('for 徐敏');
  await openTodo(page, title);
  await expect(page.getByText('You are acting as proxy for 徐敏')).toBeVisible();
  await send(page, { disposal: '同意' });
  await openInstance(page, title);
  await expect(panel(page, 'Log').getByRole('listitem').first()).toContainText('王芳 for 徐敏');
});

test('lists are filtered and paged, and a batch tells what became of each item', async ({ page }) => {
  const titles = page.getByRole('table').getByRole('link');
  await choose(page.getByRole('combobox', { name: 'Flow' }), '发文');
  await choose(page.getByRole('combobox', { name: 'Urgency' }), 'Urgent');
  await expect(titles).toHaveText(['关于做好节假日通信保障工作的通知']);
  await page.getByPlaceholder('To', { exact: true }).fill('2001-01-01');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { level: 1 }).click();
  await expect(page.getByText('No document matches')).toBeVisible();
  await page.getByRole('button', { name: 'Clear the filters' }).click();

  const [unfinished, ready] = ['关于规范公文归档工作的通知', '何雨事假 1 天'];
  for (const title of [unfinished, ready]) await listRow(page, title).getByRole('checkbox').check();
  await page.getByRole('button', { name: 'Send 2 selected' }).click();
  await dialog(page).getByRole('button', { name: 'Send 2' }).click();
  await expect(dialog(page).getByRole('listitem').filter({ hasText: unfinished })).toContainText(/Not sent.*主送单位/);
  await expect(dialog(page).getByRole('listitem').filter({ hasText: ready })).toContainText('Sent');
  await page.keyboard.press('Escape');
  await expect(listRow(page, ready)).toHaveCount(0);
  await openBox(page, 'Doing');
  await expect(listRow(page, ready)).toContainText('人事备案');

  await page.getByRole('navigation').getByRole('link', { name: 'Instances' }).click();
  await expect(titles).toHaveCount(20);
  const firstPage = await titles.evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  await page.getByRole('button', { name: 'Next page' }).click();
  await expect.poll(async () => firstPage.includes(await titles.first().getAttribute('href'))).toBe(false);
  await expect(titles.first()).toBeInViewport();
  await page.getByRole('button', { name: 'Previous page' }).click();
  await expect(titles.first()).toHaveAttribute('href', firstPage[0]!);
});
