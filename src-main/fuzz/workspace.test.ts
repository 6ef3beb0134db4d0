import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MEMO, openOffice } from '../api/office.testing.ts';
import { backUpWorkspace, restoreWorkspace } from '../engine/backup.ts';
import { docxOf } from '../engine/generate/docx.testing.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { readPack } from '../interchange/pack/read.ts';
import { readSettings } from '../store/settings.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { fuzz, projectFiles, TIME_LIMIT } from './fuzz.testing.ts';
import { files, values } from './mutations.testing.ts';
import { fileOf, fuzzOffice } from './office.testing.ts';

const EVERY_FIELD =
  `${MEMO.replace('key: memo', 'key: every').replace('hide: [price]', 'edit: [body, price]')}`.replace(
    'fields:',
    `fields:
  - { key: day, type: date }
  - { key: count, type: number }
  - { key: who, type: person }
  - { key: lines, type: table, columns: [{ key: cost, type: money }] }
  - { key: total, type: money, formula: sum(lines.cost) * count }`,
  );

/** Over HTTP, with a failure thrown as the router's own client throws it. */
async function adminOf(office) {
  const call = office.rest(await office.token('admin'));
  return async (method, path, input = undefined) => {
    const { status, body } = await call(method, path, input === undefined ? undefined : JSON.stringify(input));
    if (status >= 400) throw Object.assign(new Error(`${method} ${path}: ${body.message}`), { status });
    return body;
  };
}

describe('a workspace takes whole, or refuses clearly and stays as it was, any', TIME_LIMIT, () => {
  test('command', async () => {
    const office = await openOffice();
    await office.host.engine.catalog.publish([{ name: 'every', text: EVERY_FIELD }], { actor: 'root' });
    const { content } = await office.service.files.upload({ file: new File(['正文'], 'a.txt') });
    const call = await adminOf(office);
    const fields = { body: '事由', price: 1.5, day: '2027-01-31', count: 2, who: 'clerk', lines: [{ cost: 3 }] };
    const said = { opinion: '同意', attachments: [{ name: 'a.txt', content }], business: { matter: 7 } };
    const commands = values(
      { actor: 'clerk', action: 'start', flow: 'every', title: '签报', secrecy: 0, businessKey: 'k', fields, ...said },
      { actor: 'clerk', action: 'start', flow: 'every', disposal: 'submit', to: { review: ['finHead'] }, fields },
      { actor: 'finHead', action: 'send', disposal: 'approve', fields: { price: 2 }, inform: ['chief'], ...said },
      { actor: 'finHead', action: 'addSigner', to: ['lawHead'], placement: 'before' },
      { actor: 'finHead', action: 'return', status: 'draft', direct: true },
      { actor: 'root', action: 'extend', status: 'review', until: 4e12, opinion: '延期' },
      { actor: 'root', action: 'edit', fields, opinion: '更正' },
      { actor: 'root', action: 'migrate', version: 1, statuses: { review: 'review' }, opinion: '迁移' },
    );
    let [serial, instance] = [0, await office.memo({ flow: 'every' })];
    await fuzzOffice(office, commands, 40, async (command) => {
      const aim = { id: `c${serial++}`, ...(command?.action !== 'start' && { instance }) };
      const { result, instance: changed } = await call('POST', '/commands', { ...aim, ...command });
      expect(result, 'the rules threw').toBe('applied');
      await call('GET', `/instances/${changed}`);
      instance = await office.memo({ flow: 'every' });
    });
  });

  test('calendar, series, person or setting, and still takes documents', async () => {
    const office = await openOffice();
    const text = MEMO.replace('{ hours: 2 }', '{ workingDays: 2 }').replace('name: 审核', 'number: 发');
    await office.host.engine.catalog.publish([{ name: 'memo', text }], { actor: 'root' });
    const call = await adminOf(office);
    const request = (method, path, body) => values(body).map((changed) => [method, path, changed]);
    const person = { ...office.host.engine.catalog.directory.person('lawyer'), mobile: '13800000000' };
    const requests = fc.oneof(
      request('PATCH', '/calendar', { days: { '2027-01-04': { working: false, name: '假' }, '2027-01-05': null } }),
      request('PUT', '/series/发', { pattern: '{series}〔{year}〕{number}号', starts: [{ year: 2027, number: 5 }] }),
      request('POST', '/directory/people', { person }),
      request('PUT', '/directory/proxies/p', { person: 'lawHead', proxy: 'lawyer', from: 0, to: 4e12 }),
      request('PATCH', '/workspace', { name: '分公司', timeZone: 'Europe/Paris', designers: ['clerk'] }),
    );
    await fuzzOffice(office, requests, 50, async (sent) => {
      await call(...sent);
      const answer = await office
        .act('clerk', 'start', { flow: 'memo', title: 't', disposal: 'submit' })
        .catch((error) => error);
      expect(answer.result ?? answer.status, answer.message).toBeOneOf(['applied', 422]);
    });
  });

  test('cursor', async () => {
    const office = await openOffice();
    await office.memo();
    const call = await adminOf(office);
    const lists = `/instances? /instances?from=0& /people/finHead/todo? /people/clerk/doing? /people/clerk/done?
      /people/clerk/mail? /numbers? /audit? /captures? /notices/deliveries? /operations/instances?
      /queues/entries?queue=dead& /zones/working?path=& /zones/working/search?`.split(/\s+/);
    const positions = values([1], ['a'], [1, 'a'], [1, 'a', 1], [1, 1, 'a'], [2 ** 40, 2 ** 40, 'a']);
    await fuzzOffice(office, fc.tuple(fc.constantFrom(...lists), positions), 60, ([list, position]) =>
      call('GET', `${list}cursor=${Buffer.from(JSON.stringify(position)).toString('base64url')}`),
    );
  });

  test('staff list', async () => {
    const office = await openOffice();
    await fuzzOffice(office, files(...projectFiles('scenarios/people.csv')), 2, (file) =>
      office.window.directory.import({ file: fileOf(file) }),
    );
  });

  test('pack', async () => {
    const office = await openOffice();
    const { window, host } = office;
    await window.templates.save({ file: new File([docxOf('{body}')], '单.docx') });
    const text = MEMO.replace('hide: [price]', 'generate: [{ template: 单.docx }]');
    await host.engine.catalog.publish([{ name: 'memo', text }], { actor: 'root' });
    const setup = { directory: await window.directory.get(), admins: [], timeZone: 'UTC', series: [], laterFlows: {} };
    const steps = [{ actor: 'clerk', action: 'start', flow: 'memo', disposal: 'submit' }];
    await window.scenarios.save({ key: 'memo', setup, scenarios: [{ name: 'starts', steps }] });
    const pack = { name: 'memo.pack.zip', bytes: await (await window.packs.make({ keys: ['memo'] })).bytes() };
    await fuzz(files(pack), 30, readPack);
    // Each deployment starts threads, so these are few.
    await fuzzOffice(office, files(pack), 1, (file) =>
      window.packs.deploy({ file: fileOf(file), signedOffBy: '王芳' }),
    );
  });
});

