import { contextBridge, ipcRenderer } from 'electron';

const call =
  <Name extends keyof Desktop.Calls>(name: Name) =>
  (...args: Parameters<Desktop.Calls[Name]>) =>
    ipcRenderer.invoke(name, ...args).catch(({ message }: Error) => {
      // Electron puts its own words before the cause.
      throw new Error(message.replace(/^Error invoking remote method '\w+': (Error: )?/, ''));
    });

const bridge: Desktop.Bridge = {
  connect: call('connect'),
  print: call('print'),
  takeFiles: call('takeFiles'),
  onFiles: (listener) => void ipcRenderer.on('files', () => listener()),
  beginCopy: call('beginCopy'),
  writeCopy: call('writeCopy'),
  endCopy: call('endCopy'),
  readCopy: call('readCopy'),
  dropCopy: call('dropCopy'),
  workspaces: call('workspaces'),
  create: call('create'),
  open: call('open'),
  openSample: call('openSample'),
  connections: call('connections'),
  testDatabase: call('testDatabase'),
  openWithPassword: call('openWithPassword'),
  moveToServer: call('moveToServer'),
  moveProgress: call('moveProgress'),
  openRemote: call('openRemote'),
  forget: call('forget'),
  retry: call('retry'),
  setAppearance: call('setAppearance'),
};
contextBridge.exposeInMainWorld('liuzhuan', bridge);
// Electron's own `window.print` does nothing where it finds no printer.
contextBridge.executeInMainWorld({
  func: (print: () => void) => void Object.assign(window, { print }),
  args: [() => void bridge.print()],
});

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on('connection', ({ ports }, connection: Desktop.ConnectionState) => {
  window.postMessage({ connection } satisfies Desktop.ConnectionMessage, location.origin, ports);
});
