import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app, BrowserWindow, Menu } from 'electron';
import { z } from 'zod';
import { version } from '../../package.json';
import { dataFolder } from '../store/paths.ts';
import { serveBridge } from './bridge-handlers.ts';
import { Connections } from './connections.ts';
import { anyEngineStopping, enginesStopped } from './engine-supervisor.ts';
import { flowFilesAmong } from './opened-files.ts';
import { secureApp } from './security.ts';
import { Shell } from './shell.ts';
import { UserData } from './user-data.ts';
import { iconPath } from './workspace-window.ts';

const launchSchema = z.object({ workspace: z.string().optional(), files: z.array(z.string()) });
type Launch = z.infer<typeof launchSchema>;

/**
 * As ASCII without spaces. Electron 41 trims what a second launch sends, so that a Chinese path with a space in it
 * arrives short; the second launch then takes the first for hung, and kills it.
 */
const packed = (launch: Launch) => ({ launch: encodeURIComponent(JSON.stringify(launch)) });
const packedSchema = z.object({ launch: z.string() }).transform(({ launch }) => JSON.parse(decodeURIComponent(launch)));

function requestedLaunch(): Launch {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { workspace: { type: 'string' } },
    strict: false,
  });
  const files = flowFilesAmong(positionals);
  return typeof values.workspace === 'string' ? { workspace: resolve(values.workspace), files } : { files };
}

function quitOnceEnginesStop(): void {
  app.on('window-all-closed', async () => {
    await enginesStopped();
    // A second launch may have opened a window in the meantime.
    if (BrowserWindow.getAllWindows().length === 0) app.quit();
  });
  app.on('will-quit', (event) => {
    if (!anyEngineStopping()) return;
    event.preventDefault();
    void enginesStopped().then(() => app.quit());
  });
}

/** The command line's launcher serves a browser instead unless told of a window, and hangs up to stop the app. */
function followLauncher(): void {
  if (!process.send) return;
  const closeAll = () => {
    for (const window of BrowserWindow.getAllWindows()) window.destroy();
  };
  process.once('disconnect', closeAll);
  if (process.connected) process.send('started');
  else closeAll();
}

async function run(userData: UserData, first: Launch): Promise<void> {
  const ready = secureApp().then(() => new Shell(userData));
  const launch = async ({ workspace, files }: Launch) => (await ready).launch(workspace).files.add(files);
  app.on('second-instance', (_event, _argv, _folder, later) => launch(packedSchema.pipe(launchSchema).parse(later)));
  // macOS names a file this way, and not in the arguments.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void launch({ files: [path] });
  });
  quitOnceEnginesStop();

  const shell = await ready;
  app.setAboutPanelOptions({ applicationName: '流转 Liuzhuan', applicationVersion: version, iconPath: iconPath() });
  app.dock?.setIcon(iconPath());
  serveBridge(shell, new Connections(shell, userData));
  await launch(first);
  followLauncher();
}

function abort(error: unknown): void {
  console.error(error);
  app.exit(1);
}

try {
  const userData = new UserData(app.commandLine.getSwitchValue('user-data-dir') || dataFolder());
  const launch = requestedLaunch();
  app.setName('Liuzhuan');
  app.setPath('userData', join(userData.folder, 'window'));
  // An engine and its threads inherit this, and keep their compiled code there.
  process.env.NODE_COMPILE_CACHE ??= join(userData.folder, 'window', 'Engine Code Cache');
  // Otherwise Electron first builds a default menu.
  Menu.setApplicationMenu(null);
  // Electron is not ready until this module has finished loading, so `run` must not be awaited.
  if (app.requestSingleInstanceLock(packed(launch))) run(userData, launch).catch(abort);
  else app.exit(0);
} catch (error) {
  abort(error);
}
