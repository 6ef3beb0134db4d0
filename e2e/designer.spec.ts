import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { totalApplied } from './steps/admin.ts';
import {
  addField,
  arrowLabel,
  createFlow,
  drawDisposal,
  group,
  MEMO,
  openFlowFile,
  openScreen,
  paletteItem,
  pickFromMenu,
  problems,
  properties,
  publish,
  publishButton,
  rename,
  savedFile,
  setting,
  showView,
  statusBox,
} from './steps/designer.ts';
import { choose, chooseSeveral, dialog } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

const THEIRS = 'Theirs, handlers: { people: [sunli] }, mode: all, deadline: { after: { hours: 4 } }';

test('bad files and bad flows are stopped with their causes, a sound file comes back byte for byte, and its versions are compared and restored', async ({
  app,
  page,
}) => {
  await openFlowFile(page, 'memo.flow.yaml', MEMO.replace('handlers', 'handler'));
  await expect(page.getByRole('alert')).toContainText(
    /memo\.flow\.yaml:6.*unknown key "handler"; the nearest is "handlers"/,
  );
  await openFlowFile(page, 'broken.flow.yaml', MEMO.replace('kind: end }', 'kind: end'));
  await expect(page.getByRole('alert')).toContainText(/broken\.flow\.yaml:\d+.*not valid YAML/);
  await expect(page.getByRole('link', { name: 'memo' })).toHaveCount(0);

  await openFlowFile(page, 'memo.flow.yaml', MEMO);
  await expect(problems(page)).toContainText('No problems found');
  expect(await savedFile(app)).toBe(MEMO);

  await arrowLabel(page, 'agree').click();
  await setting(properties(page), 'Condition').fill('amount > 1');
  await expect(properties(page)).toContainText('There is no field "amount"');
  await expect(publishButton(page)).toBeDisabled();
  await statusBox(page, 'Review').click();
  await problems(page).getByRole('button', { name: 'faulty expression' }).click();
  await expect(properties(page).getByRole('heading', { level: 2 })).toHaveText('agree');
  await page.getByRole('button', { name: 'Undo' }).click();
  expect(await savedFile(app)).toBe(MEMO);
  await publish(page, 1);

  await statusBox(page, 'Review').click();
  await setting(properties(page), 'Name').fill('Mine');
  await expect(page.getByText('Draft from version 1 · Saved')).toBeVisible();
  const theirs = join(app.folder, 'memo.flow.yaml');
  writeFileSync(theirs, MEMO.replace('Review, handlers: { starter: true }', THEIRS));
  await app.liuzhuan('publish', theirs, '--workspace', app.samplePath);
  // A screen's styles stay once it has been shown, and must not reach the designer.
  await openScreen(page, 'Queues');
  await expect(totalApplied(page)).toBeVisible();
  await openScreen(page, 'Designer');
  await expect(page.getByRole('row', { name: 'memo' })).toContainText('Version 2');
  await page.getByRole('link', { name: 'memo' }).click();
  await publishButton(page).click();
  await expect(dialog(page)).toContainText('Version 2 was published after this draft was begun');
  await dialog(page).getByRole('button', { name: 'Cancel' }).click();
  await publish(page, 3, 'Publish anyway');
  expect(await savedFile(app)).toMatch(/^# Comments and spacing[\s\S]*name: Mine/);

  const versions = page.getByRole('region', { name: 'Versions' });
  await showView(page, 'Versions');
  const differences = page.getByRole('region', { name: 'Differences' });
  await expect(differences).toContainText(/Changed Mine Status\s*Name Theirs Mine/);
  await expect(differences.getByRole('deletion')).toHaveText([
    'Theirs',
    '孙丽',
    'Countersign: everyone at once',
    'Time allowed 4 hours',
  ]);
  await expect(differences.getByRole('insertion')).toHaveText(['Mine', 'The starter']);
  await expect(page.locator('.history .status-box[data-tone="changed"]')).toContainText('Mine');
  await expect(versions.getByRole('button', { name: 'Retire the flow' })).toBeInViewport();
  await versions.getByRole('button', { name: 'Make current' }).last().click();
  await dialog(page).getByRole('button', { name: 'Make current' }).click();
  await expect(page.getByText('Version 4, published')).toBeVisible();
  await expect(dialog(page)).toHaveCount(0);
  expect(await savedFile(app)).toBe(MEMO);
  await showView(page, 'Versions');
  await versions.getByRole('button', { name: 'Retire the flow' }).click();
  await expect(dialog(page).getByRole('button', { name: 'Cancel' })).toBeFocused();
  await dialog(page).getByRole('button', { name: 'Retire the flow' }).click();
  await expect(dialog(page)).toHaveCount(0);
  await openScreen(page, 'Designer');
  await expect(page.getByRole('row', { name: 'memo' })).toContainText('Retired');
});

test('line items, routing by the organisation, deadlines and distribution need no YAML', async ({ app, page }) => {
  const panel = properties(page);
  await createFlow(page, 'Claim', 'claim');

  await showView(page, 'Form fields');
  await addField(page, 'Table', 'items');
  await pickFromMenu(panel, 'Add a column', 'Money');
  await rename(group(panel, 'Column 1'), 'cost');
  await group(panel, 'Column 1').getByRole('button', { name: 'Add a check' }).click();
  await setting(panel, 'Must hold').fill('cost > 0');
  await setting(panel, 'Message if it does not').fill('Give a cost');
  await addField(page, 'Money', 'total');
  await pickFromMenu(panel.getByRole('region', { name: 'Value' }), 'Insert a field', 'Total of Money');
  await addField(page, 'Units', 'units');
  await setting(panel, 'Section').fill('Sending');
  await addField(page, 'Date', 'due');
  await setting(panel, 'Shown when').fill('total > 100');

  const preview = page.getByRole('region', { name: 'Form preview' });
  await expect(preview.getByLabel('Units', { exact: true })).toBeVisible();
  await expect(preview.getByLabel('Date', { exact: true })).toHaveCount(0);
  await preview.getByRole('button', { name: 'Add a row' }).click();
  await preview.getByRole('table').getByRole('textbox').fill('250');
  await expect(preview.getByLabel('Date', { exact: true })).toBeVisible();

  await showView(page, 'Diagram');
  await paletteItem(page, 'Task').click();
  const handlers = group(panel, 'Handlers');
  await pickFromMenu(handlers, 'Choose who', 'The head of a unit');
  await pickFromMenu(handlers, 'Except', 'The starter');
  await choose(setting(panel, 'If there is nobody'), 'Give it to others');
  await group(panel, 'Give it to').getByRole('button', { name: 'Remove Manager of' }).click();
  await expect(problems(page)).toContainText('“If there is nobody” is not completely filled in');
  await pickFromMenu(group(panel, 'Give it to'), 'Choose who', 'The leader over a unit');
  await choose(setting(panel, 'Leader over'), 'the unit in “Units”', 'Units');
  await chooseSeveral(setting(panel, 'Editable fields'), ['Date']);
  await setting(panel, 'Has a deadline').check();
  await setting(panel, 'Critical').fill('4');
  await choose(setting(panel, 'Unit of Critical'), 'hours');
  await choose(setting(panel, 'From a date field'), 'Date');
  await panel.getByRole('button', { name: 'Add a reminder' }).click();
  await setting(panel, 'Number series').fill('报销');

  await paletteItem(page, 'End').click();
  await pickFromMenu(group(panel, 'Addressed to'), 'Choose who', 'People or units chosen on the form');
  await choose(setting(panel, 'Field'), 'Units');
  await choose(setting(panel, 'Open a draft for each unit'), '收文');
  await group(panel, 'Field mapping').getByRole('button', { name: 'Add a field' }).click();
  await page.getByRole('menuitem', { name: /期限/ }).click();
  await group(panel, 'Field mapping').getByRole('textbox').fill('due');
  await drawDisposal(page, 'Draft', 'Task');
  await drawDisposal(page, 'Task', 'End');
  await pickFromMenu(panel, 'Add a comparison', 'Urgency');
  await choose(setting(group(panel, 'Comparison 1'), 'Compared with'), 'Critical');
  await pickFromMenu(panel, 'Add a comparison', 'Secrecy');
  await choose(setting(group(panel, 'Comparison 2'), 'Compared with'), 'Internal');
  await expect(setting(panel, 'Condition')).toHaveText('wf.urgency = "critical" and wf.secrecy > 1');
  await setting(panel, 'Condition').clear();
  await setting(panel, 'Condition').pressSequentially('tot');
  await expect(panel.getByRole('option', { name: 'total' })).toBeVisible();
  await setting(panel, 'Condition').fill('total <= 5000 or total > 5000');

  await showView(page, 'Form fields');
  await page.getByRole('button', { name: 'Money total' }).click();
  await rename(panel, '合计');
  await publish(page, 1);

  const { fields, statuses, disposals } = parse(await savedFile(app));
  expect(fields).toMatchObject([
    {
      key: 'items',
      type: 'table',
      columns: [{ key: 'cost', type: 'money', rules: [{ check: 'cost > 0', message: 'Give a cost' }] }],
    },
    { key: '合计', type: 'money', formula: 'sum(items.cost)' },
    { key: 'units', type: 'departments', section: 'Sending' },
    { key: 'due', type: 'date', section: 'Sending', showWhen: '合计 > 100' },
  ]);
  expect(statuses).toMatchObject([
    { kind: 'start' },
    {
      handlers: { headOf: 'starter.department', except: { starter: true } },
      nobody: { leaderOf: { field: 'units' } },
      edit: ['due'],
      number: '报销',
      deadline: {
        after: { workingDays: 3 },
        byUrgency: { critical: { hours: 4 } },
        field: 'due',
        reminders: [{ before: { workingDays: 1 } }],
      },
    },
    { kind: 'end', distribute: { main: { field: 'units' }, open: { flow: 'incoming', map: { dueDate: 'due' } } } },
  ]);
  expect(disposals).toMatchObject([{ from: 'draft' }, { when: '合计 <= 5000 or 合计 > 5000' }]);
});
