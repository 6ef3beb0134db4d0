import { createHash } from 'node:crypto';
import { chmodSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ensure } from './cache.js';
import { installPackages } from './packages.js';
import { run } from './processes.js';
import { step } from './progress.js';

export const root = resolve(import.meta.dirname, '../..');
export const out = resolve(root, process.env.LIUZHUAN_OUT ?? 'out');
export const cli = join(out, 'main', 'cli.js');

const SOURCES = [
  '{src-main,src-renderer,scripts,resources/icons}/**/*.*',
  '{package.json,package-lock.json,tsconfig.json,tsconfig.client.json,electron.vite.config.ts}',
];

/** The script behind a package's command. Started with `node`, it needs no shell on any system. */
export function tool(packageName, command) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, bin[command]);
}

function sourceDigest() {
  const hash = createHash('sha256');
  for (const file of globSync(SOURCES, { cwd: root, exclude: ['**/*.test.*'] }).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

/** Installs and builds whatever is missing or out of date. */
export async function prepare() {
  await installPackages(root);
  const stamp = join(out, 'sources.sha256');
  const digest = sourceDigest();
  const products = [stamp, cli, join(out, 'renderer', 'index.html')];
  await ensure(
    out,
    () => products.every((file) => existsSync(file)) && readFileSync(stamp, 'utf8') === digest,
    async () => {
      rmSync(stamp, { force: true });
      const args = [tool('electron-vite', 'electron-vite'), 'build', '--logLevel', 'warn'];
      await step('Building', () => run(process.execPath, args, { cwd: root }));
      const types = [tool('typescript', 'tsc'), '-p', 'tsconfig.client.json', '--outDir', join(out, 'types')];
      await step("Writing the client's types", () => run(process.execPath, types, { cwd: root }));
      chmodSync(cli, 0o755);
      writeFileSync(stamp, digest);
    },
  );
}
