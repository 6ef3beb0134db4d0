import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  actionBar,
  attach,
  chooseSeveral,
  confirm,
  field,
  listRow,
  openAction,
  openBox,
  openDocument,
  openTodo,
  panel,
  send,
  startDocument,
  switchPerson,
} from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

async function draft(page: Page, title: string, body: string) {
  await switchPerson(page, '朱婷');
  await startDocument(page, { flow: '发文', title });
  await field(page, '正文').fill(body);
  await chooseSeveral(field(page, '主送单位'), ['滨江市分公司', '云山市分公司']);
}

async function handle(page: Page, name: string, title: string, how: Parameters<typeof send>[1]) {
  await switchPerson(page, name);
  await openTodo(page, title);
  await send(page, how);
}

async function signAndIssue(page: Page, title: string) {
  await handle(page, '陈建国', title, { opinion: '同意发文。' });
  await handle(page, '李静', title, {});
}

test('a 发文 goes from draft to distribution through a countersign, a return and a circulation', async ({
  app,
  page,
}) => {
  const title = '关于汛期通信保障的通知';
  await draft(page, title, '初稿：各分公司做好汛期保障。');
  await attach(page, '值班表.txt', '六月一日起二十四小时值班');
  await send(page);
  await handle(page, '张伟', title, { disposal: '送会签', to: ['孙丽', '黄磊'], opinion: '请财务、法务会签。' });

  await test.step('the countersign waits for both signers', async () => {
    await handle(page, '孙丽', title, { disposal: '同意', opinion: '经费已落实。' });
    await openDocument(page, 'Doing', title);
    const seats = panel(page, 'Where it is now');
    await expect(seats).toContainText('1 of 2 have sent');
    await expect(seats.getByRole('listitem')).toHaveText([/孙丽.*同意/, /黄磊.*To do/]);
  });

  await test.step('a direct return comes back with the first vote standing', async () => {
    await switchPerson(page, '黄磊');
    await openTodo(page, title);
    const returning = await openAction(page, 'Return');
    await returning.getByRole('radio', { name: '拟稿' }).check();
    await returning.getByRole('checkbox', { name: 'straight back' }).check();
    await expect(returning.getByRole('group', { name: 'Who gets it next' })).toContainText('朱婷');
    await confirm(page, 'Return', '请写明法律依据。');

    await switchPerson(page, '朱婷');
    await openTodo(page, title);
    await expect(page.getByRole('status').filter({ hasText: '黄磊 sent this back' })).toContainText('请写明法律依据。');
    await field(page, '正文').fill('定稿：依据《防洪法》，各分公司做好汛期保障。');
    await send(page, { disposal: 'Straight back' });
    await handle(page, '黄磊', title, { disposal: '同意' });
  });

  await test.step('the holder waits for the reader of a circulation', async () => {
    await switchPerson(page, '王芳');
    await openTodo(page, title);
    const circulating = await openAction(page, 'Circulate');
    await chooseSeveral(circulating.getByRole('combobox', { name: 'Readers' }), ['周涛']);
    await circulating.getByRole('checkbox', { name: 'Hold my send' }).check();
    await confirm(page, 'Circulate', '请校对文字。');
    await expect(actionBar(page).getByRole('button', { name: 'Send', exact: true })).toBeDisabled();

    await switchPerson(page, '周涛');
    await openDocument(page, 'Mail', title);
    await page.getByRole('button', { name: 'Read, with an opinion' }).click();
    await confirm(page, 'Read', '文字无误。');
    await handle(page, '王芳', title, { disposal: '送签发', to: ['陈建国'] });
  });

  await signAndIssue(page, title);
  await openDocument(page, 'Done', title);
  await expect(page.getByRole('article')).toContainText(/〔\d{4}〕\d+号/);
  await expect(panel(page, 'Receipts').getByRole('listitem')).toHaveText([/滨江市分公司/, /云山市分公司/, /朱婷/]);
  const opinions = [
    '请财务、法务会签。',
    '经费已落实。',
    '请写明法律依据。',
    '请校对文字。',
    '文字无误。',
    '同意发文。',
  ];
  await expect(panel(page, 'Log').getByRole('blockquote')).toHaveText(opinions.toReversed());
  const saved = await app.download(() => page.getByRole('button', { name: 'Download 值班表.txt' }).click());
  expect(readFileSync(saved, 'utf8')).toBe('六月一日起二十四小时值班');

  await test.step('the log shows the first draft, and the slip every opinion', async () => {
    await expect(field(page, '正文')).toContainText('定稿');
    await page.getByRole('button', { name: 'View as it stood at step 2', exact: true }).click();
    await expect(page.getByRole('button', { name: 'Back to the present' })).toBeInViewport();
    await expect(field(page, '正文')).toHaveText('初稿：各分公司做好汛期保障。');
    await page.getByText('Routing slip', { exact: true }).click();
    await page.emulateMedia({ media: 'print' });
    await expect(page.getByRole('navigation')).toBeHidden();
    await expect(page.getByRole('row', { name: '部门会签' })).toContainText(
      /经费已落实。.*孙丽.*请写明法律依据。.*黄磊/,
    );
    await expect(page.getByRole('row', { name: 'Read by' })).toContainText('周涛');
  });
});

test('both branches find an issued document as 收文, and head office sees one sign for it', async ({ page }) => {
  const title = '关于报送年度计划的通知';
  const body = '请于月底前报送年度计划。';
  await draft(page, title, body);
  await send(page);
  await handle(page, '张伟', title, { disposal: '送核稿' });
  await handle(page, '王芳', title, { disposal: '送签发' });
  await signAndIssue(page, title);
  await openDocument(page, 'Done', title);
  const [number] = (await page.getByRole('article').innerText()).match(/\S+〔\d{4}〕\d+号/)!;

  for (const clerk of ['余慧', '董欣']) {
    await switchPerson(page, clerk);
    await openBox(page, 'To do');
    await expect(listRow(page, title)).toContainText('收文');
    await openTodo(page, title);
    await expect(field(page, '正文')).toHaveValue(body);
    await expect(field(page, '来文文号')).toHaveValue(number);
  }
  await openDocument(page, 'Mail', title);
  await expect(panel(page, 'Log')).toHaveCount(0);
  await page.getByRole('button', { name: 'Sign for it' }).click();
  await expect(page.getByRole('button', { name: 'Sign for it' })).toHaveCount(0);

  await switchPerson(page, '李静');
  await openDocument(page, 'Done', title);
  const receipts = panel(page, 'Receipts').getByRole('listitem');
  await expect(receipts.filter({ hasText: '滨江市分公司' })).toContainText('Signed');
  await expect(receipts.filter({ hasText: '云山市分公司' })).toContainText('Not signed');
});
