import { hash } from 'node:crypto';
import { chmodSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { docxOf } from '../../engine/generate/docx.testing.ts';
import { contentPath } from '../../zones/layout.ts';
import { asUpkeep } from '../../zones/upkeep.ts';
import { failureOf, openOffice } from '../office.testing.ts';

const DAY = 86_400_000;

async function open(options = {}) {
  const office = await openOffice(options);
  const { engine } = office.host;
  const file = async (name, text = name) => ({
    name,
    content: (await engine.contents.put([Buffer.from(text)])).content,
  });
  const found = (pattern) => globSync(pattern, { cwd: office.dir }).map((path) => join(office.dir, path));
  const stored = (text) => contentPath(engine.site, hash('sha256', text));
  const problems = async () => (await office.window.workspace.verify()).problems;
  return { ...office, engine, file, found, stored, problems };
}

test('a repair puts back what any copy still holds, and sets the rest aside', async () => {
  const { window, engine, dir, memo, file, found, stored, problems } = await open();
  await memo({ attachments: await Promise.all(['lost', 'swapped', 'edited', 'gone'].map((name) => file(name))) });
  await engine.idle();
  rmSync(stored('lost'));
  rmSync(found('Temp/**/lost')[0]);
  const [swapped] = found('Temp/**/swapped');
  rmSync(swapped);
  writeFileSync(swapped, 'by hand');
  // Editing one link alters them all, so only the stray copy is sound.
  chmodSync(stored('edited'), 0o644);
  writeFileSync(stored('edited'), 'edited in place');
  writeFileSync(join(dir, 'Doc/found.txt'), 'edited');
  for (const path of [stored('gone'), ...found('{Temp,backup}/**/gone')]) rmSync(path);
  writeFileSync(join(swapped, '../stray'), 'stray');

  const faults = async () => (await problems()).map(({ file }) => `${file.name} ${file.fault} ${file.zone}`).sort();
  expect(await faults()).toEqual(
    expect.arrayContaining([
      'edited altered store',
      'found.txt orphaned archive',
      'lost missing store',
      'lost missing working',
      'stray orphaned working',
      'swapped altered working',
    ]),
  );
  expect(await window.upkeep.repair()).toMatchObject({ restored: 6, setAside: 6 });
  expect(await faults()).toEqual(['gone missing backup', 'gone missing store', 'gone missing working']);
  const aside = found('Set aside/**/{swapped,stray,edited}').map((path) => readFileSync(path, 'utf8'));
  expect(new Set(aside)).toEqual(new Set(['by hand', 'stray', 'edited in place']));

  await file('gone');
  expect((await window.upkeep.repair()).problems).toEqual([]);
});

test('a purge takes what its preview showed, after the grace period and never during a backup', async () => {
  const clock = new ManualClock(Date.now());
  const { window, engine, dir, act, memo, file, found, stored, problems } = await open({ clock });
  const voided = await memo({ title: '作废的', attachments: [await file('old.txt')] });
  await window.commands.submit({ id: 'v', actor: 'root', action: 'void', instance: voided, opinion: '作废' });
  await act('clerk', 'start', { flow: 'memo', title: '草稿', attachments: [await file('kept.txt')] });
  await file('never attached');
  await engine.idle();
  const early = await window.upkeep.previewPurge();
  expect(early).toMatchObject({ instances: 0, contents: 0, days: 30 });

  await clock.advanceTo(clock.now() + 31 * DAY, engine.idle);
  expect(await window.upkeep.purge({ asOf: early.asOf })).toEqual({ instances: 0, contents: 0, freed: 0 });
  const { asOf, ...preview } = await window.upkeep.previewPurge();
  expect(preview).toMatchObject({ listed: [{ instance: voided, title: '作废的' }], contents: 1, freed: 14 });
  expect(await asUpkeep(dir, () => failureOf(window.upkeep.purge({ asOf })))).toBe('conflict');
  expect(await window.upkeep.purge({ asOf })).toEqual({ instances: 1, contents: 1, freed: 14 });
  await engine.idle();

  expect(found('{Temp,backup}/**/old.txt')).toEqual([]);
  expect(found('Store/*/*').sort()).toEqual([stored('old.txt'), stored('kept.txt')].sort());
  expect(await window.zones.list({ zone: 'working' })).toMatchObject({ files: 1, size: 8, entries: [{ files: 1 }] });
  expect(await problems()).toEqual([]);
});

test('content that a command names while it is being purged stays', async () => {
  const { engine, file, found, stored } = await open();
  const [named, unnamed] = [await file('named'), await file('unnamed')];
  await engine.purger.dropContents([named.content, unnamed.content], Infinity, async () => [unnamed.content]);
  expect(found('Store/*/*')).toEqual([stored('named')]);
});

test('content that is uploaded again after a purge has chosen it stays', async () => {
  const { engine, file, found, stored } = await open();
  const { content } = await file('again');
  const chosenAt = statSync(stored('again')).ctimeMs;
  expect(await engine.purger.dropContents([content], chosenAt, async () => [content])).toEqual([]);
  expect(found('Store/*/*')).toEqual([stored('again')]);
});

test('a snapshot is restored as a logged edit', async () => {
  const { window, engine, act, file } = await open();
  const attachments = [await file('正文.txt', '初稿'), await file('附表.txt')];
  const { instance } = await act('clerk', 'start', { flow: 'memo', title: '签报', attachments });
  const [text, table] = (await window.instances.get({ id: instance })).attachments;
  const changes = [
    { ...(await file('正文.txt', '改坏了')), replaces: text.id },
    { remove: table.id },
    await file('新.txt'),
  ];
  await act('clerk', 'save', { instance, attachments: changes });
  await engine.idle();

  const [home] = (await window.zones.search({ zone: 'backup', instance })).entries;
  const [first] = (await window.zones.list({ zone: 'backup', path: home.path })).entries;
  const restore = (id) => window.upkeep.restoreSnapshot({ id, path: first.path, opinion: '误改' });
  await restore('r1');
  const view = await window.instances.get({ id: instance });
  expect(view.attachments).toMatchObject([{ ...attachments[0], version: 3 }, attachments[1]]);
  expect(view.log.at(-1)).toMatchObject({ action: 'edit', actor: 'root', opinion: '误改' });
  expect(await failureOf(restore('r2'))).toBe('conflict');
});

test("search finds a title, a file or a person, and nothing above the admin's clearance", async () => {
  const { window, engine, act, memo, file, found, problems, changePerson } = await open();
  await memo({ title: '并购 100%', secrecy: 2, attachments: [await file('估值.xlsx')] });
  await act('lawyer', 'start', { flow: 'memo', title: '诉讼', attachments: [await file('诉状.docx')] });
  await engine.idle();
  const titles = async (search) =>
    (await window.zones.search({ zone: 'working', search })).entries.map(({ label }) => label);
  const lawyer = engine.catalog.directory.nameOf('lawyer');
  expect(await Promise.all(['%', '估值', lawyer, '诉讼 估值'].map(titles))).toEqual([
    ['并购 100%'],
    ['并购 100%'],
    ['诉讼'],
    [],
  ]);

  await changePerson('root', { clearance: 1 });
  expect(await Promise.all(['估值', ''].map(titles))).toEqual([[], ['诉讼']]);
  rmSync(found('Temp/**/估值.xlsx')[0]);
  expect(await problems()).toHaveLength(1);
  expect(JSON.stringify(await problems())).not.toContain('估值');
});

test('a template is checked before it is kept', async () => {
  const { window } = await open();
  const save = (bytes, name) => window.templates.save({ file: new File([bytes], name) });
  await expect(save(docxOf('{#a}'), 'a.docx')).rejects.toMatchObject({
    data: { words: { en: expect.stringContaining('unclosed'), zh: '“a.docx”不能用作模板：{#a} 之后缺少 {/a}' } },
  });
  for (const name of ['../a.docx', 'a.docm', 'CON.docx'])
    expect(await failureOf(save(docxOf('a'), name))).toBe('invalid-file');
  await Promise.all(['{wf.title}', '{wf.number}', '{wf.date}'].map((text) => save(docxOf(text), '函.docx')));
  await window.templates.remove({ name: '发文.docx' });
  expect(await failureOf(window.templates.remove({ name: '../workspace.json' }))).toBe('not-found');
  expect((await window.templates.list()).map(({ name }) => name)).toEqual(['函.docx', '办文单.docx']);
});
