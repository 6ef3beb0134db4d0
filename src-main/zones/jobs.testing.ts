import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { existsSync, globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '@orpc/server';
import { COMMAND_LINE } from '../api/access/caller.ts';
import { upkeep } from '../api/routes/upkeep.ts';
import { backUpWorkspace, restoreWorkspace } from '../engine/backup.ts';
import { docxOf, paragraphsOf } from '../engine/generate/docx.testing.ts';
import { repairWorkspace } from '../engine/verify/repair.ts';
import { verifyWorkspace } from '../engine/verify/verify.ts';
import { zoneFolder, zoneSearch } from './browser.ts';
import { contentPath } from './layout.ts';
import { listTemplates, readTemplate, removeTemplate, writeTemplate } from './templates.ts';
import { leftovers, unnamedAmong, unusedContents } from './unused.ts';

// Every job that touches files. `prepare` sets the scene once, `play` meets the fault, and `check` is what must hold
// after it, beyond what holds for all. Each is given a desk. `writes` are operations that the test must be seen to meet.

const ENDS = '{ key: draft, kind: start }, { key: done, kind: end }';
const FLOWS = {
  brief: `statuses:
  - { key: draft, kind: start }
  - { key: done, kind: end, distribute: { copy: { people: [chief] } } }
disposals: [{ key: issue, from: draft, to: done }]`,
  letter: `statuses: [${ENDS}, { key: seal, handlers: { people: [chief] }, generate: [{ template: t.docx, name: 函.docx }] }]
disposals: [{ key: issue, from: draft, to: seal }, { key: seal, from: seal, to: done }]`,
  branch: `statuses: [${ENDS}, { key: read, handlers: { people: [chief] } }]
disposals: [{ key: issue, from: draft, to: read }, { key: read, from: read, to: done }]`,
  parent: `statuses:
  - { key: draft, kind: start }
  - { key: ask, kind: subflow, flow: branch, wait: false, handlers: { people: [chief] } }
  - { key: move, kind: handoff, flow: branch, status: read }
disposals: [{ key: issue, from: draft, to: ask }, { key: asked, from: ask, to: move }]`,
};

export const flowsOf = ({ flows = ['brief'] }) => flows.map((key) => [key, FLOWS[key]]);

/** As a person would, after one failure. */
const twice = (work) => work().catch(work);
const textsOf = (cwd, pattern) => globSync(pattern, { cwd }).map((path) => readFileSync(join(cwd, path), 'utf8'));
const stored = ({ engine }, text) => contentPath(engine.site, hash('sha256', text));
/** Enough to be flushed on the way. */
const LONG = '长'.repeat(180_000);

async function replace(desk, instance, text, command) {
  const [first] = await desk.engine.read((family) => family.instance(instance).attachments);
  await desk.act({ instance, ...command }, text, first.id);
}

async function purge({ engine }, meanwhile = async () => {}) {
  const { db, site, purger } = engine;
  const before = Number.MAX_SAFE_INTEGER;
  await purger.clearFolders(await leftovers(db, { before }));
  await engine.idle();
  const unused = (await unusedContents(db, { site, before })).map(({ content }) => content);
  await meanwhile();
  await purger.dropContents(unused, before, () => unnamedAmong(db, unused));
}

async function expectWhole(copy) {
  assert.deepEqual((await verifyWorkspace(copy)).problems, []);
  assert.deepEqual([textsOf(copy, 'Temp/**/*.txt'), textsOf(copy, 'Mode/*')], [['原件'], ['模板']]);
}

/** A copy that fails leaves an empty folder for the next try. One that is killed is whole, or is taken for nothing. */
const copying = (copy, finish) => ({
  writes: ['copyFile', 'link', 'writeFile', 'rename'],
  async prepare(desk) {
    await desk.start('brief', '原件');
    await writeTemplate(desk.engine.site, 't.docx', Buffer.from('模板'));
    await backUpWorkspace(desk.dir, join(desk.root, 'backup'));
  },
  withoutEngine: true,
  async play(desk) {
    const folder = join(desk.root, 'copy');
    await copy(desk, folder).then(
      ({ damaged }) => desk.tell({ damaged }),
      () => assert.deepEqual(existsSync(folder) ? readdirSync(folder) : [], []),
    );
  },
  async check({ root, told }) {
    for (const { damaged } of told) assert.deepEqual(damaged, []);
    await finish(join(root, 'copy'), join(root, 'restored')).then(expectWhole, ({ code }) => {
      assert.match(code, /^not-a-(backup|workspace)$/);
      assert.deepEqual(told, []);
    });
  },
});

export const JOBS = {
  'an upload, a new version, mail and the archive': {
    writes: ['writeFile', 'chmod', 'rename', 'link', 'rm', 'rmdir'],
    async play(desk) {
      await replace(desk, await desk.start('brief', '初稿'), '定稿', { action: 'send', disposal: 'issue' });
    },
  },

  'an upload in parts, and again, to zones that cannot link': {
    writes: ['writeFile', 'copyFile'],
    cannotLink: true,
    async play(desk) {
      const { uploads, contents } = desk.engine;
      Object.defineProperty(contents.pace, 'busy', { value: true });
      const bytes = Buffer.from(LONG);
      await twice(async () => {
        const part = { size: bytes.length, offset: 0, bytes: [bytes.subarray(0, -9)] };
        const { upload } = await uploads.add('clerk', part);
        await uploads.add('clerk', { ...part, upload, offset: bytes.length - 9, bytes: [bytes.subarray(-9)] });
      });
      await desk.start('brief', LONG);
    },
  },

  'a child and a successor': {
    flows: ['branch', 'parent'],
    writes: ['link', 'rmdir'],
    prepare: (desk) => desk.start('parent', '来文'),
    play: (desk) => desk.act({ action: 'send', instance: desk.first, disposal: 'issue' }),
    async check({ dir, engine, first }) {
      const { revision } = await engine.document(first, { admin: true });
      assert.deepEqual(textsOf(dir, '{Temp,Doc}/**/*.txt'), Array(revision > 1 ? 3 : 1).fill('来文'));
    },
  },

  'templates, and a generated document': {
    flows: ['letter'],
    writes: ['writeFile', 'rename', 'rm', 'link'],
    async prepare(desk) {
      await desk.start('letter');
      for (const name of ['t.docx', 'u.docx']) await writeTemplate(desk.engine.site, name, docxOf('旧'));
    },
    async play(desk) {
      await twice(() => writeTemplate(desk.engine.site, 't.docx', docxOf('新 {wf.title}')));
      desk.tell({ saved: true });
      await twice(() => removeTemplate(desk.engine.site, 'u.docx'));
      await desk.act({ action: 'send', instance: desk.first, disposal: 'issue' });
    },
    async check({ engine, first, told }) {
      const [kept] = paragraphsOf(await readTemplate(engine.site, 't.docx'));
      assert.match(kept, told.some(({ saved }) => saved) ? /^新/ : /^[新旧]/);
      assert((await listTemplates(engine.site)).every(({ name }) => /^[tu]\.docx$/.test(name)));
      const { revision, attachments } = await engine.document(first, { admin: true });
      const made = attachments.map(async ({ content }) =>
        paragraphsOf(await (await engine.contents.open(content)).bytes()),
      );
      assert.deepEqual(await Promise.all(made), revision > 1 ? [['新 通知']] : []);
    },
  },

  'the restore of a snapshot': {
    writes: ['rm', 'link'],
    prepare: async (desk) => replace(desk, await desk.start('brief', '初稿'), '改坏了', { action: 'save' }),
    async play({ engine, first: instance, tell }) {
      const [home] = (await zoneSearch(engine.db, { zone: 'backup', instance, words: [], clearance: 0, limit: 1 }))
        .entries;
      const [{ path }] = (await zoneFolder(engine.db, { zone: 'backup', path: home.path.split('/') })).entries;
      const services = { engine, reader: { read: (_name, query) => zoneFolder(engine.db, query) } };
      const input = { id: 'restore', path, opinion: '误改', actor: 'chief' };
      await call(upkeep.restoreSnapshot, input, { context: { services, identify: () => COMMAND_LINE } });
      tell({ restored: true });
      await engine.idle();
    },
    async check({ dir, engine, first, told }) {
      const { log } = await engine.document(first, { admin: true });
      assert.deepEqual(textsOf(dir, 'Temp/**/*.txt'), [
        told.length > 0 || log.at(-1).action === 'edit' ? '初稿' : '改坏了',
      ]);
    },
  },

  'a purge, during which a command names unused content': {
    writes: ['rename', 'rm', 'rmdir'],
    async prepare(desk) {
      await desk.act({ action: 'void', instance: await desk.start('brief', '作废'), opinion: '作废' });
      for (const text of ['无用', '迟到']) await desk.engine.contents.put([Buffer.from(text)]);
    },
    async play(desk) {
      let late;
      const attach = () => {
        late ??= desk.attach({ action: 'start', flow: 'brief', title: '通知' }, '迟到');
        return late;
      };
      await twice(() => purge(desk, attach));
    },
    async check(desk) {
      await purge(desk);
      assert.deepEqual(
        textsOf(desk.dir, '{Temp,backup}/**/*.txt').filter((text) => text !== '迟到'),
        [],
      );
      assert(!existsSync(stored(desk, '无用')));
    },
  },

  'a repair': {
    withoutEngine: true,
    writes: ['writeFile', 'link', 'rm'],
    async prepare(desk) {
      await desk.start('brief', '原件');
      const [working] = globSync('Temp/**/*.txt', { cwd: desk.dir });
      for (const [path, text] of [
        [stored(desk, '原件'), '库中被改'],
        [join(desk.dir, working), '被改'],
      ]) {
        rmSync(path);
        writeFileSync(path, text);
      }
      writeFileSync(join(desk.dir, 'Doc/stray.txt'), '孤儿');
    },
    play: ({ dir }) => repairWorkspace(dir).catch(() => {}),
    async check({ dir }) {
      assert.deepEqual((await repairWorkspace(dir)).problems, []);
      const aside = new Set(textsOf(dir, 'Set aside/*/{Store/*/*,Doc/*,Temp/**/*.txt}'));
      assert.deepEqual(aside, new Set(['库中被改', '被改', '孤儿']));
    },
  },

  'a backup': copying(
    ({ dir }, copy) => backUpWorkspace(dir, copy),
    async (copy, restored) => (await restoreWorkspace(copy, restored)).folder,
  ),

  'a restore': copying(
    ({ root }, copy) => restoreWorkspace(join(root, 'backup'), copy),
    (copy) => verifyWorkspace(copy).then(() => copy),
  ),
};
