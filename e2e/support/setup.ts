import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { installElectron } from '../../scripts/lib/electron.js';
import { run } from '../../scripts/lib/processes.js';
import { cli, out } from '../../scripts/lib/project.js';
import { hasDisplay, installXvfb } from '../../scripts/lib/system.js';

/** Prints the display's number, and stops it when stdin closes, which happens however this process ends. */
const XVFB = 'Xvfb -displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset & exec >&-; read _; kill $!';

/** Made once a run, for the tests that start from the sample and are not about making it. */
export const madeSample = join(out, 'sample');

export default async function setup() {
  await findElectron();
  // Otherwise each test's engine would compile into a new cache, in its own data folder.
  process.env.NODE_COMPILE_CACHE = join(out, 'code-cache');
  rmSync(madeSample, { recursive: true, force: true });
  await run(process.execPath, [cli, 'init', madeSample, '--sample'], { stdio: 'pipe' });
}

/** Finds Electron and, where there is no display, Xvfb. Workers learn of Electron through the environment. */
export async function findElectron() {
  process.env.LIUZHUAN_TEST_ELECTRON = await installElectron();
  if (!hasDisplay()) await installXvfb();
}

/** Where there is no display, gives this worker one of its own. Returns how to stop it. */
export async function openDisplay() {
  if (hasDisplay()) return () => {};
  const xvfb = spawn('sh', ['-c', XVFB], { stdio: ['pipe', 'pipe', 'ignore'] });
  const [display] = await Promise.race([once(xvfb.stdout, 'data'), once(xvfb.stdout, 'end')]);
  if (!display) throw new Error('Xvfb ended before it opened a display.');
  process.env.DISPLAY = `:${String(display).trim()}`;
  return () => void xvfb.stdin.end();
}
