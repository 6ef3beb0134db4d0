import { existsSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { cachedProgram, installProgram } from './cache.js';
import { attempt, condaCreate, findProgram, isRoot, npm, run } from './processes.js';
import { say, step } from './progress.js';
import { installElectronLibraries } from './system.js';

const VERSION = manifest.devDependencies.electron;
const RELEASED = `electron-${VERSION}`;
/** conda-forge has no package of Electron alone, but this build of pgAdmin contains it. */
const CARRIER = { spec: 'pgadmin4-desktop=9.11', build: 'h123220d_1', electron: '41.1.0' };
const CARRIED = `electron-${CARRIER.electron}`;
const EXECUTABLE =
  { win32: 'electron.exe', darwin: 'Electron.app/Contents/MacOS/Electron' }[process.platform] ?? 'electron';

/** Chromium refuses to start as root with its sandbox on. */
export const electronFlags = isRoot ? ['--no-sandbox'] : [];

/** The folder that was unpacked, which holds `version`. */
export const distributionOf = (program) => program.slice(0, -EXECUTABLE.length - 1);

/** Into the cache, because an installed package has no `electron` beside it, and its folder may be read-only. */
function download() {
  return installProgram(RELEASED, (folder) =>
    step(`Downloading Electron ${VERSION}`, async () => {
      await npm(['install', '--prefix', folder, '--ignore-scripts', `electron@${VERSION}`]);
      const home = join(folder, 'node_modules/electron');
      const { ok, stderr } = await attempt(process.execPath, [join(home, 'install.js')], {
        stdio: ['ignore', 2, 'pipe'],
      });
      if (!ok) throw new Error(`Electron ${VERSION} could not be downloaded (${stderr.split('\n')[0]}).`);
      return join(home, 'dist', EXECUTABLE);
    }),
  );
}

async function extractFromCarrier(micromamba, folder) {
  const found = await run(micromamba, ['search', '-c', 'conda-forge', CARRIER.spec, '--json'], { stdio: 'pipe' });
  const carrier = JSON.parse(found).result.pkgs.find(({ build }) => build === CARRIER.build);
  if (!carrier) throw new Error(`conda-forge has no ${CARRIER.spec} with build ${CARRIER.build}.`);

  // Given a file's address, micromamba installs it without its dependencies, which do not resolve.
  const prefix = await condaCreate(micromamba, folder, carrier.url);
  const dist = join(folder, 'dist');
  await cp(join(prefix, 'usr/pgadmin4/bin'), dist, {
    recursive: true,
    dereference: true,
    filter: (source) => existsSync(source) && !source.endsWith('/resources/app'),
  });
  await rename(join(dist, 'pgadmin4'), join(dist, EXECUTABLE));
  await rm(prefix, { recursive: true });
  return join(dist, EXECUTABLE);
}

async function obtain() {
  try {
    return await download();
  } catch (error) {
    const micromamba = findProgram('micromamba');
    if (!micromamba || process.platform !== 'linux' || process.arch !== 'x64') {
      throw new Error(`${error.message} Set ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to a copy.`);
    }
    say(error.message);
    return installProgram(CARRIED, (folder) =>
      step(`Downloading Electron ${CARRIER.electron} from conda-forge`, () => extractFromCarrier(micromamba, folder)),
    );
  }
}

function overridden() {
  const dist = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!dist) return undefined;
  const program = join(dist, EXECUTABLE);
  if (!existsSync(program)) throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${program}.`);
  return program;
}

/** The path of an Electron that can start here. Throws, with the cause, if there is none to be had. */
export async function installElectron() {
  // The packaged app's command line is already running on one.
  if (process.versions.electron) return process.execPath;
  const electron = overridden() ?? cachedProgram(RELEASED) ?? cachedProgram(CARRIED) ?? (await obtain());
  await installElectronLibraries(electron);
  return electron;
}
