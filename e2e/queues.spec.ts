import { openFlowFile, openScreen, publish } from './steps/designer.ts';
import { dialog, send, startDocument } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const FLOW = `format: liuzhuan.flow/1
key: order
statuses:
  - { key: draft, kind: start }
  - { key: book, kind: auto, call: ledger }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: book }
  - { key: booked, from: book, to: done }
`;

test('a call to a missing extension climbs the error queues to the dead letters, where it cannot be lost', async ({
  page,
}) => {
  const backlog = (name: string) =>
    page.getByRole('table', { name: 'Retries and outbox' }).getByRole('row', { name }).getByRole('cell').first();
  const entries = page.getByRole('region', { name: 'Entries' });
  const entry = entries.getByRole('row', { name: 'Forty chairs' });
  await openFlowFile(page, 'order.flow.yaml', FLOW);
  await publish(page, 1);
  await startDocument(page, { flow: 'order', title: 'Forty chairs' });
  await send(page);

  await openScreen(page, 'Queues');
  await entries.getByRole('radiogroup').getByText('Error queues').click();
  for (const number of [1, 2, 3]) {
    await expect(backlog(`Error queue ${number}`)).toHaveText('1');
    await entry.getByRole('button', { name: 'Retry' }).click();
  }
  await expect(backlog('Dead letters')).toHaveText('1');
  await expect(entries).toContainText('The error queues are empty');

  await entries.getByRole('radiogroup').getByText('Dead letters').click();
  await entry.getByRole('button', { name: 'Expand row' }).click();
  await expect(entries.locator('pre')).toContainText('"ledger"');
  await expect(entries.locator('p', { hasText: 'ledger' })).toHaveCount(4);
  await expectAccessible(page);

  await entry.getByRole('button', { name: 'Discard' }).click();
  await dialog(page).getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByText('1 kept: a document or a file zone still needs it')).toBeVisible();
  await expect(backlog('Dead letters')).toHaveText('1');
});