describe('there is a result or a clear refusal for any', TIME_LIMIT, () => {
  test('workspace.json', async () => {
    const { dir } = await openOffice();
    const folder = temporaryFolder();
    const original = { name: 'workspace.json', bytes: readFileSync(join(dir, 'workspace.json')) };
    await fuzz(files(original), 100, ({ name, bytes }) => {
      writeFileSync(join(folder, name), bytes);
      return readSettings(folder);
    });
  });

  test('backup, and a refused one leaves nothing', async () => {
    const { dir, memo, host } = await openOffice();
    await memo();
    await host.close();
    const folder = temporaryFolder();
    const [sound, backup, target] = ['sound', 'backup', 'restored'].map((name) => join(folder, name));
    await backUpWorkspace(dir, sound);
    const parts = ['backup.json', 'liuzhuan.db'].filter((name) => existsSync(join(sound, name)));
    const originals = parts.map((name) => ({ name, bytes: readFileSync(join(sound, name)) }));
    await fuzz(files(...originals), 12, async ({ name, bytes }) => {
      for (const made of [backup, target]) rmSync(made, { recursive: true, force: true });
      cpSync(sound, backup, { recursive: true });
      writeFileSync(join(backup, name), bytes);
      await restoreWorkspace(backup, target).catch((error) => {
        expect(existsSync(target) ? readdirSync(target) : []).toEqual([]);
        throw error;
      });
      await verifyWorkspace(target);
    });
  });
});
