import { chmodSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { databaseFile } from '../../store/workspace.ts';
import { CALLING_FLOW, DEADLINE_FLOW, flowText, openOffice, pass, START } from '../office.testing.ts';
import { verifyWorkspace } from './verify.ts';

const NUMBERED = flowText(
  'numbered',
  `statuses: [{ key: draft, kind: start }, { key: done, kind: end, number: 发 }]
disposals: [{ key: submit, from: draft, to: done }]`,
);

async function soundOffice() {
  const office = await openOffice({ flows: [CALLING_FLOW, DEADLINE_FLOW, NUMBERED] });
  const instance = await office.begin({ id: 'begun', attachments: [await office.attach('a.txt')] });
  await office.apply(pass(instance, { id: 'passed' }));
  await office.apply({ actor: 'lawHead', action: 'circulate', instance, to: ['intern'] });
  for (const flow of ['lookup', 'timed', 'numbered', 'numbered', 'numbered']) {
    await office.begin({ flow, to: undefined, attachments: flow === 'numbered' ? [await office.attach('b.txt')] : [] });
  }
  await office.begin({ flow: 'consult', disposal: 'askTogether' });
  await office.expectSound();
  await office.engine.close();
  return office;
}

const EDIT_LOG = 'drop trigger T_Step_delete; drop trigger T_Step_update;';
const of = (flow) => `(select min(id) from T_Instance where flow = '${flow}')`;
const end = (flow) => `update T_Instance set body = json_set(body, '$.state', 'voided') where id = ${of(flow)}`;

it.each([
  [0, /cannot be read/, "update T_Instance set body = '{' where flow = 'timed'"],
  [
    1,
    /"passed" of test is not in the log/,
    `${EDIT_LOG} update T_Step set entry = json_set(entry, '$.command', 'x') where step = 2`,
  ],
  [1, /answered as applied, but the log has/, "delete from T_Command where id = 'passed'"],
  [1, /queue lacks the queued command "passed"/, "update T_Command set result = 'queued' where id = 'passed'"],
  [1, /missing, but T_Step has rows/, "delete from T_Instance where flow = 'timed'"],
  [2, /call or a continuation that is not in the queue/, 'delete from T_Queue'],
  [2, /deadline table lacks/, 'delete from T_Deadline'],
  [2, /waits for nothing/, "update T_Instance set body = json_remove(body, '$.root.at') where flow = 'approval-5'"],
  [2, /its flow, timed version 1, is missing/, "delete from T_Flow where key = 'timed'"],
  [2, /waits for the child/, end('opinion')],
  [3, /awaited child .* has not/, end('consult')],
  [3, /deadline table should not have/, end('timed')],
  [
    3,
    /to-do table should not have/,
    `insert into T_WorkItem values (${of('numbered')}, 1, 'clerk', 'draft', null, null, 0)`,
  ],
  [4, /to-do table lacks .*lawHead/, "delete from T_WorkItem where person = 'lawHead'"],
  [4, /doing table lacks finHead/, "delete from T_Participant where person = 'finHead'"],
  [
    4,
    /doing table should not have intern/,
    `insert into T_Participant values (${of('timed')}, 'intern', 3, 0, 0, null)`,
  ],
  [4, /listed as doing, but has ended/, 'update T_Participant set endedAt = null'],
  [4, /listed title/, "update T_Instance set title = '别的'"],
  [5, /log lacks step 2/, `${EDIT_LOG} delete from T_Step where step = 2`],
  [5, /gap between 1 and 3/, 'delete from T_Number where number = 2'],
  [5, /counter of 发 2027 is at 2/, 'update T_Counter set last = 2'],
  [
    5,
    /register lacks 发〔2027〕1号/,
    `update T_Instance set body = json_set(body, '$.documentNumber', '发〔2027〕1号') where flow = 'numbered'`,
  ],
  [6, /not been placed in the archive zone/, "update T_File set zone = 'working' where zone = 'archive'"],
])('reports invariant %i: %s', async (invariant, message, damage) => {
  const office = await soundOffice();
  office.sql(damage);
  expect((await verifyWorkspace(office.dir)).problems).toContainEqual(
    expect.objectContaining({
      invariant,
      message: expect.stringMatching(message),
      words: { en: expect.stringMatching(message), zh: expect.stringMatching(/\p{Script=Han}{2}/u) },
    }),
  );
});

it.each([
  ['Store', 'the content of'],
  ['Temp', 'in the working zone'],
  ['backup', 'in the backup zone'],
  ['Doc', 'in the archive zone'],
  ['OAMail', 'in the mail zone'],
])('reports a file missing from %s, or altered there', async (folder, where) => {
  const office = await soundOffice();
  const found = globSync(`${folder}/**`, { cwd: office.dir, withFileTypes: true }).find((entry) => entry.isFile());
  const file = join(found.parentPath, found.name);
  const messages = async () => new Set((await verifyWorkspace(office.dir)).problems.map(({ message }) => message));
  chmodSync(file, 0o644);
  rmSync(file);
  expect([...(await messages())]).toEqual([expect.stringMatching(`${where}.* is missing`)]);
  writeFileSync(file, 'forged');
  expect([...(await messages())]).toEqual([expect.stringMatching(`${where}.* has been altered`)]);
});

it('reports a damaged page of the database', async () => {
  const office = await soundOffice();
  const [{ rootpage }] = office.sql("select rootpage from sqlite_schema where name = 'T_Mail_unread'");
  const [{ page_size: size }] = office.sql('select * from pragma_page_size');
  const file = databaseFile(office.dir);
  writeFileSync(file, readFileSync(file).fill(7, (rootpage - 1) * size, rootpage * size));
  expect((await verifyWorkspace(office.dir)).problems[0]).toEqual({
    invariant: 0,
    message: expect.stringContaining('damaged'),
    words: { en: expect.stringContaining('damaged'), zh: expect.stringContaining('数据库已损坏') },
  });
});

it('finds nothing wrong beside an engine that is moving files', async () => {
  const office = await openOffice();
  const attachments = [await office.attach('a.txt')];
  const start = { ...START, flow: 'committee', disposal: 'toPool', attachments };
  const instances = await Promise.all(Array.from({ length: 100 }, () => office.begin(start)));
  await office.engine.idle();
  let ended = false;
  const ending = (async () => {
    for (const instance of instances.toReversed())
      await office.apply({ actor: 'finHead', action: 'send', instance, disposal: 'handled' });
    await office.engine.idle();
    ended = true;
  })();
  while (!ended) expect(await verifyWorkspace(office.dir)).toEqual({ instances: 100, problems: [] });
  await ending;
});
