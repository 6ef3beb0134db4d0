import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { listen } from '../../engine/extensions/office.testing.ts';
import { mailServer, PASSWORD } from '../../engine/notices/smtp.testing.ts';
import { failureOf, openOffice, serve } from '../office.testing.ts';

const ALL = ['work', 'urge', 'deadline', 'end'];
const BODY = '{ "to": "{mobile}", "text": "{text}" }';

/** An office with all three channels, each to a real server. */
async function tellingOffice(respond = (response) => response.end()) {
  const clock = new ManualClock(Date.parse('2027-03-01T09:00:00+08:00'));
  const office = await openOffice({ clock });
  const { notices, extensions } = office.window;
  const [smtp, hook, gateway] = await Promise.all([mailServer(), listen(respond), listen(respond)]);
  await office.changePerson('clerk', { email: 'clerk@example.com', mobile: '13800000001' });
  await office.changePerson('finHead', { email: 'head@example.com', mobile: '13800000002' });
  await notices.setEmail({ email: { ...smtp.email, language: 'en', events: ALL } });
  await extensions.setGateway({ gateway: { ...gateway.target, headers: { 'X-Key': 'gatewaykey' }, body: BODY } });
  await notices.setTexts({ events: ['work', 'deadline', 'end'] });
  const { secret } = await notices.saveWebhook({
    name: 'erp',
    ...hook.target,
    headers: { 'X-Key': 'hookkey' },
    events: ALL,
  });
  const wait = (minutes = 0) => clock.advanceTo(clock.now() + minutes * 60_000, office.host.engine.idle);
  const log = async (failed) => (await notices.deliveries({ failed })).items;
  return { ...office, notices, smtp, hook, gateway, signingSecret: secret, wait, log };
}

async function wholeLife(office, more) {
  const instance = await office.memo(more);
  await office.wait();
  await office.act('clerk', 'urge', { instance });
  await office.wait(121);
  await office.act('finHead', 'send', { instance, disposal: 'approve', opinion: '绝不外传' });
  await office.wait();
  return instance;
}

test('new work, urging, a deadline and the end reach every channel once, and are logged', async () => {
  const office = await tellingOffice();
  const instance = await wholeLife(office, { title: '采购', businessKey: 'PO-1' });
  const clerk = office.host.engine.catalog.directory.nameOf('clerk');
  expect(office.smtp.letters.map(({ recipients, subject }) => `${recipients} ${subject}`)).toEqual([
    'head@example.com New work for you: “采购”.',
    `head@example.com ${clerk} asks you to deal with “采购” soon.`,
    'head@example.com Mind the deadline of “采购”.',
    'clerk@example.com Completed: “采购” that you started.',
  ]);
  expect(office.gateway.requests.map(({ body }) => `${body.to} ${body.text}`)).toEqual([
    '13800000002 您有新的待办：《采购》。',
    `13800000002 ${clerk}催您尽快办理《采购》。`,
    '13800000002 请留意《采购》的办理期限。',
    '13800000001 您发起的《采购》已办结。',
  ]);
  const verifier = new Webhook(office.signingSecret);
  const events = office.hook.requests.map(({ body, headers }) => verifier.verify(JSON.stringify(body), headers));
  expect(events.map(({ type }) => type)).toEqual(ALL.map((event) => `document.${event}`));
  expect(events[3].data).toMatchObject({ instance, state: 'completed', businessKey: 'PO-1', people: ['clerk'] });
  expect([(await office.log()).length, await office.log(true)]).toEqual([12, []]);
});

test('a notice about a secret document says nothing of it', async () => {
  const office = await tellingOffice();
  await wholeLife(office, { title: '绝不外传', businessKey: '绝不外传', fields: { body: '绝不外传' }, secrecy: 1 });
  const sent = [...office.smtp.letters, ...office.hook.requests, ...office.gateway.requests];
  expect(sent).toHaveLength(12);
  expect(JSON.stringify(sent)).not.toMatch(/绝不外传|memo/);
});

test("users' text stays text in a letter's headers and body", async () => {
  const office = await tellingOffice();
  const name = '"甲" <other@example.com>, 乙';
  await office.changePerson('finHead', { name });
  await office.memo({ title: '<b>甲</b>\r\nBcc: other@example.com\r\n.\r\nQUIT' });
  await office.wait();
  const [letter] = office.smtp.letters;
  expect(letter).toMatchObject({ recipients: ['head@example.com'], html: false });
  expect(letter.to.value).toEqual([{ name, address: 'head@example.com' }]);
  expect([letter.bcc, letter.subject]).toEqual([undefined, expect.stringMatching(/<b>甲<\/b>\s+Bcc: other@/)]);
  expect(letter.text).toMatch(/Bcc: other@example.com\s+\.\s+QUIT/);

  await office.changePerson('finHead', { email: 'head@example.com, other@example.com' });
  await office.memo();
  await office.wait();
  expect(office.smtp.letters).toHaveLength(1);
  expect(await office.log(true)).toMatchObject([{ error: expect.stringContaining('no valid e-mail address') }]);
});

