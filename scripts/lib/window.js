import { spawn } from 'node:child_process';
import { electronFlags, installElectron } from './electron.js';
import { supervise } from './processes.js';
import { hasDisplay } from './system.js';

/** Longer than the app gives its engines to stop. */
const QUIT_LIMIT_MS = 40_000;

/** Runs the desktop app until it quits, and returns how it ended. Throws, with the cause, if it cannot start. */
export async function runWindow(entry, args) {
  if (!hasDisplay()) throw new Error('There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.');
  const electron = await installElectron();

  // Terminals inside Electron-based editors set this, and it would turn the app into plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const child = spawn(electron, [...electronFlags, entry, ...args], {
    env,
    // In a process group of its own, the engine is not hit by Ctrl-C before it can be stopped in good order.
    detached: true,
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  let started = false;
  child.once('message', () => {
    started = true;
  });

  // The app quits cleanly when this channel closes, which also happens if this process is killed.
  const ending = await supervise(child, () => {
    if (child.connected) child.disconnect();
    setTimeout(() => child.kill('SIGKILL'), QUIT_LIMIT_MS).unref();
  });
  if (started || ending.code === 0 || ending.interrupted) return ending;
  throw new Error(`Electron could not open a window: it ended with ${ending.signal ?? `status ${ending.code}`}.`);
}
