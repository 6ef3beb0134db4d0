import { createWorkspace } from '../api/create.ts';
import { moveToServer, testServer } from '../api/databases.ts';
import { type Host, openHost } from '../api/host.ts';
import { holdPassword } from '../store/dialects/address.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import type { DatabaseJob, DeadLetters, FromEngine, FromJob, Making, ToEngine } from './engine-messages.ts';
import { makeSample } from './sample.ts';
import { cannotOpen } from './words.ts';

const tell = (message: FromEngine | FromJob | DeadLetters) => process.parentPort.postMessage(message);

function refuse(error: unknown, path: string): void {
  const known = error instanceof WorkspaceError;
  if (!known) console.error(error);
  tell({
    type: 'refused',
    failure: known ? { code: error.code, message: error.words, path } : cannotOpen(path, error),
  });
}

async function work(job: DatabaseJob): Promise<FromJob> {
  if (job.type === 'test') return { type: 'tested', result: await testServer(job.database) };
  const { problems } = await moveToServer(job.source, job.target, job.database, (step) =>
    tell({ type: 'progress', step }),
  );
  return { type: 'moved', problems: problems.map(({ words }) => words) };
}

/** The first is told within a second, and a flood then once a minute. */
function tellOfDeadLetters({ engine }: Host): void {
  let count = 0;
  let quietUntil = 0;
  const flush = () => {
    tell({ type: 'dead', count });
    count = 0;
    quietUntil = performance.now() + 60_000;
  };
  engine.events.on('dead', () => {
    if (count++ === 0) setTimeout(flush, Math.max(1_000, quietUntil - performance.now()));
  });
}

async function open(path: string, making?: Making): Promise<Host | undefined> {
  try {
    if (making === 'sample') await makeSample(path);
    else if (making) await createWorkspace(path, { sample: false, ...making });
    const host = await openHost(path, { forWindow: true });
    tell({ type: 'opened', workspace: { path, ...host.workspace } });
    tellOfDeadLetters(host);
    return host;
  } catch (error) {
    refuse(error, path);
    return undefined;
  }
}

let opening: Promise<Host | undefined> | undefined;

process.parentPort.on('message', async ({ data, ports: [port] }) => {
  const message: ToEngine = data;
  if ('passwords' in message) for (const url of message.passwords) holdPassword(url);
  if ('database' in message)
    await work(message).then(tell, (error) => refuse(error, 'target' in message ? message.target : ''));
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
