import { join, resolve } from 'node:path';
import { exitAs } from './processes.js';
import { say, step } from './progress.js';
import { runWindow } from './window.js';

/**
 * Opens the window, and ends the process when it closes. Where no window can be had, returns the arguments of the
 * command that serves the same workspace to a browser. Runs only as part of the built `bin`, beside `desktop.js`.
 */
export async function openConsole(workspace) {
  try {
    exitAs(
      await runWindow(join(import.meta.dirname, 'desktop.js'), workspace ? [`--workspace=${resolve(workspace)}`] : []),
    );
  } catch (error) {
    say(`${error.message}\nThe console will be served to a browser on this machine instead.`);
  }

  const { dataFolder } = await import('../../src-main/store/paths.ts');
  const { UserData } = await import('../../src-main/desktop/user-data.ts');
  const { makeSample } = await import('../../src-main/desktop/sample.ts');
  const userData = new UserData(dataFolder());
  const folder = workspace ?? userData.startingWorkspace();
  if (userData.isUnmadeSample(folder)) await step('Making the sample workspace', () => makeSample(folder));
  return ['serve', '--workspace', folder, '--port', '0'];
}
