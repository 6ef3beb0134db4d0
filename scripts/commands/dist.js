// Usage: npm run dist [-- FORMAT…] [--out DIR]
import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'electron-builder';
import { distributionOf, installElectron } from '../lib/electron.js';
import { LINUX_PACKAGES } from '../lib/linux-packages.js';
import { findProgram } from '../lib/processes.js';
import { fail, step } from '../lib/progress.js';
import { out, root } from '../lib/project.js';

const isLinux = process.platform === 'linux';

/** Every library but SQLite's binding is in the bundle, and of that only this system's binary is wanted. */
const FILES = [
  'package.json',
  'resources',
  { from: relative(root, out), to: 'out', filter: ['{main,preload,renderer}/**'] },
  '!node_modules/!(better-sqlite3){,/**}',
  '!node_modules/better-sqlite3/{deps,src}{,/**}',
  `!node_modules/better-sqlite3/prebuilds/!(${process.platform}-${process.arch}.node)`,
];

function formatsOf(asked) {
  const known = isLinux ? Object.keys(LINUX_PACKAGES) : [];
  const unknown = asked.find((format) => !known.includes(format));
  if (unknown) throw new Error(`${unknown} is not a format. Only Linux has a choice, of deb and tar.gz.`);
  return asked.length > 0 ? asked : known.filter((format) => format !== 'deb' || findProgram('dpkg-deb'));
}

async function dist() {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { out: { type: 'string' } } });
  const formats = formatsOf(positionals);
  const electronDist = distributionOf(await installElectron());
  let app;
  const made = await build({
    projectDir: root,
    config: {
      extends: join(root, 'packaging/electron-builder.yml'),
      directories: { output: resolve(values.out ?? join(root, 'dist')) },
      files: FILES,
      electronDist,
      electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim(),
      afterPack({ appOutDir }) {
        app = appOutDir;
      },
    },
  });
  for (const format of formats) made.push(await step(`Making the ${format}`, () => LINUX_PACKAGES[format](app)));
  console.log(made.join('\n'));
}

await dist().catch(fail);
