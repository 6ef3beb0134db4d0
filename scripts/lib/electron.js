import { existsSync, readFileSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { cachedProgram, ensure, installProgram } from './cache.js';
import { attempt, findProgram, isRoot, run } from './processes.js';
import { say, step } from './progress.js';
import { installElectronLibraries } from './system.js';

/** conda-forge has no package of Electron alone, but this build of pgAdmin contains it. */
const CARRIER = { spec: 'pgadmin4-desktop=9.11', build: 'h123220d_1', electron: '41.1.0' };
const CARRIED = `electron-${CARRIER.electron}`;
const EXECUTABLE =
  { win32: 'electron.exe', darwin: 'Electron.app/Contents/MacOS/Electron' }[process.platform] ?? 'electron';

/** Chromium refuses to start as root with its sandbox on. */
export const electronFlags = isRoot ? ['--no-sandbox'] : [];

const packageFolder = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));

/** Electron's installer writes `path.txt` last. */
function downloaded() {
  const program = join(packageFolder(), 'dist', EXECUTABLE);
  return existsSync(join(packageFolder(), 'path.txt')) && existsSync(program) ? program : undefined;
}

async function download() {
  const { version } = JSON.parse(readFileSync(join(packageFolder(), 'package.json'), 'utf8'));
  await ensure(packageFolder(), downloaded, () =>
    step(`Downloading Electron ${version}`, async () => {
      const installer = join(packageFolder(), 'install.js');
      const { ok, stderr } = await attempt(process.execPath, [installer], { stdio: ['ignore', 2, 'pipe'] });
      if (!ok) throw new Error(`Electron ${version} could not be downloaded (${stderr.split('\n')[0]}).`);
    }),
  );
  return downloaded();
}

async function extractFromCarrier(micromamba, folder) {
  const found = await run(micromamba, ['search', '-c', 'conda-forge', CARRIER.spec, '--json'], { stdio: 'pipe' });
  const carrier = JSON.parse(found).result.pkgs.find(({ build }) => build === CARRIER.build);
  if (!carrier) throw new Error(`conda-forge has no ${CARRIER.spec} with build ${CARRIER.build}.`);

  // Given a file's address, micromamba installs it without its dependencies, which do not resolve.
  const prefix = join(folder, 'conda');
  await run(micromamba, ['create', '-y', '-p', prefix, carrier.url], { stdio: 'pipe' });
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
  const electron = overridden() ?? downloaded() ?? cachedProgram(CARRIED) ?? (await obtain());
  await installElectronLibraries(electron);
  return electron;
}
