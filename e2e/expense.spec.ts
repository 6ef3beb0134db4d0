import type { Page } from '@playwright/test';
import {
  actionBar,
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
  startDocument,
  switchPerson,
} from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

async function fillClaim(page: Page, title: string, costs: string[]) {
  await startDocument(page, { flow: '报销', title });
  await field(page, '事由').fill('基站抢修');
  for (const [index, cost] of costs.entries()) {
    await page.getByRole('button', { name: 'Add a row' }).click();
    await field(page, `项目, row ${index + 1}`).fill(`材料${index + 1}`);
    await field(page, `金额, row ${index + 1}`).fill(cost);
  }
}

async function expectAt(page: Page, title: string, status: string, holder: string) {
  await openDocument(page, 'Doing', title);
  await expect(panel(page, 'Where it is now')).toContainText(status);
  await expect(panel(page, 'Where it is now').getByRole('listitem')).toHaveText([new RegExp(holder)]);
}

test('a branch’s claim goes to its leader only when it is a fen over the threshold', async ({ page }) => {
  await switchPerson(page, '肖然');
  // As binary floats, the first three add up to a little over 5,000.
  expect(4096.1 + 903.6 + 0.3).toBeGreaterThan(5000);
  await fillClaim(page, '正好五千', ['4096.10', '903.60', '0.30']);
  await expect(field(page, '合计')).toHaveText('¥5,000.00');
  await send(page);
  await fillClaim(page, '多出一分', ['4,096.10', '903.60', '0.31']);
  await expect(field(page, '合计')).toHaveText('¥5,000.01');
  await field(page, '收款账号').fill('6222 0001');
  await send(page);

  await switchPerson(page, '彭飞');
  await openTodo(page, '多出一分');
  await expect(field(page, '合计')).toHaveText('¥5,000.01');
  await expect(page.getByRole('main')).not.toContainText(/收款账号|6222/);

  await openBox(page, 'To do');
  for (const title of ['正好五千', '多出一分']) await listRow(page, title).getByRole('checkbox').check();
  await page.getByRole('button', { name: 'Send 2 selected' }).click();
  await dialog(page).getByRole('button', { name: 'Send 2' }).click();
  await expect(dialog(page).getByRole('alert')).toHaveText('2 sent, 0 not sent.');
  await page.keyboard.press('Escape');
  await expectAt(page, '正好五千', '财务审核', '袁琳');
  await expectAt(page, '多出一分', '分管领导审批', '韩梅');

  await switchPerson(page, '韩梅');
  await openTodo(page, '多出一分');
  await send(page, { disposal: '批准' });
  await expectAt(page, '多出一分', '财务审核', '袁琳');
});

test('a wrong cell is refused by row with the rest kept, and a head’s own claim passes them by', async ({ page }) => {
  const title = '主任的报销';
  await switchPerson(page, '彭飞');
  await fillClaim(page, title, ['120', '33.333', '-5']);

  await actionBar(page).getByRole('button', { name: 'Save' }).click();
  await expect(field(page, '金额, row 2')).toBeFocused();
  await expect(field(page, '金额, row 2')).toHaveAccessibleDescription(/row 2, 金额: may have at most two decimals/);
  await expect(field(page, '金额, row 1')).toHaveAttribute('aria-invalid', 'false');
  await field(page, '金额, row 2').fill('33.33');

  await actionBar(page).getByRole('button', { name: 'Send', exact: true }).click();
  await expect(field(page, '金额, row 3')).toBeFocused();
  await expect(field(page, '金额, row 3')).toHaveAccessibleDescription('费用明细, row 3, 金额: 金额须大于 0');
  await expect(field(page, '事由')).toHaveValue('基站抢修');
  await expect(field(page, '项目, row 3')).toHaveValue('材料3');
  await expect(field(page, '金额, row 1')).toHaveValue('120.00');
  await field(page, '金额, row 3').fill('5');

  const sending = await openAction(page, 'Send');
  await expect(sending.getByRole('group', { name: 'Who gets it next' })).toContainText('韩梅');
  await confirm(page, 'Send');
  await expectAt(page, title, '部门审核', '韩梅');
  await expect(field(page, '合计')).toHaveText('¥158.33');
});
