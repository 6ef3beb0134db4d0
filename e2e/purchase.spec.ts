import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse } from 'yaml';
import {
  addField,
  createFlow,
  drawDisposal,
  find,
  group,
  paletteItem,
  pickFromMenu,
  problems,
  proof,
  properties,
  publish,
  publishButton,
  rename,
  savedFile,
  setting,
  showView,
} from './steps/designer.ts';
import { choose, chooseSeveral, field, send } from './steps/inbox.ts';
import { backToDesigner, exportScenarios, saveScenario, stepperStart, steps } from './steps/stepper.ts';
import { expect, test } from './support/app.ts';

const PEOPLE = 'scenarios/people.csv';
const PURCHASE = parse(readFileSync('scenarios/flows/purchase.flow.yaml', 'utf8'));
const nameOf = (key: string) => PURCHASE.statuses.find((status) => status.key === key).name;

async function addStatus(page: Page, kind: string, key: string) {
  await paletteItem(page, kind).click();
  await nameStatus(page, key);
}

async function nameStatus(page: Page, key: string) {
  await setting(properties(page), 'Name').fill(nameOf(key));
  await rename(properties(page), key);
}

async function addReview(page: Page, key: string, person: string, edits: string[] = []) {
  await addStatus(page, 'Task', key);
  await pickFromMenu(group(properties(page), 'Handlers'), 'Choose who', 'Particular people');
  await chooseSeveral(setting(properties(page), 'People'), [person]);
  await expect(group(properties(page), 'Who matches now')).toHaveText(`1 person now: ${person}`);
  if (edits.length > 0) await chooseSeveral(setting(properties(page), 'Editable fields'), edits);
}

async function buildForm(page: Page) {
  const panel = properties(page);
  await showView(page, 'Form fields');
  for (const [index, type] of ['Number', 'One choice', 'Text'].entries()) {
    const { key, label, options = [] } = PURCHASE.fields[index];
    await addField(page, type, key);
    await setting(panel, 'Label').fill(label);
    for (const option of options) {
      await setting(panel, 'Options').fill(option);
      await setting(panel, 'Options').press('Enter');
    }
  }
  await showView(page, 'Diagram');
}

async function buildStatuses(page: Page) {
  const panel = properties(page);
  await find(page, 'draft');
  await setting(panel, 'Name').fill('申请');
  await chooseSeveral(setting(panel, 'Required fields'), ['金额', '类别']);
  await addStatus(page, 'Auto', 'size');
  await addStatus(page, 'Task', 'manager');
  await pickFromMenu(group(panel, 'Handlers'), 'Choose who', 'The starter’s or sender’s manager');
  await choose(panel.getByRole('combobox', { name: 'If started by' }), '出纳');
  await expect(group(panel, 'Who matches now')).toContainText('1 person now: 财务部主任');
  await addStatus(page, 'Split', 'fork');
  await addReview(page, 'finance', '财务部主任', ['部门意见']);
  await addReview(page, 'legal', '法务专员', ['部门意见']);
  await addReview(page, 'legalSign', '法律部主任');
  await addReview(page, 'network', '网络部主任', ['部门意见']);
  await find(page, 'join1');
  await nameStatus(page, 'gather');
  await chooseSeveral(setting(panel, 'Merged fields'), ['部门意见']);
  await addStatus(page, 'Task', 'decide');
  await pickFromMenu(group(panel, 'Handlers'), 'Choose who', 'People with a role');
  await chooseSeveral(setting(panel, 'Role'), ['leader']);
  for (const outcome of ['approved', 'rejected']) {
    await addStatus(page, 'End', outcome);
    await setting(panel, 'Outcome').fill(outcome);
  }
}

async function compare(page: Page, subject: string, test?: string) {
  await pickFromMenu(properties(page), 'Add a comparison', subject);
  if (test) await choose(setting(properties(page), 'Test'), test);
  return setting(properties(page), 'Compared with');
}

/** As the file has them, but that the small way asks for less than 10,000, which leaves 10,000 itself with none. */
async function buildDisposals(page: Page) {
  const panel = properties(page);
  await page.getByRole('button', { name: 'Show the whole flow' }).click();
  for (const { key, from, to } of PURCHASE.disposals) {
    await drawDisposal(page, nameOf(from), nameOf(to));
    await rename(panel, key);
    if (key === 'large') await (await compare(page, '金额')).fill('10000');
    if (key === 'small') await (await compare(page, '金额', 'below')).fill('10000');
    if (key === 'toNetwork') await choose(await compare(page, '类别'), 'network');
    if (key === 'financeNo') await setting(panel, 'Counts as against').check();
  }
  await page.getByRole('button', { name: 'Arrange' }).click();
}

test('the purchase flow is built by hand, a gap in it is found, played and mended, and a walk replays on the command line', async ({
  idleApp: app,
}) => {
  test.slow();
  const workspace = join(app.folder, 'office');
  await app.liuzhuan('init', workspace, '--owner', 'Designer');
  await app.liuzhuan('people', 'import', PEOPLE, '--workspace', workspace);
  const page = await app.launch({ workspace });

  await createFlow(page, '采购申请', 'purchase');
  await buildForm(page);
  await buildStatuses(page);
  await buildDisposals(page);

  const gap = problems(page).getByRole('listitem').filter({ hasText: 'amount = 10000' }).filter({ hasText: '按金额' });
  await expect(proof(page)).toContainText('Every route was tried:');
  await expect(publishButton(page)).toBeDisabled();
  await gap.getByRole('button').first().click();
  await expect(properties(page).getByRole('heading', { level: 2 })).toHaveText('按金额');
  await gap.getByRole('button', { name: 'Play' }).click();
  await expect(page.getByText('The last step was refused')).toBeVisible();
  await backToDesigner(page);

  await expect(gap).toBeVisible();
  await find(page, 'small');
  await properties(page).getByRole('button', { name: 'Remove Comparison 1' }).click();
  await expect(publishButton(page)).toBeEnabled();
  await expect(proof(page)).toContainText('Every route was tried:');
  await expect(gap).toHaveCount(0);

  const { fields, statuses, disposals } = parse(await savedFile(app));
  const byKey = (elements, ...apart: string[]) =>
    Object.fromEntries(
      elements.map((one) => [one.key, Object.fromEntries(Object.entries(one).filter(([key]) => !apart.includes(key)))]),
    );
  // The designer names new disposals, and writes a list of one person as that person.
  const asDrawn = JSON.parse(JSON.stringify(PURCHASE.statuses).replace(/"people":\[("\w+")\]/g, '"people":$1'));
  expect(fields).toEqual(PURCHASE.fields);
  expect(byKey(statuses, 'position')).toEqual(byKey(asDrawn));
  expect(byKey(disposals, 'name')).toEqual(byKey(PURCHASE.disposals));

  await page.getByRole('button', { name: 'Step through' }).click();
  await stepperStart(page, { as: '出纳', title: '打印纸' });
  await field(page, '金额').fill('10000');
  await choose(field(page, '类别'), 'office');
  await send(page);
  await expect(page.getByRole('combobox', { name: 'Act as' }).locator('..')).toContainText('财务部主任');
  await send(page);
  await expect(steps(page).last()).toContainText('财务部主任');
  await saveScenario(page, 'Exactly ten thousand');
  expect(await app.liuzhuan('test', await exportScenarios(app))).toMatch(/1 passed/);

  await backToDesigner(page);
  await publish(page, 1);
});
