import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { labelsIn } from '../api/routes/zones.ts';
import { openOffice, pass } from '../engine/office.testing.ts';
import { zoneFile, zoneFolder } from './browser.ts';
import { readTemplate } from './templates.ts';

describe('the browser', () => {
  it('pages a folder in natural order, and names who took each snapshot', async () => {
    const office = await openOffice();
    const instance = await office.begin({ attachments: [await office.attach('a.txt')] });
    for (let round = 0; round < 6; round++) {
      await office.apply(pass(instance));
      await office.apply({ actor: 'lawHead', action: 'return', instance, status: 'first' });
    }
    await office.expectSound();
    const list = (cursor) =>
      zoneFolder(office.engine.db, { zone: 'backup', path: ['1', '11', '202703', instance], cursor, limit: 8 });
    const first = await list();
    const second = await list(first.next);
    expect([first.files, second.next]).toEqual([13, undefined]);
    expect([...first.entries, ...second.entries].map(({ name }) => Number.parseInt(name.slice(1), 10))).toEqual(
      Array.from({ length: 13 }, (_, index) => index + 1),
    );
    expect(first.entries[0]).toMatchObject({ kind: 'folder', instance, secrecy: 0 });
    expect(labelsIn(office, 'backup', 4)(first.entries[0].name)).toBe('财务专员');
  });

  it.each([
    ['..', 'workspace.json'],
    ['../workspace.json'],
    ['link'],
    ['up', 'workspace.json'],
    ['a\0'],
    [''],
    ['x'.repeat(300)],
  ])('reaches nothing outside its zone by %j', async (...path) => {
    const { engine, dir } = await openOffice();
    symlinkSync(join(dir, 'workspace.json'), join(dir, 'Temp/link'));
    symlinkSync(dir, join(dir, 'Temp/up'), 'junction');
    symlinkSync(join(dir, 'workspace.json'), join(dir, 'Mode/link.docx'));
    expect(await zoneFile(engine.db, { zone: 'working', path })).toBeUndefined();
    expect(await zoneFolder(engine.db, { zone: 'working', path: path.slice(0, 1) })).toBeUndefined();
    expect(await zoneFolder(engine.db, { zone: 'working', path: [] })).toMatchObject({ entries: [] });
    expect(await readTemplate(engine.site, `${path.join('/')}.docx`)).toBeUndefined();
  });
});
