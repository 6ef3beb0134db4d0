import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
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

test('an admin watches the queues, drills them, mends dead letters and sets up notices', async ({ app, page }) => {
  test.setTimeout(300_000);
  const backlog = (name: string) =>
    page.getByRole('table', { name: 'Retries and outbox' }).getByRole('row', { name }).getByRole('cell').first();
  const figureOf = async (name: string) => Number((await backlog(name).innerText()).replaceAll(',', ''));
  const entries = page.getByRole('region', { name: 'Entries' });
  const drill = page.getByRole('region', { name: 'Load and fault drill' });
  const button = (name: string, within = page.locator('body')) => within.getByRole('button', { name, exact: true });
  await app.electron.evaluate(({ Notification }) => {
    Notification.prototype.show = function () {
      Object.assign(globalThis, { notified: this });
    };
  });

  await test.step('a call to a missing extension climbs to the dead letters, where it cannot be lost', async () => {
    const entry = entries.getByRole('row', { name: 'Forty chairs' });
    await openFlowFile(page, 'order.flow.yaml', FLOW);
    await publish(page, 1);
    await startDocument(page, { flow: 'order', title: 'Forty chairs' });
    await send(page);

    await openScreen(page, 'Queues');
    await entries.getByRole('radiogroup').getByText('Error queues').click();
    for (const number of [1, 2, 3]) {
      await expect(backlog(`Error queue ${number}`)).toHaveText('1');
      await expect(entry).toContainText(`in ${number * 5} minutes`);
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

  await test.step('the desktop tells of the dead letter, and a click leads to it', async () => {
    await expect.poll(() => app.electron.evaluate('globalThis.notified?.title')).toBe('New dead letters: 1');
    await openScreen(page, 'Settings');
    await app.electron.evaluate("globalThis.notified.emit('click')");
    await expect(backlog('Dead letters')).toHaveText('1');
  });

  await test.step('a paused lane fills, and drains when resumed', async () => {
    const lane = page.getByRole('region', { name: 'Normal lane' });
    await button('Pause', lane).click();
    await expect(lane).toContainText('Paused');
    await button('Start', drill).click();
    await expect(lane.locator('strong')).not.toHaveText('0');
    await button('Stop', drill).click();
    await button('Resume', lane).click();
    await expect(lane.locator('strong')).toHaveText('0');
  });

  await test.step('the window works under full load, while a busy database makes 10,000 dead letters', async () => {
    await button('Edit delays').click();
    for (const number of [3, 2, 1]) await button(`Remove error queue ${number}`).click();
    await button('Save', dialog(page)).click();
    await expect(backlog('Error queue 1')).toBeHidden();
    await drill.getByText('Full speed').click();
    await button('Start', drill).click();
    await openScreen(page, 'Directory');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Directory');
    await openScreen(page, 'Queues');
    await drill.getByRole('switch', { name: 'Database busy' }).click();
    await expect.poll(() => figureOf('Dead letters'), { timeout: 60_000 }).toBeGreaterThan(10_001);
    await button('Stop', drill).click();
    await expect(button('Start', drill)).toBeEnabled();
    await drill.getByRole('switch', { name: 'Database busy' }).click();
    await expect(drill.getByRole('switch', { name: 'Database busy' })).not.toBeChecked();
  });

  await test.step('one is edited and retried, and the rest of its cause in one action', async () => {
    await entries.getByRole('button', { name: 'The database is busy' }).click();
    await expect(entries).not.toContainText('Forty chairs');
    await button('Edit', entries).first().click();
    const content = dialog(page).getByRole('textbox');
    const command = JSON.parse(await content.inputValue());
    await content.fill(JSON.stringify({ ...command, actor: 'admin' }));
    await button('Save and retry').click();
    await expect(dialog(page)).toContainText('"actor" cannot be changed');
    await content.fill(JSON.stringify({ ...command, opinion: 'Mended' }));
    await button('Save and retry').click();
    await expect(dialog(page)).toBeHidden();

    await entries.getByRole('button', { name: 'Retry all' }).click();
    await expect(entries.getByRole('progressbar')).toBeVisible();
    await expect(backlog('Dead letters')).toHaveText('1', { timeout: 120_000 });
    await expect(entries).toContainText('None is left with this cause');
    await expect(page.getByRole('region', { name: 'Normal lane' }).locator('strong')).toHaveText('0', {
      timeout: 120_000,
    });
    await page.getByRole('radiogroup', { name: 'Period' }).getByText('Hour').click();
    await expect(page.getByRole('application', { name: 'Per minute' }).locator('.recharts-area-curve')).toHaveCount(3);
  });

  await test.step('a webhook and a mail server are set up and tried, and the log shows it', async () => {
    const received: { body: string; headers: object }[] = [];
    const receiver = createServer(async (request, response) => {
      received.push({ body: await text(request), headers: request.headers });
      response.end();
    }).listen(0, '127.0.0.1');
    const smtp = new SMTPServer({
      authOptional: true,
      disabledCommands: ['STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 100,
    });
    await Promise.all([once(receiver, 'listening'), once(smtp.listen(0, '127.0.0.1'), 'listening')]);
    try {
      await openScreen(page, 'Settings');
      await page.getByRole('tab', { name: 'Notices' }).click();
      await button('Add a webhook').click();
      await dialog(page).getByLabel('Name', { exact: true }).fill('erp');
      await dialog(page)
        .getByPlaceholder('https://')
        .fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`);
      await button('Save', dialog(page)).click();
      const secret = await page.getByTestId('secret').innerText();
      await button('OK').click();
      await button('Test erp').click();
      const log = page.getByRole('region', { name: 'Delivery log' });
      await expect(log.getByRole('row', { name: 'erp' })).toContainText('Delivered');
      const verified = received.map(({ body, headers }) => new Webhook(secret.trim()).verify(body, { ...headers }));
      expect(verified).toMatchObject([{ type: 'test' }]);

      await button('Set a mail server').click();
      await dialog(page).getByLabel('SMTP host').fill('127.0.0.1');
      await dialog(page).getByLabel('Port').fill(`${smtp.server.address().port}`);
      await dialog(page).getByLabel('Encryption').click();
      await page.getByTitle('None').click();
      await dialog(page).getByLabel('From address').fill('oa@example.com');
      await button('Save', dialog(page)).click();
      await button('Test E-mail').click();
      await dialog(page).getByLabel('Recipient').fill('王芳');
      await page.keyboard.press('Enter');
      await button('Send', dialog(page)).click();
      await expect(log.getByRole('row', { name: 'E-mail' })).toContainText('Delivered');
      await expect(dialog(page)).toBeHidden();
      await expectAccessible(page);
    } finally {
      receiver.close().closeAllConnections();
      smtp.close();
    }
  });
});
