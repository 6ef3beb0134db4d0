import { hash } from 'node:crypto';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { labelsIn } from '../api/routes/zones.ts';
import { BY, flowText, openOffice, pass, staff } from '../engine/office.testing.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { zoneFile, zoneFolder } from './browser.ts';
import { TooLarge } from './contents.ts';
import { twinKey } from './names.ts';
import { carryOut } from './place.ts';
import { planOf } from './plan.ts';

const POOL = { flow: 'committee', disposal: 'toPool' };
const finish = (instance) => ({ actor: 'finHead', action: 'send', instance, disposal: 'handled' });

function filesIn(dir, folder) {
  const found = readdirSync(join(dir, folder), { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  const paths = found.map((one) => join(one.parentPath, one.name));
  return Object.fromEntries(paths.map((path) => [relative(join(dir, folder), path), readFileSync(path, 'utf8')]));
}

describe('the store', () => {
  it('keeps bytes once, read-only, under their hash', async () => {
    const { engine, dir } = await openOffice();
    const content = hash('sha256', '正文');
    const stored = await Promise.all([1, 2].map(() => engine.contents.put([Buffer.from('正'), Buffer.from('文')])));
    expect(stored).toEqual(Array(2).fill({ content, size: 6 }));
    expect(filesIn(dir, 'Store')).toEqual({ [`${content.slice(0, 2)}/${content}`]: '正文' });
    expect(statSync(join(dir, 'Store', content.slice(0, 2), content)).mode & 0o222).toBe(0);
    expect(await (await engine.contents.open(content)).text()).toBe('正文');
    expect(await engine.contents.open('../workspace.json')).toBeUndefined();
  });

  it('is left with nothing by an upload that is broken off, too large, or cut short by a crash', async () => {
    const office = await openOffice({ settings: { maxFileBytes: 1000 } });
    async function* brokenOff() {
      yield Buffer.from('half');
      throw new Error('aborted');
    }
    function* endless() {
      for (;;) yield Buffer.alloc(100);
    }
    await expect(office.engine.contents.put(brokenOff())).rejects.toThrow('aborted');
    await expect(office.engine.contents.put(endless())).rejects.toThrow(TooLarge);
    expect(filesIn(office.dir, 'Store')).toEqual({});
    await office.restart(() => writeFileSync(join(office.dir, 'Store/incoming/left'), 'half'));
    expect(filesIn(office.dir, 'Store')).toEqual({});
  });
});

describe('the zones', () => {
  it('follow a document from its draft to the archive, and keep what each reader was mailed', async () => {
    const office = await openOffice();
    const { dir } = office;
    const instance = await office.begin({
      ...POOL,
      disposal: undefined,
      to: undefined,
      attachments: [await office.attach('正文.docx', '初稿')],
    });
    const place = `1/11/202703/${instance}`;
    const circulate = () => office.apply({ actor: 'clerk', action: 'circulate', instance, to: ['intern'] });
    await circulate();
    await office.advance(1);
    const [{ id: replaces }] = (await office.engine.document(instance, { person: 'clerk' })).attachments;
    const attachments = [{ ...(await office.attach('正文.docx', '定稿')), replaces }];
    await office.apply({ actor: 'clerk', action: 'send', instance, disposal: 'toPool', attachments });
    await circulate();
    await circulate();
    await office.expectSound();
    expect(filesIn(dir, 'Temp')).toEqual({ [`${place}/正文.docx`]: '定稿' });
    expect(statSync(join(dir, 'Temp', place, '正文.docx')).nlink).toBe(4);
    expect(filesIn(dir, 'backup')).toEqual({
      [`${place}/T1=clerk20270301090000000/正文.docx`]: '初稿',
      [`${place}/T2=clerk20270301090100000/正文.docx`]: '定稿',
    });

    await office.apply(finish(instance));
    await office.expectSound();
    expect(Object.entries(filesIn(dir, 'Doc'))).toEqual([
      [expect.stringMatching(`^${place}/\\{[0-9A-F-]{36}\\}\\.docx$`), '定稿'],
    ]);
    expect(office.sql("select name, department from T_File where zone = 'archive'")).toEqual([
      { name: '正文.docx', department: '11' },
    ]);
    expect(['Temp', 'backup'].map((zone) => existsSync(join(dir, zone, place)))).toEqual([false, false]);
    expect(filesIn(dir, 'OAMail')).toEqual({
      [`1/202703/${instance}/传阅/正文.docx`]: '初稿',
      [`1/202703/${instance}/传阅/正文 (2).docx`]: '定稿',
    });
  });

  it('keep the snapshots while the archive cannot be written, and the files of a voided document', async () => {
    const office = await openOffice();
    const start = { ...POOL, attachments: [await office.attach('a.txt')] };
    writeFileSync(join(office.dir, 'Doc/1'), '');
    await office.apply(finish(await office.begin(start)));
    await office.apply({ actor: 'root', action: 'void', instance: await office.begin(start) });
    const counts = () => ['Temp', 'backup'].map((zone) => Object.keys(filesIn(office.dir, zone)).length);
    await office.engine.idle();
    expect((await office.queue())[0].errors).toMatchObject([
      {
        error: expect.stringMatching(/something else has its place .*Doc/),
        errorZh: expect.stringMatching(/^无法读写文件：该位置被其他文件或文件夹占用.*Doc/),
      },
    ]);
    rmSync(join(office.dir, 'Doc/1'));
    await office.expectSound();
    expect(counts()).toEqual([2, 2]);
    await office.advance(5);
    expect(counts()).toEqual([1, 1]);
  });

  it('wait while their share is not mounted, and nothing is written in its place', async () => {
    const root = join(temporaryFolder(), 'share');
    const office = await openOffice({ settings: { zones: { root } } });
    const instance = await office.begin({ attachments: [await office.attach('a.txt')] });
    await office.engine.idle();
    renameSync(root, `${root} away`);
    await expect(office.attach('b.txt')).rejects.toMatchObject({ code: 'ENOENT' });
    await office.apply(pass(instance));
    await office.engine.idle();
    expect(await office.queue()).toMatchObject([{ errors: [{ error: expect.stringContaining('share is missing') }] }]);
    expect(existsSync(root)).toBe(false);

    renameSync(`${root} away`, root);
    await office.advance(5);
    expect(await office.queue()).toEqual([]);
    await office.expectSound();
  });

  it('archive on a hand-off, whose successor gets files of its own, but not where the end says so', async () => {
    const ends = flowText(
      'ends',
      `statuses:
  - { key: draft, kind: start }
  - { key: on, kind: handoff, flow: opinion }
  - { key: loose, kind: end, archive: false }
disposals: [{ key: handOff, from: draft, to: on }, { key: drop, from: draft, to: loose }]`,
    );
    const office = await openOffice({ flows: [ends] });
    for (const disposal of ['handOff', 'drop']) {
      await office.begin({
        flow: 'ends',
        disposal,
        to: undefined,
        attachments: [await office.attach('a.txt', disposal)],
      });
    }
    await office.expectSound();
    expect(['Doc', 'Temp'].map((zone) => Object.values(filesIn(office.dir, zone)).sort())).toEqual([
      ['handOff'],
      ['drop', 'handOff'],
    ]);
  });

  it('come out the same when an effect is repeated, and are copies on another file system', async () => {
    const office = await openOffice();
    const { dir, catalog } = office.engine;
    // Linux has a second file system there. Elsewhere this covers only the repeat.
    const elsewhere = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : dir, 'liuzhuan-'));
    onTestFinished(() => rmSync(elsewhere, { recursive: true }));
    rmSync(join(dir, 'Doc'), { recursive: true });
    symlinkSync(elsewhere, join(dir, 'Doc'), 'junction');
    const attachments = [{ id: '1', size: 5, ...(await office.attach('a.txt')) }];
    const effect = { kind: 'files', instance: 'i', place: ['c', 'd', 'm'], attachments };
    const working = planOf(effect, [], 'UTC', 0);
    const archiving = () => planOf({ ...effect, archive: true }, working.add, 'UTC', 0);
    for (const plan of [working, working, archiving(), archiving()])
      await carryOut({ dir, settings: catalog.settings }, effect, plan);
    expect([Object.values(filesIn(elsewhere, '.')), filesIn(dir, 'Temp')]).toEqual([['a.txt'], {}]);
  });

  it('hold hostile names and ids safely, and show them as given', async () => {
    const names = [
      '../../逃.txt',
      '..',
      'a\\b:c',
      'CON.txt',
      'nul',
      'Twin.txt',
      'twin.TXT',
      'twin.TXT',
      '尾. ',
      '😀.docx',
      '\0\n',
      `${'长'.repeat(250)}.docx`,
      `${'长'.repeat(249)}短.docx`,
    ];
    const office = await openOffice();
    const units = [
      { id: 'company:../..', kind: 'company', name: '越界公司', order: 0 },
      { id: `部/${'门'.repeat(120)}`, kind: 'department', name: '长名部', parent: 'company:../..', order: 0 },
    ];
    const person = { ...staff(1)[0], id: '../x', posts: [{ unit: units[1].id, roles: [] }] };
    await office.engine.catalog.changeDirectory(
      (data) => ({ ...data, units: [...data.units, ...units], people: [...data.people, person] }),
      BY,
    );
    const attachments = await Promise.all(names.map((name, index) => office.attach(name, `${index}`)));
    const instance = await office.begin({ ...POOL, actor: person.id, attachments });

    const descend = async (zone) => {
      const { db, contents } = office.engine;
      const [path, labels] = [[], []];
      for (let depth = 0; depth < 4; depth++) {
        const [{ name, label }] = (await zoneFolder(db, { zone, path })).entries;
        path.push(name);
        labels.push(label ?? labelsIn(office, zone, depth)(name));
      }
      expect(labels).toEqual(['越界公司', '长名部', undefined, '通知']);
      const { entries } = await zoneFolder(db, { zone, path });
      expect(new Set(entries.map(({ name }) => twinKey(name))).size).toBe(names.length);
      for (const { name, label } of entries) {
        const file = await zoneFile(db, { zone, path: [...path, name] });
        const text = readFileSync(join(office.dir, office.engine.site.settings.zones[zone], file.path), 'utf8');
        expect([file.label, label]).toEqual(Array(2).fill(names[Number(text)]));
        expect(await (await contents.open(file.content)).text()).toBe(text);
      }
    };
    await office.expectSound();
    await descend('working');
    expect(Object.keys(filesIn(office.dir, 'backup')).map((path) => path.split('/').length)).toEqual(
      names.map(() => 6),
    );
    await office.apply(finish(instance));
    await office.expectSound();
    await descend('archive');
    expect(Object.keys(filesIn(office.dir, 'Doc')).join()).toMatch(/^[ -~]+$/);
  });
});
