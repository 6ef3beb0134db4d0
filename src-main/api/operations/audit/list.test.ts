import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ACTION_NAMES } from '../../../core/action-names.ts';
import { AUDIT_ACTIONS } from '../../../engine/audit-actions.ts';
import { backUpWorkspace } from '../../../engine/backup.ts';
import { openDesk } from '../stuck.testing.ts';

let folder;
let desk;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'liuzhuan-audit-'));
  desk = await openDesk(join(folder, 'office'), Date.UTC(2026, 2, 2));
  const { window } = desk;
  await window.directory.savePerson({ person: desk.person('root', { clearance: 1 }) });
  const instance = await desk.start('关于购置空调的请示');
  await window.repairs.apply({ repairs: [{ id: 'void', instance, action: 'void' }], reason: '重复提交' });
  await window.workspace.update({ timeZone: 'UTC', designers: ['clerk'] });
  await window.tokens.create({ name: 'ERP', role: 'service' });
  await desk.host.serveHttp({ port: 0 });
  await window.session.issuePasswordLink({ person: 'finHead' });
  await window.extensions.saveEndpoint({ name: 'ledger', url: 'http://127.0.0.1/ledger' });
  await window.operations.export({ flow: 'errand', format: 'csv' });
  await window.upkeep.repair();
  await backUpWorkspace(desk.dir, join(folder, 'copy'), { credential: 'command-line' });
});

afterAll(async () => {
  await desk.host.close();
  await rm(folder, { recursive: true, force: true });
});

async function found(search, language) {
  const { items } = await desk.window.operations.audit({ search, language });
  return items.map(({ text: { means, action, subject, facts } }) =>
    [means, action, subject, ...facts.map(({ label, value }) => `${label}=${value}`)].filter(Boolean).join(' | '),
  );
}

test('every action has a name in each language', () => {
  const names = (language) => [
    ...Object.values(AUDIT_ACTIONS).map((words) => words[language]),
    ...Object.values(ACTION_NAMES[language]),
  ];
  expect(names('zh').filter((name) => !/\p{Script=Han}/u.test(name))).toEqual([]);
  expect(names('en').filter((name) => !/^[A-Z][\w' -]+$/.test(name))).toEqual([]);
});

test('no action, credential or label is shown as its code', async () => {
  const { items } = await desk.window.operations.audit({ language: 'zh' });
  const shown = items.flatMap(({ text }) => [text.action, text.means ?? [], ...text.facts.map(({ label }) => label)]);
  expect(new Set(items.map(({ action }) => action)).size).toBeGreaterThan(9);
  expect(shown.flat().filter((one) => !/\p{Script=Han}/u.test(one))).toEqual([]);
});

test.each([
  ['作废 空调', 'zh', '桌面窗口 | 作废 | 关于购置空调的请示 | 原因=重复提交'],
  ['重复提交', 'en', 'Desktop window | Void | 关于购置空调的请示 | Reason=重复提交'],
  ['时区', 'zh', '桌面窗口 | 修改设置 | 修改了=流程设计者、时区'],
  ['create A TOKEN', 'en', 'Desktop window | Create a token | ERP | Rights=Service'],
  ['财务部主任', 'zh', '桌面窗口 | 签发密码设置链接 | 财务部主任'],
  ['endpoint.save', 'zh', '桌面窗口 | 保存端点 | ledger'],
  ['导出', 'zh', '桌面窗口 | 导出实例 | 请示 | 格式=csv | 行数=1'],
  ['命令行', 'zh', expect.stringMatching(/^命令行 \| 备份工作区 \| .*copy \| 文件数=0 \| 大小=0 B$/)],
])('a search for "%s" finds the entry that shows it', async (search, language, entry) => {
  expect(await found(search, language)).toEqual([entry]);
});

test("publishing is found by the flow's name", async () => {
  await desk.window.flows.restore({ key: 'errand', version: 1 });
  expect(await found('请示 v1', 'zh')).toEqual(['桌面窗口 | 发布流程 | 请示 | 来自=errand v1']);
});

test("a token's repair names the token, and no person", async () => {
  const { token } = await desk.window.tokens.create({ name: 'robot', role: 'admin' });
  const repairs = [{ id: 'void', instance: await desk.start('用车申请'), action: 'void' }];
  await desk.host.client(token).repairs.apply({ repairs, reason: '误发' });
  const { items } = await desk.window.operations.audit({ search: '误发', language: 'en' });
  expect(items.map(({ text }) => [text.who, text.means])).toEqual([[undefined, 'Token robot']]);
});

test('a search is paged without gaps or repeats', async () => {
  const ask = (more) => desk.window.operations.audit({ search: 'desktop', ...more });
  const paged = [];
  let cursor;
  do {
    const page = await ask({ limit: 2, cursor });
    paged.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  expect(paged.length).toBeGreaterThan(4);
  expect(paged).toEqual((await ask()).items);
});

test('a title or a reason above the clearance is neither shown nor found', async () => {
  await desk.window.directory.savePerson({ person: desk.person('root', { clearance: 2 }) });
  await desk.window.directory.savePerson({ person: desk.person('clerk', { clearance: 2 }) });
  await desk.window.directory.savePerson({ person: desk.person('finHead', { clearance: 2 }) });
  const instance = await desk.start('并购方案', { secrecy: 2 });
  await desk.window.repairs.apply({ repairs: [{ id: 'hold', instance, action: 'suspend' }], reason: '等待董事会' });
  expect(await found('并购 董事会', 'zh')).toHaveLength(1);
  await desk.window.directory.savePerson({ person: desk.person('root', { clearance: 1 }) });
  expect([await found('并购', 'zh'), await found('董事会', 'zh')]).toEqual([[], []]);
  expect(await found('挂起', 'zh')).toEqual(['桌面窗口 | 挂起']);
});
