import { createWorkspace, openHost, WorkspaceError } from '../api/host.ts';
import type { FromEngine, Making, ToEngine } from './engine-messages.ts';
import { makeSample } from './sample.ts';
import { cannotOpen } from './words.ts';

type Host = Awaited<ReturnType<typeof openHost>>;

const tell = (message: FromEngine) => process.parentPort.postMessage(message);

async function open(path: string, making?: Making): Promise<Host | undefined> {
  try {
    if (making === 'sample') await makeSample(path);
    else if (making) await createWorkspace(path, { sample: false, ...making });
    const host = await openHost(path, {});
    const { name, sample } = host.workspace;
    tell({ type: 'opened', workspace: { path, name, sample } });
    return host;
  } catch (error) {
    const known = error instanceof WorkspaceError;
    if (!known) console.error(error);
    tell({
      type: 'refused',
      failure: known ? { code: error.code, message: error.words, path } : cannotOpen(path, error),
    });
    return undefined;
  }
}

let opening: Promise<Host | undefined> | undefined;

process.parentPort.on('message', async ({ data, ports: [port] }) => {
  const message: ToEngine = data;
  if (message.type === 'open') opening = open(message.path, message.making);
  const host = await opening;
  if (message.type === 'serve' && port) {
    host?.servePort(port);
    port.start();
  }
  if (message.type === 'stop') {
    await host?.close();
    process.exit(0);
  }
});

// Electron only warns of these. An engine in an unknown state must die, so that it is restarted from what is on disk.
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => {
    console.error(error);
    process.exit(1);
  });
}
