import { type ChildProcess, spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { errorCode } from '../../store/durable.ts';
import { workerPath } from '../../store/paths.ts';
import type { ModuleJob, ModuleReport } from './module.worker.ts';
import type { TrustedModule } from './modules.ts';
import { MOST_ANSWER_BYTES } from './schema.ts';

/** What a process needs to start and to tell the time. The rest of the engine's environment may hold secrets. */
const INHERITED = ['PATH', 'SystemRoot', 'TEMP', 'TMP', 'TMPDIR', 'LANG', 'TZ', 'LD_LIBRARY_PATH'];
const QUOTED = 1_000;
const hasProcessGroups = process.platform !== 'win32';

/** Calls a module in a process of its own, which is dead by the time this settles, and gives its answer as JSON. */
export async function runModule(module: TrustedModule, request: unknown, stop: AbortSignal): Promise<string> {
  const { name, source, timeLimit } = module;
  stop.throwIfAborted();
  const child = spawn(process.execPath, [workerPath(import.meta.url, 'module')], {
    cwd: tmpdir(),
    env: { ...Object.fromEntries(INHERITED.map((key) => [key, process.env[key]])), ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    detached: hasProcessGroups,
    windowsHide: true,
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const { promise, resolve } = Promise.withResolvers<ModuleReport>();
  const fail = (failure: string) => resolve({ failure });
  const onStop = () => fail('was stopped with the engine');
  const timer = setTimeout(fail, timeLimit * 1000, `gave no answer within ${timeLimit} s, and was killed`);
  stop.addEventListener('abort', onStop);
  child.once('message', resolve);
  child.on('error', ({ message }) => fail(`could not be run: ${message}`));
  child.once('exit', (code, signal) => fail(`ended with ${signal ?? `code ${code}`} before it answered`));
  if (child.pid) child.send({ name, source, request, mostBytes: MOST_ANSWER_BYTES } satisfies ModuleJob);

  const report = await promise;
  clearTimeout(timer);
  stop.removeEventListener('abort', onStop);
  killWithItsChildren(child);
  await closed;
  if ('failure' in report) throw new Error(report.failure.slice(0, QUOTED));
  return report.answer;
}

function killWithItsChildren(child: ChildProcess): void {
  try {
    if (hasProcessGroups && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch (error) {
    // macOS answers EPERM for a group of which only zombies are left.
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