test('a failed notice alone is sent again, under the same id and the secrecy of that moment', async () => {
  let status = 503;
  const office = await tellingOffice((response, { body }) => response.writeHead(body.type ? status : 200).end());
  office.smtp.refused.add('head@example.com');
  const instance = await office.memo({ title: '采购' });
  await office.wait();
  expect((await office.log(true)).map(({ error }) => error).sort()).toEqual([
    expect.stringMatching(/^The mail server answered 550: .*Mailbox full/),
    'The webhook "erp" answered 503',
  ]);
  await office.changePerson('root', { clearance: 4 });
  await office.window.commands.submit({ id: 'amend', actor: 'root', action: 'amend', instance, secrecy: 1 });
  status = 200;
  office.smtp.refused.clear();
  await office.wait(5);
  const [first, again] = office.hook.requests;
  expect(again.headers['webhook-id']).toBe(first.headers['webhook-id']);
  expect([first.body.data.title, again.body.data.title]).toEqual(['采购', undefined]);
  expect(office.smtp.letters.map(({ subject }) => subject)).toEqual(['New work for you: a document.']);
  expect(office.gateway.requests).toHaveLength(1);
});

test('a test workspace captures notices, and with no channel none is stored', async () => {
  const office = await tellingOffice();
  const captured = async () => (await office.window.captures.list()).items.length;
  await office.window.workspace.update({ mode: 'test' });
  await office.memo();
  await office.wait();
  expect([await captured(), office.smtp.letters, office.hook.requests, office.gateway.requests]).toEqual([
    3,
    [],
    [],
    [],
  ]);
  await office.notices.setEmail({ email: null });
  await office.notices.setTexts({ events: [] });
  await office.notices.removeWebhook({ name: 'erp' });
  await office.memo();
  await office.wait();
  expect([await captured(), office.host.engine.channels.active]).toEqual([3, false]);
});

test('secrets are never listed, are kept for the same server only, and outlast a restart', async () => {
  const office = await tellingOffice();
  await office.host.close();
  const { notices } = (await serve(office.dir)).window;
  const listed = await notices.channels();
  expect(JSON.stringify(listed)).not.toMatch(/whsec_|hookkey|horse/);
  const { email, webhooks } = listed;
  expect(await failureOf(notices.setEmail({ email: { ...email, host: 'localhost' } }))).toBe('invalid-file');
  const inClear = { ...email, host: 'mail.example.com', password: 'x' };
  expect(await failureOf(notices.setEmail({ email: inClear }))).toBe('invalid-input');

  await notices.setEmail({ email });
  await notices.test({ channel: 'email', recipient: 'clerk' });
  expect(office.smtp.letters).toMatchObject([{ subject: 'This is a test message from Liuzhuan.' }]);
  expect(await failureOf(notices.test({ channel: 'email', recipient: 'nobody' }))).toBe('not-found');
  await notices.setEmail({ email: { ...email, security: 'starttls' } });
  expect(await failureOf(notices.test({ channel: 'email', recipient: 'clerk' }))).toBe('conflict');

  expect(await notices.saveWebhook(webhooks[0])).toEqual({ secret: undefined });
  const { secret } = await notices.saveWebhook({ ...webhooks[0], renewSecret: true });
  await notices.test({ channel: 'webhook', recipient: 'erp' });
  const [{ body, headers }] = office.hook.requests;
  expect(new Webhook(secret).verify(JSON.stringify(body), headers)).toMatchObject({ type: 'test' });
  expect(() => new Webhook(office.signingSecret).verify(JSON.stringify(body), headers)).toThrow('signature');
});

test('no secret reaches the metrics or the log, though servers repeat what they were sent', async () => {
  const office = await tellingOffice((response, seen) =>
    response.writeHead(500).end(seen.headers['x-key'] + JSON.stringify(seen.body)),
  );
  await office.notices.setEmail({ email: { ...office.smtp.email, password: `not ${PASSWORD}` } });
  await office.memo({ title: '绝不外传' });
  await office.wait();
  const scrape = (headers) => fetch(`${office.url}/api/v1/metrics`, { headers });
  expect((await scrape({})).status).toBe(401);
  const response = await scrape({ authorization: `Bearer ${office.secret}` });
  expect(response.headers.get('content-type')).toMatch(/^text\/plain; ?version=0\.0\.4/);
  const metrics = await response.text();
  expect(metrics).toContain('\nliuzhuan_queue_depth{queue="error_1"} 3\n');
  expect(metrics).toContain('\nliuzhuan_commands_applied_total 1\n');

  await office.host.close();
  const [file] = await readdir(join(office.dir, 'logs'));
  const log = await readFile(join(office.dir, 'logs', file), 'utf8');
  const faults = log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ level }) => level === 'error');
  expect(faults.map(({ msg }) => msg).sort()).toEqual([
    'A text failed: the gateway answered 500',
    'The mail server answered 535',
    'The webhook "erp" answered 500',
  ]);
  for (const secret of [
    PASSWORD,
    'hookkey',
    'gatewaykey',
    office.signingSecret,
    office.secret,
    '绝不外传',
    '13800000002',
  ])
    expect(metrics + log).not.toContain(secret);
});
