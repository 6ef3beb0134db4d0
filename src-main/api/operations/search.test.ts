import { parse } from 'csv-parse/sync';
import excel from 'exceljs';
import { describe, expect, test } from 'vitest';
import { openConsole } from './console.testing.ts';
import { DAY } from './stuck.testing.ts';

describe('search', () => {
  test('finds by each criterion, a page at a time', async () => {
    const desk = await openConsole();
    await desk.start('Old', { businessKey: 'PO-7', fields: { body: 'Forty Chairs', price: 800 } });
    await desk.advance(5 * DAY);
    const from = desk.clock.now();
    await desk.start('New', { actor: 'lawyer', disposal: 'hurry', to: ['lawHead'], fields: { price: 6000.5 } });
    await desk.act('finHead', 'send', { instance: await desk.start('Ended'), disposal: 'approve' });
    await desk.start('Asked', { flow: 'consult', disposal: 'askTogether' });
    const expected = [
      [{ flow: 'errand' }, ['Ended', 'New', 'Old']],
      [{ flow: 'errand', state: 'running' }, ['New', 'Old']],
      [{ state: 'completed' }, ['Ended']],
      [{ status: 'together' }, ['Asked']],
      [{ status: 'review', holder: 'finHead' }, ['Old']],
      [{ starter: 'lawyer' }, ['New']],
      [{ search: 'PO-7' }, ['Old']],
      [{ value: 'chairs' }, ['Old']],
      [{ field: 'price', value: 'chairs' }, []],
      [{ field: 'price', value: '>5,000' }, ['New']],
      [{ value: '800' }, ['Old']],
      [{ value: '<800' }, []],
      [{ age: 5 }, ['Old']],
      [{ flow: 'errand', from }, ['Ended', 'New']],
    ];
    for (const [query, titles] of expected) expect([query, await desk.titles(query)]).toEqual([query, titles]);
    const { next } = await desk.window.operations.search({ flow: 'errand', limit: 2 });
    expect(await desk.titles({ flow: 'errand', cursor: next })).toEqual(['Old']);
  });

  test('exports text as text and numbers as numbers', async () => {
    const desk = await openConsole();
    const title = '=HYPERLINK("x","点击")';
    await desk.start(title, { businessKey: '007', fields: { body: '@SUM(1), "a"', price: -12.5 } });
    const exported = (format) => desk.window.operations.export({ flow: 'errand', format });
    const [row] = parse(await (await exported('csv')).bytes(), { bom: true, columns: true });
    expect(row).toMatchObject({
      Title: `'${title}`,
      事由: `'@SUM(1), "a"`,
      金额: '-12.5',
      Started: '2027-03-01 09:00:00',
    });
    const book = await new excel.Workbook().xlsx.load(await (await exported('xlsx')).arrayBuffer());
    const cells = ['B2', 'D2', 'I2', 'N2'].map((cell) => book.worksheets[0].getCell(cell).value);
    expect(cells).toEqual([title, '007', '财务部主任', -12.5]);
  });

  test("neither shows nor matches what is above the admin's clearance", async () => {
    const desk = await openConsole();
    const instance = await desk.start('Merger', { secrecy: 2, businessKey: 'Merger', fields: { body: 'Merger' } });
    await desk.window.repairs.apply({ repairs: [{ id: 'r', instance, action: 'resend' }], reason: 'Merger' });
    await desk.deactivate('finHead');
    await desk.window.directory.savePerson({ person: desk.person('root', { clearance: 1 }) });
    const { operations, repairs } = desk.window;
    for (const query of [{ search: 'Merger' }, { value: 'Merger' }]) expect(await desk.titles(query)).toEqual([]);
    const seen = [
      await operations.search(),
      await operations.stuck(),
      await operations.audit(),
      await repairs.preview({ repairs: [{ instance, action: 'suspend' }] }),
      await (await operations.export({ flow: 'errand', format: 'csv' })).text(),
    ].map((answer) => JSON.stringify(answer));
    expect(seen.map((text) => [text.includes(instance), text.includes('Merger')])).toEqual(
      Array(5).fill([true, false]),
    );
  });
});
