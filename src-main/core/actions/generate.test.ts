import { expect, test } from 'vitest';
import { decide } from '../decide.ts';
import { desk, line } from '../office.testing.ts';

const flow = {
  ...line(
    'f',
    [
      { key: 'review', handlers: { people: 'both' }, hide: ['salary'], files: { hide: ['pay'] } },
      {
        key: 'print',
        kind: 'auto',
        number: 'N',
        generate: [
          { template: 'letter.docx', kind: 'text' },
          { template: 'slip.docx', kind: 'pay' },
        ],
      },
      { key: 'seal', handlers: { people: 'chief' }, files: { edit: ['text'] }, generate: [{ template: 'cover.docx' }] },
      { key: 'done', kind: 'end', filing: { department: { unit: 'money' }, class: { field: 'body' } } },
    ],
    ['body', 'salary'].map((key) => ({ key, type: 'text' })),
  ),
  attachmentKinds: ['text', 'pay'],
};

function printed() {
  const work = desk([flow]);
  work.do('seller', 'start', { flow: 'f', fields: { body: 'b', salary: 's' }, disposal: 'to_review' });
  return [work, work.do('both', 'send', { disposal: 'to_print' })];
}
const names = ({ attachments }) => attachments.map(({ name, version = 1 }) => `${name} ${version}`);

test('a generated file has no field that is hidden from someone who can open it', () => {
  const [work, { effects }] = printed();
  expect(effects.find(({ kind }) => kind === 'generate').documents.map(({ fields }) => fields)).toEqual([
    { body: 'b' },
    { body: 'b', salary: 's' },
  ]);
  expect(names(work.view('chief'))).toEqual(['letter.docx 1', 'slip.docx 1', 'cover.docx 1']);
  expect(JSON.stringify(work.view('both'))).not.toContain('slip.docx');
});

test("generating again replaces the earlier output, but not a person's own version", () => {
  const [work] = printed();
  const [letter] = work.view('chief').attachments;
  const attachments = [{ name: 'mine.docx', content: work.workspace.store('x'), replaces: letter.id }];
  work.do('chief', 'return', { status: 'review', attachments });
  work.do('both', 'send', { disposal: 'to_print' });
  expect(names(work.view('chief'))).toEqual(['mine.docx 2', 'slip.docx 2', 'cover.docx 2', 'letter.docx 1']);
  expect(work.do('chief', 'send', { disposal: 'to_done' }).effects).toMatchObject([
    { archive: true, filing: { department: 'money', class: 'b' } },
  ]);
});

test('a status cannot be left before its files are there', () => {
  const [work] = printed();
  const { after } = decide(
    work.workspace,
    work.command('admin', 'jump', { status: 'seal' }),
    work.workspace.world(true),
  ).changes[0];
  work.workspace.rows.get(work.latest).instance = after;
  expect(work.try('chief', 'send', { disposal: 'to_done' }).refusal.code).toBe('awaiting-files');
});
