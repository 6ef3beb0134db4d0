import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../src-main/store/testing/folders.testing.ts';

function lint(file, source) {
  const project = temporaryFolder();
  for (const name of ['biome.json', '.gitignore']) copyFileSync(name, join(project, name));
  mkdirSync(dirname(join(project, file)), { recursive: true });
  writeFileSync(join(project, file), source);
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  return spawnSync(process.execPath, [biome, 'lint', '--colors=off'], { cwd: project, encoding: 'utf8' });
}

const importing = (path, name = 'thing') => `import { ${name} } from '${path}';\nexport const used = ${name};\n`;

test.each([
  ['src-main/core/a.ts', importing('../store/b.ts'), 'noRestrictedImports'],
  ['src-main/core/actions/a.ts', importing('../../engine/lanes/b.ts'), 'noRestrictedImports'],
  ['src-main/core/a.ts', importing('node:fs'), 'noNodejsModules'],
  ['src-main/core/a.ts', 'export const now = Date.now();', 'noJsRestrictedProperties'],
  ['src-main/core/a.ts', 'export const luck = Math.random();', 'noJsRestrictedProperties'],
  ['src-main/core/a.ts', 'export const id = crypto.randomUUID();', 'noRestrictedGlobals'],
  ['src-main/store/a.ts', importing('../engine/b.ts'), 'noRestrictedImports'],
  ['src-main/zones/a.ts', importing('../interchange/b.ts'), 'noRestrictedImports'],
  ['src-main/engine/a.ts', importing('../api/b.ts'), 'noRestrictedImports'],
  ['src-main/interchange/people/a.ts', importing('../../cli/b.ts'), 'noRestrictedImports'],
  ['src-main/api/a.ts', importing('../desktop/b.ts'), 'noRestrictedImports'],
  ['src-main/api/a.ts', importing('../../src-renderer/b.ts'), 'noRestrictedImports'],
  ['src-main/cli/a.ts', importing('electron'), 'noRestrictedImports'],
  ['src-main/desktop/a.ts', importing('../cli/b.ts'), 'noRestrictedImports'],
  ['src-renderer/inbox/a.ts', importing('../../src-main/store/b.ts'), 'noRestrictedImports'],
  ['src-renderer/a.ts', importing('../src-main/api/host.ts'), 'noRestrictedImports'],
  ['src-renderer/a.ts', importing('../src-main/api/router.ts', 'router'), 'noRestrictedImports'],
  ['src-renderer/a.ts', importing('node:fs'), 'noNodejsModules'],
])('the linter rejects in %s: %s', (file, source, rule) => {
  const { status, stderr } = lint(file, source);
  expect(stderr).toContain(rule);
  expect(status).toBe(1);
});

test.each([
  ['src-main/core/actions/a.ts', importing('../flow/b.ts')],
  ['src-main/store/a.ts', importing('../core/b.ts')],
  ['src-main/engine/a.ts', importing('../zones/b.ts')],
  ['src-main/api/a.ts', importing('../engine/b.ts')],
  ['src-main/cli/a.ts', importing('../api/b.ts')],
  ['src-main/desktop/a.ts', importing('electron')],
  ['src-renderer/inbox/a.ts', importing('../../src-main/core/flow/b.ts')],
  ['src-renderer/inbox/a.ts', importing('../zones/b.ts')],
  ['src-renderer/a.ts', "import type { Router } from '../src-main/api/router.ts';\nexport type Used = Router;\n"],
])('the linter accepts in %s: %s', (file, source) => {
  const { status, stderr } = lint(file, source);
  expect(status, stderr).toBe(0);
});
