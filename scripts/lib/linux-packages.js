import { chmod, cp, mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { run } from './processes.js';
import { root } from './project.js';
import { ELECTRON_LIBRARIES } from './system.js';

const { name, version, author, description } = manifest;
const HOME = `opt/${manifest.productName}`;
const SHARED = {
  'packaging/linux/liuzhuan.desktop': 'applications/liuzhuan.desktop',
  'packaging/linux/liuzhuan.xml': 'mime/packages/liuzhuan.xml',
  'resources/icons/icon.png': 'icons/hicolor/512x512/apps/liuzhuan.png',
  'resources/icons/icon.svg': 'icons/hicolor/scalable/apps/liuzhuan.svg',
};

async function layOut(app, tree) {
  await cp(app, join(tree, HOME), { recursive: true });
  for (const [from, to] of Object.entries(SHARED)) await cp(join(root, from), join(tree, 'usr/share', to));
  await mkdir(join(tree, 'usr/bin'));
  for (const program of ['liuzhuan', 'liuzhuan-desktop']) {
    await symlink(`../../${HOME}/${program}`, join(tree, 'usr/bin', program));
  }
}

async function describe(tree, architecture) {
  const fields = {
    Package: name,
    Version: version,
    Architecture: architecture,
    Maintainer: author,
    Section: 'misc',
    Priority: 'optional',
    'Installed-Size': Number.parseInt(await run('du', ['-sk', tree], { stdio: 'pipe' }), 10),
    Depends: [...ELECTRON_LIBRARIES, 'xdg-utils'].join(', '),
    // The first two have the triggers that register the menu entry and the file type.
    Recommends: 'desktop-file-utils, shared-mime-info, fonts-noto-cjk',
    Description: description,
  };
  await mkdir(join(tree, 'DEBIAN'));
  const lines = Object.entries(fields).map(([field, value]) => `${field}: ${value}\n`);
  await writeFile(join(tree, 'DEBIAN/control'), lines.join(''));
}

async function deb(app) {
  const architecture = (await run('dpkg', ['--print-architecture'], { stdio: 'pipe' })).trim();
  const file = join(dirname(app), `${name}_${version}_${architecture}.deb`);
  const tree = await mkdtemp(join(dirname(app), 'deb-'));
  try {
    await layOut(app, tree);
    await describe(tree, architecture);
    await run('chmod', ['-R', 'u=rwX,go=rX', tree]);
    // Chromium's sandbox needs this where users may not make namespaces, as on Ubuntu 24.04.
    await chmod(join(tree, HOME, 'chrome-sandbox'), 0o4755);
    // The default level takes minutes, to save a tenth.
    await run('dpkg-deb', ['--root-owner-group', '-z1', '--build', tree, file], { stdio: 'pipe' });
  } finally {
    await rm(tree, { recursive: true });
  }
  return file;
}

async function tarball(app) {
  const folder = `${name}-${version}-linux-${process.arch}`;
  const file = join(dirname(app), `${folder}.tar.gz`);
  const naming = ['--owner=0', '--group=0', `--transform=s/^${basename(app)}/${folder}/`];
  await run('tar', ['-czf', file, ...naming, '-C', dirname(app), basename(app)]);
  return file;
}

/** Each writes a package beside the folder that electron-builder made, and returns its path. */
export const LINUX_PACKAGES = { deb, 'tar.gz': tarball };
