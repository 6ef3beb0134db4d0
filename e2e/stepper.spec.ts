import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  attach,
  choose,
  confirm,
  dialog,
  field,
  listRow,
  openTodo,
  panel,
  send,
  startDocument,
  switchPerson,
} from './steps/inbox.ts';
import {
  chooseInMenu,
  exportScenarios,
  openRelease,
  openStepper,
  saveScenario,
  showTab,
  stepperStart,
  steps,
  waiting,
  whatIf,
} from './steps/stepper.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const ORDER = `format: liuzhuan.flow/1
key: order
name: 订货
fields:
  - { key: amount, label: 金额, type: money, required: true }
  - { key: stock, label: 库存, type: number }
statuses:
  - { key: draft, name: 填单, kind: start, starters: { people: [zhuting, sunli] }, edit: [amount] }
  - { key: review, name: 审核, handlers: { people: [sunli] }, deadline: { after: { hours: 4 }, reminders: [{ before: { hours: 1 } }] } }
  - { key: ask, name: 征询, kind: subflow, flow: consultation, handlers: { people: [huanglei] }, map: { question: '"可否订货"' } }
  - { key: look, name: 查库存, kind: auto, call: { name: warehouse, receive: [stock] } }
  - { key: done, name: 已订货, kind: end }
  - { key: refused, name: 不订货, kind: end }
disposals:
  - { key: submit, name: 提交, from: draft, to: review }
  - { key: approve, name: 同意, from: review, to: look }
  - { key: consult, name: 先征询, from: review, to: ask }
  - { key: reject, name: 不同意, from: review, to: refused, against: true }
  - { key: asked, name: 已答复, from: ask, to: look }
  - { key: looked, name: 已查, from: look, to: done }
