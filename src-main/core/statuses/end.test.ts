import { expect, test } from 'vitest';
import { seriesSchema } from '../numbers.ts';
import { desk, line } from '../office.testing.ts';

const outgoing = line(
  'outgoing',
  [
    { key: 'sign', handlers: { people: 'chief' }, number: '发', edit: ['body'] },
    {
      key: 'issued',
      kind: 'end',
      hide: ['remark'],
      distribute: {
        main: { field: 'units' },
        copy: [{ field: 'units' }, { people: 'accountant' }],
        open: { flow: 'incoming', map: { source: 'wf.number' } },
      },
    },
  ],
  [...['body', 'remark'].map((key) => ({ key, type: 'text' })), { key: 'units', type: 'departments' }],
);
const incoming = line(
  'incoming',
  [{ key: 'receive', kind: 'start', number: '收' }],
  ['body', 'remark', 'source'].map((key) => ({ key, type: 'text' })),
);
const series = [
  {
    key: '发',
    pattern: '{company}{series}〔{year}〕{number:3}号',
    perCompany: true,
    starts: [{ year: 2026, company: 'company:1', number: 138 }],
  },
];

function draft(work, actor, more) {
  const fields = { body: '初稿', remark: '内部', units: ['company:2'] };
  return work.do(actor, 'start', { flow: 'outgoing', disposal: 'to_sign', fields, ...more }).changes[0].after;
}

test('a series counts per company from its starting number', () => {
  const work = desk([outgoing, incoming], { series });
  const numbers = ['seller', 'mayor', 'seller'].map((actor) => draft(work, actor).documentNumber);
  expect(numbers).toEqual(['省发〔2026〕138号', '市发〔2026〕001号', '省发〔2026〕139号']);
});

test('a pattern that would repeat numbers is refused', () => {
  expect(seriesSchema.safeParse(series[0]).success).toBe(true);
  expect(seriesSchema.safeParse({ key: 'a', pattern: '{number}' }).error.message).toContain('without {year}');
  expect(seriesSchema.safeParse({ key: 'a', perCompany: true }).error.message).toContain('without {company}');
});

test("a unit's clerk gets the final text as a draft, and sending it on signs for it", () => {
  const work = desk([outgoing, incoming], { series });
  draft(work, 'seller');
  const [issued, received] = work.do('chief', 'send', { disposal: 'to_issued', fields: { body: '定稿' } }).changes;
  expect(issued.mail).toMatchObject([
    { person: 'townClerk', kind: 'main', unit: 'company:2', opened: received.after.id },
    { person: 'accountant', kind: 'copy' },
  ]);
  expect(received.after).toMatchObject({ state: 'draft', documentNumber: '收〔2026〕1号' });
  expect(received.after.fields).toEqual({ body: '定稿', source: '省发〔2026〕138号' });
  expect(work.view('accountant')).toMatchObject({ access: 'final', fields: { body: '定稿' } });
  expect(JSON.stringify(work.view('accountant'))).not.toMatch(/初稿|内部/);

  work.do('townClerk', 'send', { instance: received.after.id, disposal: 'to_done' });
  expect(work.workspace.unreadMail(work.latest, 'townClerk')).toEqual([]);
});

test('a recipient keeps the issued version while a reopened document is rewritten', () => {
  const work = desk([outgoing, incoming]);
  const file = (name, replaces) => ({ name, replaces, content: work.workspace.store(name) });
  const { attachments } = work.do('seller', 'start', {
    flow: 'outgoing',
    attachments: [file('初稿.docx'), file('附表.xlsx')],
  }).changes[0].after;
  work.do('seller', 'send', { disposal: 'to_sign', attachments: [file('定稿.docx', attachments[0].id)] });
  work.do('chief', 'send', { disposal: 'to_issued', fields: { body: '定稿' } });
  work.do('admin', 'reopen', { status: 'sign' });
  work.do('chief', 'save', { fields: { body: '改稿' }, attachments: [file('改稿.docx')] });
  expect(work.view('accountant')).toMatchObject({
    access: 'final',
    documentNumber: '发〔2026〕1号',
    fields: { body: '定稿' },
    attachments: [{ name: '定稿.docx' }, { name: '附表.xlsx' }],
    log: [],
  });
});

test('the head stands in for a clerk without clearance, and a unit with neither refuses the send', () => {
  const work = desk([outgoing, incoming]);
  draft(work, 'seller', { secrecy: 1 });
  expect(work.do('chief', 'send', { disposal: 'to_issued' }).changes[0].mail[0].person).toBe('mayor');
  draft(work, 'seller', { fields: { units: ['money'] } });
  expect(work.try('chief', 'send', { disposal: 'to_issued' }).refusal).toMatchObject({
    code: 'no-clerk',
    message: { en: expect.stringContaining('财务部') },
  });
});
