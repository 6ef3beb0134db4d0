import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { staff } from '../engine/office.testing.ts';

const MINUTE = 60_000;
/** Whoever opens the workspace later must have nothing to call. */
const NOWHERE = 'https://example.invalid/';
const SCENARIOS = join(import.meta.dirname, '../../scenarios');

async function setUp({ window }) {
  await window.directory.import({ file: new File([await readFile(join(SCENARIOS, 'people.csv'))], 'people.csv') });
  await window.session.choosePerson({ person: 'root' });
  const flows = [join(import.meta.dirname, 'notice.flow.yaml'), join(SCENARIOS, 'flows/opinion.flow.yaml')];
  const files = await Promise.all(flows.map(async (file) => ({ name: 'a', text: await readFile(file, 'utf8') })));
  const setup = { directory: await window.directory.get(), admins: [], timeZone: 'UTC', series: [], laterFlows: {} };
  await window.directory.edit({ people: staff(34, ['member']) });
  await window.directory.saveProxy({ id: 'leave', person: 'lawHead', proxy: 'lawyer', from: 0, to: 4e12 });
  await window.workspace.update({ admins: ['root'], designers: ['secretary'] });
  await window.calendar.setDays({ days: { '2027-01-05': { working: false, name: '司庆' } } });
  await window.numbers.saveSeries({ key: '某司发', starts: [{ year: 2027, number: 41 }] });
  await window.flows.publish({ files });
  const steps = [{ actor: 'clerk', action: 'start', flow: 'notice', disposal: 'submit' }];
  await window.scenarios.save({ key: 'notice', setup, scenarios: [{ name: '送审', steps }] });
  await window.packs.deploy({ file: await window.packs.make({ keys: ['opinion'] }), signedOffBy: '王芳' });
  await window.drafts.save({ key: 'unfinished', name: '未完成', base: 0, flow: { statuses: [{ key: 'a' }] } });
  await window.extensions.saveEndpoint({ name: 'unused', url: NOWHERE, headers: { 'x-key': 'secret' } });
  return files[0];
}

async function deliverOneNotice({ window }) {
  const receiver = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const webhook = { name: 'portal', events: [] };
  await window.notices.saveWebhook({ ...webhook, url: `http://127.0.0.1:${receiver.address().port}` });
  await window.notices.test({ channel: 'webhook', recipient: 'portal' }).finally(() => receiver.close());
  await window.notices.saveWebhook({ ...webhook, url: NOWHERE });
}

/** Leaves a row in every table, a document in every state and kind of wait, and work in every queue. */
export async function tellStory({ host, clock, url }, password) {
  const window = host.client();
  const main = await setUp({ window });
  await deliverOneNotice({ window });
  const revoked = await window.tokens.create({ role: 'service', name: 'old' });
  await window.tokens.revoke({ id: revoked.id });
  const [admin, service] = await Promise.all(['admin', 'service'].map((role) => window.tokens.create({ role })));
  const secret = (await window.session.issuePasswordLink({ person: 'clerk' })).path.split('/').at(-1);
  await fetch(`${url}/set-password`, { method: 'POST', body: JSON.stringify({ secret, password }) });

  const commands = [];
  async function act(actor, action, rest) {
    await clock.advanceTo(clock.now() + MINUTE, host.engine.idle);
    const command = { id: `c${commands.length}`, actor, action, ...rest };
    const answer = await host.client((actor === 'root' ? admin : service).token).commands.submit(command);
    commands.push({ command, answer });
    await host.engine.idle();
    return answer.instance;
  }
  async function attach(name, text, more = {}) {
    return { name, content: (await window.files.upload({ file: new File([text], name) })).content, ...more };
  }
  const fields = {
    body: '第一行\r\n𠮷 "第二行"',
    day: '2027-02-01',
    owner: 'clerk',
    lines: [{ cost: 0.1 }, { cost: 0.2 }],
  };
  const start = async (title, disposal, more = {}) => {
    const attachments = [await attach('正文.txt', `${title}\r\n`, { kind: '正文' })];
    return act('clerk', 'start', { flow: 'notice', title: `${title}的通知`, fields, disposal, attachments, ...more });
  };
  const send = (actor, instance, disposal, more = {}) => act(actor, 'send', { instance, disposal, ...more });

  const ended = await start('办结', 'submit', { businessKey: 'K-1', business: { matter: 7 } });
  const [first] = (await window.instances.get({ id: ended })).attachments;
  await act('finHead', 'circulate', { instance: ended, to: ['cashier', 'intern'] });
  await act('cashier', 'read', { instance: ended });
  const attachments = [await attach('正文.txt', '第二稿', { replaces: first.id }), await attach('a/b?.bin', '\0\xff')];
  await send('finHead', ended, 'reviewed', { opinion: '同意', attachments });
  await send('chief', ended, 'issue');

  await start('草稿');
  await act('root', 'void', { instance: await start('作废', 'submit'), opinion: '重复' });
  await act('root', 'suspend', { instance: await start('挂起', 'submit'), opinion: '待查' });
  const returned = await start('退回', 'submit', { urgency: 'urgent' });
  await send('finHead', returned, 'reviewed');
  await act('chief', 'return', { instance: returned, status: 'draft', direct: true, opinion: '请修改' });
  await send('p3', await start('会签', 'toEveryone'), 'agreed');
  await send('lawyer', await start('分支', 'toFork'), 'lawful', { fields: { body: '分支中的修改' } });
  await act('finHead', 'addSigner', { instance: await start('加签', 'submit'), to: ['hrHead'], placement: 'before' });
  await window.flows.publish({ files: [{ ...main, text: main.text.replace('name: 通知', 'name: 通知（修订）') }] });

  await window.workspace.update({ mode: 'test' });
  await start('截留', 'toRating');
  await window.workspace.update({ mode: 'production' });
  await window.queues.setDelays({ minutes: [] });
  await start('死信', 'toRating');
  await window.queues.setDelays({ minutes: [600, 600] });
  await start('重试', 'toRating');

  const critical = await start('排队', 'submit', { urgency: 'critical' });
  await window.queues.pause({ lane: 'critical', paused: true });
  await send('intern', critical, 'reviewed');
  await window.queues.pause({ lane: 'critical', paused: false });
  await host.engine.idle();
  await window.queues.pause({ lane: 'critical', paused: true });
  await send('finHead', critical, 'reviewed');
  await window.flows.retire({ key: 'opinion', retired: true });
  return { tokens: { admin: admin.token, service: service.token, revoked: revoked.token }, commands };
}