`;

function flowFile(app, text) {
  const file = join(app.folder, 'order.flow.yaml');
  writeFileSync(file, text);
  return file;
}

async function pick(button, file) {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(file);
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

test('a walk is rewound, saved and replayed; then packed, and deployed to a test workspace', async ({ app, page }) => {
  test.slow();
  await openRelease(page, 'Flows');
  await app.liuzhuan('publish', flowFile(app, ORDER), '--workspace', app.samplePath);
  await openStepper(page, '订货');

  await test.step('fields, a file and the clock', async () => {
    await stepperStart(page, { as: '朱婷', title: '打印纸' });
    await field(page, '金额').fill('1200');
    await attach(page, '报价.txt', '1200 元');
    await send(page);
    await expect(waiting(page).getByRole('listitem')).toHaveText([/孙丽 审核/]);
    await chooseInMenu(page, 'Move the clock', 'To the next reminder');
    await expect(waiting(page).getByRole('listitem')).toHaveText([/孙丽 审核/, /孙丽 Reminder/]);
    await expectAccessible(page);
    await chooseInMenu(page, 'Move the clock', 'To a time');
    await dialog(page).getByLabel('Move it to').click();
    await expectAccessible(page);
    await dialog(page).getByLabel('Move it to').fill('2098-12-01 09:30');
    await dialog(page).getByText('Move the clock').first().click();
    await confirm(page, 'Move the clock');
    await expect(steps(page).last()).toContainText('2098-12-01 09:30');
    await steps(page).nth(3).getByRole('button').click();
  });

  await test.step('a deadline is extended, and a refusal reopened', async () => {
    const until = (await whatIf(page, 'Extend deadline')).getByLabel('New deadline');
    await until.fill('2099-01-10 17:00');
    await until.press('Enter');
    await expect(panel(page, 'Where it is now')).toContainText('Due 2099-01-10');
    await send(page, { disposal: '不同意' });
    await expect(panel(page, 'Where it is now')).toContainText('不订货');
    await expect(page.locator('.stepper-paper')).not.toContainText('已订货');
    await choose((await whatIf(page, 'Reopen')).getByRole('combobox', { name: 'To status' }), '审核');
    await confirm(page, 'Reopen');
    await expect(waiting(page)).toContainText('孙丽 审核');
    await steps(page).nth(3).getByRole('button').click();
  });

  await test.step('into a sub-flow, back, and another way', async () => {
    await send(page, { disposal: '先征询' });
    await expect(waiting(page)).toContainText('黄磊');
    await steps(page).nth(2).getByRole('button').click();
    await expect(waiting(page).getByRole('listitem')).toHaveText([/孙丽 审核/]);
    await send(page, { disposal: '同意' });
    await expect(steps(page)).toHaveCount(4);
    await waiting(page).getByRole('button', { name: 'warehouse' }).click();
    await dialog(page).getByLabel('库存', { exact: true }).fill('7');
    await press(dialog(page), 'Answer');
    await expect(field(page, '库存')).toHaveText('7');
    await saveScenario(page, '直接同意');
  });

  await test.step('a new version, a migration and a changed person', async () => {
    await steps(page).nth(2).getByRole('button').click();
    const publishing = await whatIf(page, 'Publish a version');
    await pick(
      publishing.getByRole('button', { name: 'Choose a flow file' }),
      flowFile(app, ORDER.replace('审核', '复核')),
    );
    await expect(publishing.getByRole('radio')).toBeChecked();
    await confirm(page, 'Publish in the sandbox');
    await whatIf(page, 'Migrate');
    await confirm(page, 'Migrate');
    await expect(waiting(page)).toContainText('孙丽 复核');
    await (await whatIf(page, 'Change a person')).getByRole('switch', { name: 'Active' }).click();
    await confirm(page, 'Save');
    await expect(page.getByText('孙丽 cannot see this document')).toBeVisible();
  });

  await test.step('coverage, and the command line', async () => {
    await showTab(page, 'Scenarios');
    await expect(panel(page, 'Scenarios')).toContainText('3 of 6 disposals covered');
    await press(page, 'Cover every disposal');
    await expect(panel(page, 'Scenarios')).toContainText('6 of 6 disposals covered');
    await expect(panel(page, 'Scenarios')).toContainText(/订货 \d: 不同意/);
    await expectAccessible(page);
    const replayed = await app.liuzhuan('test', await exportScenarios(app));
    expect(replayed).toMatch(/ok .*直接同意/);
    await press(page, 'Play 直接同意');
    await expect(steps(page).last()).toContainText('Completed');
  });

  await test.step('a repair on a copy leaves the document alone', async () => {
    await switchPerson(page, '朱婷');
    await startDocument(page, { flow: '订货', title: '墨盒' });
    await field(page, '金额').fill('300');
    await send(page);
    await switchPerson(page, '宋一鸣');
    await page.getByRole('navigation').getByRole('link', { name: 'Instances' }).click();
    await expect(listRow(page, '墨盒')).toBeVisible();
    await expect(listRow(page, '打印纸')).toHaveCount(0);
    await page.getByRole('link', { name: '墨盒' }).click();
    await page.getByRole('link', { name: 'Try on a copy' }).click();
    await choose((await whatIf(page, 'Hand over')).getByRole('combobox', { name: 'To' }), '吴强');
    await confirm(page, 'Hand over');
    await expect(waiting(page).getByRole('listitem')).toHaveText([/吴强 审核/]);
    await send(page, { disposal: '不同意' });
    await expect(waiting(page)).toContainText('Nothing is waiting');
    await page.getByRole('link', { name: 'Back', exact: true }).click();
    await expect(page.getByRole('main')).toContainText('孙丽');
    await expect(page.getByRole('main')).not.toContainText('吴强');
  });

  await openRelease(page, 'Flows');
  const pack = await app.download(() => press(page, 'Pack 订货'));
  const workspace = join(app.folder, 'trial');
  await app.liuzhuan('init', workspace, '--test');
  await app.liuzhuan('people', 'import', 'resources/sample/people.csv', '--workspace', workspace);
  const dryRun = await app.liuzhuan('deploy', pack, '--dry-run', '--workspace', workspace);
  expect(dryRun).toContain('missing extension: warehouse');
  const trial = await app.restart({ workspace });

  await test.step('deploying', async () => {
    await choose(dialog(trial).getByRole('combobox'), '孙丽');
    await press(dialog(trial), 'This is me');
    await expect(trial.getByRole('note')).toContainText('Test workspace');
    await openRelease(trial, 'Deployments');
    await pick(trial.getByRole('button', { name: 'Deploy a pack' }), pack);
    await expect(dialog(trial)).toContainText('Extensions missing here: warehouse');
    await expect(dialog(trial).getByRole('button', { name: 'Deploy' })).toBeDisabled();
    await dialog(trial).getByRole('textbox', { name: 'Signed off by' }).fill('陈建国');
    await expectAccessible(trial);
    await confirm(trial, 'Deploy');
    await expect(listRow(trial, '陈建国')).toContainText('订货 · Version 1');
  });

  await test.step('answering a captured call', async () => {
    await startDocument(trial, { flow: '订货', title: '硒鼓' });
    await field(trial, '金额').fill('80');
    await send(trial);
    await openTodo(trial, '硒鼓');
    await send(trial, { disposal: '同意' });
    await openRelease(trial, 'Captured');
    await expect(listRow(trial, 'warehouse')).toContainText('硒鼓');
    await expectAccessible(trial);
    await press(listRow(trial, 'warehouse'), 'Answer');
    await dialog(trial).getByLabel('库存', { exact: true }).fill('3');
    await confirm(trial, 'Answer');
    await listRow(trial, 'warehouse').getByRole('link').click();
    await expect(field(trial, '库存')).toHaveText('3');
  });
});
