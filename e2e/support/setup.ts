import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installElectron } from '../../scripts/lib/electron.js';
import { hasDisplay, installXvfb } from '../../scripts/lib/system.js';

/** Prints the display's number, and stops it when stdin closes, which happens however this process ends. */
const XVFB = 'Xvfb -displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset & exec >&-; read _; kill $!';

/** Finds Electron and, where there is no display, Xvfb. Workers learn of Electron through the environment. */
export default async function setup() {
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
