import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { createWorkspace } from '../../src-main/api/create.ts';
import { templateProblem } from '../../src-main/engine/extensions/template.ts';
import { checkFiles } from '../../src-main/interchange/check.ts';
import { readLogs } from '../../src-main/reconcile/log-reader.ts';
import { parseSettings } from '../../src-main/store/settings.ts';
import { blocksOf, PAGES, ROOT, textOf } from './pages.testing.ts';
import { furnish, Terminal } from './terminal.testing.ts';

const PATIENCE = { timeout: 45_000, interval: 100 };
const PACKAGE_COMMAND = /^(\w+=\S+ )*(npm|npx|git) /;

let home;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'liuzhuan-manual-'));
  await furnish(home);
  await createWorkspace(join(home, 'sample'), { sample: true });
}, 300_000);
afterAll(() => rm(home, { recursive: true, force: true }));

const patternOf = (text) => new RegExp(`^${text.split('…').map(RegExp.escape).join('.*')}$`, 's');
const shapeOf = (text) =>
  JSON.parse(text, (_key, value) =>
    typeof value === 'string' && value.includes('…') ? expect.stringMatching(patternOf(value)) : value,
  );

function compare(found, { language, text }) {
  if (language === 'json') expect(JSON.parse(found)).toMatchObject(shapeOf(text));
  else expect(found.trim()).toMatch(patternOf(text));
}

/** These would install the package or run these tests again, so only what they name is checked. */
function checkPackageCommands(text) {
  const { scripts } = JSON.parse(textOf('package.json'));
  for (const [, name] of text.matchAll(/npm run (?:-s )?([\w:-]+)/g)) expect(scripts).toHaveProperty([name]);
  for (const [path] of text.matchAll(/\b(src-main|src-renderer|e2e|bench|scripts)\/[\w./-]+/g))
    expect(existsSync(join(ROOT, path)), path).toBe(true);
}

async function shell(terminal, { text, marks }, [next]) {
  if (text.split('\n').every((line) => PACKAGE_COMMAND.test(line))) return checkPackageCommands(text);
  expect(text, 'npm and git commands need a block of their own').not.toMatch(new RegExp(PACKAGE_COMMAND, 'm'));
  const attempt = async () => {
    const { status, stdout, stderr } = await terminal.run(text);
    expect(status, `${text}\n${stdout}${stderr}`).toBe(Number(marks.exit ?? 0));
    if (next?.marks.output) compare(stdout, next);
  };
  await (marks.eventually ? vi.waitFor(attempt, PATIENCE) : attempt());
}

async function file(terminal, { text, marks }, later) {
  const used = later.some((block) => block.language === 'sh' && block.text.includes(marks.file));
  expect(used, `a later command names ${marks.file}`).toBe(true);
  await writeFile(join(terminal.folder, marks.file), await terminal.localised(`${text}\n`));
}

async function statusSettings(terminal, { text, marks }) {
  const path = join(terminal.folder, marks.into);
  const [flow, settings] = [parse(await readFile(path, 'utf8')), parse(text)];
  Object.assign(
    flow.statuses.find(({ key }) => key === settings.key),
    settings,
  );
  await writeFile(path, stringify(flow));
  const checked = await Array.fromAsync(checkFiles([path], undefined, () => ({})));
  expect(checked).toMatchObject([{ exhaustive: true, findings: [] }]);
}

const KINDS = {
  sh: shell,
  'sh exit': shell,
  'sh eventually': shell,
  'yaml into': statusSettings,
  'json printed': (terminal, block) => vi.waitFor(() => compare(terminal.printed.at(-2), block), PATIENCE),
  'json settings': (terminal, { text }) => parseSettings(terminal.folder, JSON.parse(text)),
  'json gateway': (_terminal, { text }) => expect(templateProblem(text)).toBeUndefined(),
  'json bizlog': async (_terminal, { text }) =>
    expect(await readLogs([new File([text], 'bizlog')])).toMatchObject({ records: [{}], problems: [] }),
  sql(terminal, { text }) {
    const database = new Database(join(terminal.folder, 'sample/liuzhuan.db'));
    const rows = database.prepare(text).all();
    database.close();
    expect(rows).not.toEqual([]);
  },
  mermaid() {},
};

async function follow(name, blocks) {
  const terminal = new Terminal(home, name.replace(/\W/g, '-'));
  await terminal.open(join(home, 'sample'), blocks.map(({ text }) => text).join('\n'));
  try {
    for (const [index, block] of blocks.entries()) {
      const { language, marks, text } = block;
      const before = blocks[index - 1];
      if (marks.output && before?.language === 'sh' && !PACKAGE_COMMAND.test(before.text)) continue;
      const run = marks.file ? file : KINDS[[language, ...Object.keys(marks)].join(' ')];
      if (!run) throw new Error(`Nothing runs this block. docs/testing.md lists the kinds.\n${text}`);
      await run(terminal, block, blocks.slice(index + 1));
    }
  } finally {
    await terminal.close();
  }
}

describe.concurrent('the examples run', { timeout: 300_000 }, () => {
  test.each(PAGES.filter((page) => blocksOf(page).length > 0))('%s', (page) => follow(page, blocksOf(page)));
});

const block = (language, text, marks = {}) => ({ language, text, marks });

test.concurrent.each([
  ['a block of no known kind', [block('yaml', 'key: a')], /Nothing runs/],
  ['a command that fails before the last', [block('sh', 'false | cat\ntrue')], /expected 1 to be/],
  ['other output', [block('sh', 'echo a'), block('text', 'b', { output: true })], /to match/],
  ['a file that nothing uses', [block('js', '', { file: 'a.js' })], /a later command names/],
  ['an absolute path', [block('sh', 'echo /srv/office')], /reaches outside/],
  ["another's address", [block('sh', 'echo https://oa.example.com')], /reaches outside/],
  ['a script that the package lacks', [block('sh', 'npm run nothing')], /nothing/],
])('a page fails with %s', async (name, blocks, cause) => {
  await expect(follow(name, blocks)).rejects.toThrow(cause);
});
