import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { addStandardTemplates, readTemplate } from '../../zones/templates.ts';
import { flowText, openOffice } from '../office.testing.ts';
import { docxOf, paragraphsOf } from './docx.testing.ts';
import { fillTemplate } from './fill.ts';

const flow = (template) =>
  flowText(
    'letter',
    `name: 函件
attachmentKinds: [正文, 报价]
fields:
  - { key: body, label: 正文, type: longText }
  - { key: price, label: 底价, type: money }
  - { key: due, label: 期限, type: date }
  - { key: to, label: 收件人, type: people }
  - { key: items, label: 明细, type: table, columns: [{ key: item, label: 项目, type: text }, { key: cost, type: money }] }
statuses:
  - { key: draft, name: 拟稿, kind: start }
  - { key: check, name: 审核, handlers: { people: [finHead] }, hide: [price], files: { hide: [报价] } }
  - { key: seal, handlers: { people: [chief] }, generate: [{ template: ${template}, name: 函.docx, kind: 正文 }] }
  - { key: done, kind: end, filing: { class: 函 } }
disposals:
  - { key: submit, name: 送审, from: draft, to: check }
  - { key: agree, name: 同意, from: check, to: seal }
  - { key: issue, from: seal, to: done }`,
  );

async function reachSeal(template = 't.docx') {
  const office = await openOffice({ flows: [flow(template)] });
  await addStandardTemplates(office.engine.site);
  const fields = {
    body: '第一段 <w:b/> & {wf.title}\n\n第二段\u0001',
    price: 9876.5,
    due: '2027-03-08',
    to: ['clerk'],
    items: [
      { item: '光缆', cost: 1200 },
      { item: '施工', cost: 3.5 },
    ],
  };
  const attachments = [await office.attach('清单.xlsx'), { ...(await office.attach('某厂报价.pdf')), kind: '报价' }];
  const instance = await office.begin({ flow: 'letter', to: undefined, fields, attachments });
  await office.apply({ actor: 'finHead', action: 'send', instance, disposal: 'agree', opinion: '照此办理' });
  await office.engine.idle();
  const made = async () => {
    const { attachments } = await office.engine.document(instance, { admin: true });
    const { content } = attachments.find(({ name }) => name === '函.docx');
    return paragraphsOf(await (await office.engine.contents.open(content)).bytes());
  };
  return { office, instance, made };
}

test('a missing or broken template climbs the error queues with its cause, and heals', async () => {
  const { office, instance, made } = await reachSeal();
  const issue = { actor: 'chief', action: 'send', instance, disposal: 'issue' };
  const template = join(office.dir, 'Mode/t.docx');
  const cause = async () => (await office.queue())[0].errors.at(-1).error;
  expect(await cause()).toContain('There is no template "t.docx"');
  expect((await office.submit(issue)).refusal.code).toBe('awaiting-files');

  writeFileSync(template, 'plain text');
  await office.advance(5);
  expect(await cause()).toContain('it is not a .docx file');
  writeFileSync(template, docxOf('{正闻}'));
  await office.advance(10);
  expect(await cause()).toContain('{正闻} is neither a field of this flow nor a wf. tag');
  expect((await office.queue())[0].errors.map(({ errorZh }) => errorZh)).toEqual([
    expect.stringContaining('找不到模板“t.docx”'),
    expect.stringContaining('它不是 .docx 文件'),
    '模板“t.docx”无法填写：{正闻} 既不是本流程的字段，也不是 wf. 标记',
  ]);

  const lines = [
    '{wf.title}|{期限}|{to}|{底价}|{wf.date}',
    '{#正文.paragraphs}',
    '{text}',
    '{/正文.paragraphs}',
    '{#明细}{no}.{项目}={cost};{/明细}',
    '{#wf.opinions.check}{status}{disposal}：{opinion}{/wf.opinions.check}',
    '{#wf.attachments}{name}{/wf.attachments}',
  ];
  writeFileSync(template, docxOf(...lines));
  await office.advance(15);
  expect(await made()).toEqual([
    '通知|2027年3月8日|财务专员||2027年3月1日',
    '第一段 &lt;w:b/&gt; &amp; {wf.title}',
    '第二段',
    '1.光缆=1,200.00;2.施工=3.50;',
    '审核同意：照此办理',
    '清单',
  ]);
  rmSync(template);
  await office.apply(issue);
  await office.expectSound();
  expect(office.sql("select distinct fileClass from T_File where zone = 'archive'")).toEqual([{ fileClass: '函' }]);
});

test('the routing slip fits any flow', async () => {
  const { office, made } = await reachSeal('办文单.docx');
  expect(await made()).toEqual(expect.arrayContaining(['函件办文单', '期限', '2027年3月8日', '〔同意〕照此办理']));
  expect((await made()).join()).not.toContain('9,876');
  const outgoing = await readTemplate(office.engine.site, '发文.docx');
  expect(() => fillTemplate(outgoing)).not.toThrow();
});

test.each(['{0A1B2C3D-1111-2222-3333-444455556666}', '{"style":{"id":1}}'])(
  'the property %s, which an add-in left in a template, is no tag',
  (value) => {
    const parts = unzipSync(docxOf('{title}'));
    const [types, custom] = ['[Content_Types].xml', 'docProps/custom.xml'];
    const type = 'application/vnd.openxmlformats-officedocument.custom-properties+xml';
    const listed = `<Override PartName="/${custom}" ContentType="${type}"/></Types>`;
    parts[types] = strToU8(strFromU8(parts[types]).replace('</Types>', listed));
    parts[custom] = strToU8(
      `<Properties xmlns:vt="vt"><property><vt:lpwstr>${value}</vt:lpwstr></property></Properties>`,
    );
    const filled = fillTemplate(zipSync(parts), { title: '通知' });
    expect([paragraphsOf(filled), unzipSync(filled)[custom]]).toEqual([['通知'], parts[custom]]);
  },
);

test.each([
  ['{constructor}', 'neither a field'],
  ['{1 + 1}', 'neither a field'],
  ['{@body}', 'as XML'],
  ['{#body}', 'unclosed'],
])('a template runs no code: %s', (line, cause) => {
  expect(() => fillTemplate(docxOf(line), { body: 'x' })).toThrow(cause);
});

test.each([
  ['{body', '标记“body”缺少 }'],
  ['body}', '标记“body”缺少 {'],
  ['{/body}', '{/body} 之前缺少 {#body}'],
  ['{#body}{/other}', '{#body} 与 {/other} 不配对'],
])('a mistake in a template is told in Chinese too: %s', (line, zh) => {
  expect(() => fillTemplate(docxOf(line))).toThrow(expect.objectContaining({ words: expect.objectContaining({ zh }) }));
});
