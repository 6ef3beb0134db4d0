import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { flowText, openOffice } from '../engine/office.testing.ts';
import { TABLES } from './migrations/001-tables.ts';
import { usePostgres } from './testing/places.testing.ts';

const postgres = usePostgres();

const CLAIM = flowText(
  'claim',
  `attachmentKinds: [正文]
fields:
  - { key: 事由, type: text }
  - { key: price, type: number }
  - { key: urgent, type: boolean }
  - { key: checkers, type: people }
statuses:
  - { key: draft, kind: start }
  - { key: check, handlers: { people: [chief] }, edit: [事由, price], files: { edit: [正文] } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: check }
  - { key: approve, from: check, to: done }`,
);

// The first runs on SQL Server when the whole suite does.
describe.each(['the default database', 'PostgreSQL'])('the reporting views on %s', (name) => {
  it('show what a running and an ended document, their steps and their mail held', async () => {
    const settings = { database: name === 'PostgreSQL' ? await postgres.place() : undefined };
    const office = await openOffice({ flows: [CLAIM], settings });
    const rows = (view, instance, columns) =>
      office.engine.db.selectFrom(view).select(columns.split(' ')).where('instance', '=', instance).execute();
    const lines = async (...query) => (await rows(...query)).map((row) => Object.values(row).join('|')).sort();
    const start = (fields, attachments = undefined) =>
      office.begin({ flow: 'claim', title: '差旅', to: undefined, fields, attachments });

    const [draft, receipt, final] = await Promise.all(
      ['草稿.txt', '发票.txt', '定稿.txt'].map((one) => office.attach(one)),
    );
    const ended = await start({ 事由: '出差 "北京"', price: 12.5, urgent: true }, [
      { ...draft, kind: '正文' },
      receipt,
    ]);
    const [draftId] = (await office.log(ended))[0].attachments.added.map(({ id }) => id);
    await office.apply({ actor: 'chief', action: 'circulate', instance: ended, to: ['intern'], opinion: '请阅' });
    const approval = { actor: 'chief', action: 'send', instance: ended, disposal: 'approve', opinion: '同意' };
    await office.apply({ ...approval, fields: { price: 10 }, attachments: [{ remove: draftId }, final] });
    const long = `\\u0000${'长'.repeat(5_000)}`;
    const running = await start({ 事由: long, checkers: ['chief', 'intern'] });
    const odd = await start({ 事由: 'a\0b\ud800', price: 3 });
    const now = office.clock.now();

    expect(await rows('V_Instance', ended, 'flow state title starter endedAt')).toEqual([
      { flow: 'claim', state: 'completed', title: '差旅', starter: 'clerk', endedAt: now },
    ]);
    const filled = async (...query) => (await lines(...query)).filter((line) => !/\|(\[\])?$/.test(line));
    expect(await filled('V_InstanceField', ended, 'field value')).toEqual([
      'price|10',
      'urgent|true',
      '事由|出差 "北京"',
    ]);
    const values = new Map(
      (await rows('V_InstanceField', running, 'field value')).map((row) => [row.field, row.value]),
    );
    expect([values.get('事由'), JSON.parse(values.get('checkers'))]).toEqual([long, ['chief', 'intern']]);
    expect(await lines('V_InstanceField', odd, 'field value')).toContain('price|3');
    expect(await rows('V_InstanceAttachment', ended, 'name size content addedBy addedAt')).toEqual([
      { ...receipt, size: 10, addedBy: 'clerk', addedAt: now },
      { ...final, size: 10, addedBy: 'chief', addedAt: now },
    ]);

    expect(await lines('V_Log', ended, 'steps lastAction lastActor lastAt')).toEqual([`3|send|chief|${now}`]);
    expect(await lines('V_EndedStep', ended, 'step action actor disposal opinion')).toEqual([
      '1|start|clerk|submit|',
      '2|circulate|chief||请阅',
      '3|send|chief|approve|同意',
    ]);
    const prices = (await lines('V_EndedStepField', ended, 'field step value changedIn')).filter((line) =>
      /^price/.test(line),
    );
    expect(prices).toEqual(['price|1|12.5|1', 'price|2|12.5|1', 'price|3|10|3']);
    expect(await lines('V_EndedStepAttachment', ended, 'step name')).toEqual(
      ['1|发票', '1|草稿', '2|发票', '2|草稿', '3|发票', '3|定稿'].map((line) => `${line}.txt`),
    );
    for (const kind of ['', 'Field', 'Attachment']) {
      expect(await lines(`V_RunningStep${kind}`, ended, 'step')).toEqual([]);
      expect(await lines(`V_EndedStep${kind}`, running, 'step')).toEqual([]);
    }
    await office.apply({ actor: 'chief', action: 'save', instance: odd, attachments: [draft] });
    expect(await lines('V_RunningStep', running, 'step actorName')).toEqual([
      `1|${office.engine.catalog.directory.person('clerk').name}`,
    ]);
    expect(await lines('V_RunningStepField', odd, 'step field value')).toContain('2|price|3');
    expect(await lines('V_RunningStepAttachment', odd, 'step name')).toEqual(['2|草稿.txt']);

    expect(await lines('V_Todo', running, 'person status sender title')).toEqual(['chief|check|clerk|差旅']);
    expect([await lines('V_Doing', running, 'person'), await lines('V_Todo', ended, 'person')]).toEqual([
      ['clerk'],
      [],
    ]);
    expect(await lines('V_Mail', ended, 'person sender step note readAt')).toEqual(['intern|chief|2|请阅|']);
    expect(await filled('V_MailField', ended, 'field value')).toEqual([
      'price|12.5',
      'urgent|true',
      '事由|出差 "北京"',
    ]);
    expect(await lines('V_MailAttachment', ended, 'name')).toEqual(['发票.txt', '草稿.txt']);
    office.sql(`update T_Mail set hide = '["price","事由","file:正文"]'`);
    expect(await lines('V_MailAttachment', ended, 'name')).toEqual(['发票.txt']);
    expect(await filled('V_MailField', ended, 'field value')).toEqual(['urgent|true']);
  });
});

it('has a data dictionary that names every view and column, and draws only what exists', async () => {
  const { engine } = await openOffice({ settings: { database: await postgres.place() } });
  const schema = new URL(engine.catalog.settings.database).searchParams.get('schema');
  const views = (await engine.db.introspection.getTables()).filter((table) => table.isView && table.schema === schema);
  const text = readFileSync(join(import.meta.dirname, '../../docs/data.md'), 'utf8');
  const documented = text
    .split(/^### /m)
    .slice(1)
    .flatMap((section) => {
      const columns = [...section.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
      return section
        .split('\n')[0]
        .match(/V_\w+/g)
        .map((name) => [name, columns.toSorted()]);
    });
  expect(Object.fromEntries(documented)).toEqual(
    Object.fromEntries(views.map(({ name, columns }) => [name, columns.map((column) => column.name).sort()])),
  );
  const drawn = new Set(text.match(/```mermaid\n(.*?)```/s)[1].match(/V_\w+/g));
  expect(drawn).toEqual(new Set(views.map(({ name }) => name)));
  for (const table of text.match(/\bT_\w+/g) ?? []) expect(TABLES).toHaveProperty(table);
});
