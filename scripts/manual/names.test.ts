import { existsSync, globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describe as describeApi } from '../../src-main/api/descriptions.ts';
import { program } from '../../src-main/cli/program.ts';
import { commandSchema } from '../../src-main/core/command.ts';
import { REFUSAL_CODES } from '../../src-main/core/refusals/refusal.ts';
import { TABLES } from '../../src-main/store/migrations/001-tables.ts';
import { settingsSchema } from '../../src-main/store/settings.ts';
import { MANUAL, PAGES, plainText, ROOT, textOf, tokensOf } from './pages.testing.ts';

const codeIn = (...pages) => pages.flatMap((page) => tokensOf(page, 'codespan').map(({ text }) => text));
const lacking = (page, names) => [...new Set(names).difference(new Set(codeIn(page)))];

test('every action, refusal code, setting and table has its entry', () => {
  const { zones, ...settings } = settingsSchema.shape;
  const zoneKeys = Object.keys(zones.unwrap().shape).map((key) => `zones.${key}`);
  expect(lacking('docs/actions.md', [...commandSchema.shape.action.options, ...REFUSAL_CODES])).toEqual([]);
  expect(lacking('docs/data.md', [...Object.keys(settings), ...zoneKeys])).toEqual([]);
  expect(lacking('docs/architecture.md', Object.keys(TABLES))).toEqual([]);
});

test('every command is in the reference, and every option is somewhere in the manual', () => {
  const everywhere = PAGES.map(textOf).join('\n');
  const undocumented = (command, parents) => {
    const name = [...parents, command.name()].join(' ');
    return [
      ...(codeIn('docs/cli.md').some((text) => `${text} `.startsWith(`${name} `)) ? [] : [name]),
      ...command.options.filter(({ long }) => !everywhere.includes(long)).map(({ long }) => `${name} ${long}`),
      ...command.commands.flatMap((child) => undocumented(child, [name])),
    ];
  };
  expect(program.commands.flatMap((command) => undocumented(command, []))).toEqual([]);
});

test('every route that a page names is in the API', async () => {
  const anonymous = (route) => route.replace(/\{\w+\}/g, '{}');
  const { paths } = await describeApi('openapi.json');
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => anonymous(`${method.toUpperCase()} ${path}`)),
  );
  const named = codeIn(...MANUAL).filter((text) => /^(GET|POST|PUT|PATCH|DELETE) \//.test(text));
  const outsideTheApi = ['POST /sign-in', 'POST /set-password'];
  expect(named.filter((route) => !routes.includes(anonymous(route)))).toEqual(outsideTheApi);
});

test('every source path that a page names exists', () => {
  const paths = codeIn(...PAGES).filter((text) => /^(src-main|src-renderer|scripts|bench|e2e)\/[\w./-]*$/.test(text));
  expect(paths.length).toBeGreaterThan(10);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test.each([
  ['docs/designer.md', 'en'],
  ['docs/tester.md', 'en'],
  ['docs/admin.md', 'en'],
  ['docs/inbox.md', 'en'],
  ['docs/quick-start.zh.md', 'zh'],
])('what %s prints in bold is on a screen', (page, language) => {
  const files = globSync([`src-renderer/**/locales/*${language}.ts`, 'src-main/{desktop/words,core/action-names}.ts'], {
    cwd: ROOT,
  });
  const strings = files.map(textOf).join('\n');
  const labels = tokensOf(page, 'strong').flatMap((token) => plainText(token).split(' → '));
  expect(labels.length).toBeGreaterThan(5);
  expect(labels.filter((label) => !new RegExp(`['"]${RegExp.escape(label)}['"]`).test(strings))).toEqual([]);
});
