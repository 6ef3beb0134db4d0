import { attempt, findProgram, isRoot, run } from './processes.js';
import { say, step } from './progress.js';

// Newer Debian and Ubuntu releases add `t64` to two of the names.
export const ELECTRON_LIBRARIES = ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1'];

export async function installSystemPackages(purpose, packages) {
  if (!isRoot || !findProgram('apt-get')) {
    const wanted = packages.map((name) => `'${name}'`).join(' ');
    throw new Error(`This system lacks ${purpose}. On Debian or Ubuntu, run: sudo apt-get satisfy ${wanted}`);
  }
  const options = { stdio: ['ignore', 'ignore', 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  await step(`Installing ${purpose}`, async () => {
    // One unreachable source fails the update, though the others may have all that is needed.
    await attempt('apt-get', ['update', '-qq'], options);
    const patient = ['-o', 'DPkg::Lock::Timeout=300'];
    await run('apt-get', ['satisfy', '-y', '-qq', '--no-install-recommends', ...patient, ...packages], options);
  });
}

const outputOf = async (program, args) => (await attempt(program, args, { stdio: 'pipe' })).stdout;

export async function installElectronLibraries(electron) {
  if (process.platform !== 'linux') return;
  if ((await outputOf('ldd', [electron])).includes('not found')) {
    await installSystemPackages("Electron's libraries", ELECTRON_LIBRARIES);
  }
  if (!findProgram('fc-list') || !(await outputOf('fc-list', [':lang=zh']))) {
    await installSystemPackages('a Chinese font', ['fontconfig', 'fonts-noto-cjk']).catch((error) =>
      say(error.message),
    );
  }
}

export async function installXvfb() {
  if (!findProgram('Xvfb')) await installSystemPackages('a virtual display', ['xvfb']);
}

/** What a Linux desktop uses to find the program for a file. */
export async function installDesktopTools() {
  if (['gio', 'update-mime-database', 'update-desktop-database'].every(findProgram)) return;
  await installSystemPackages("a desktop's file associations", [
    'libglib2.0-bin',
    'shared-mime-info',
    'desktop-file-utils',
  ]);
}

/** The manual's HTTP examples use it. */
export async function installCurl() {
  if (!findProgram('curl')) await installSystemPackages('curl', ['curl']);
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
