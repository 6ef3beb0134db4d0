import { type ChildProcess, spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { WordedError } from '../../core/words.ts';
import { errorCode } from '../../store/durable.ts';
import { workerPath } from '../../store/paths.ts';
import type { ModuleJob, ModuleReport } from './module.worker.ts';
import type { TrustedModule } from './modules.ts';
import { MOST_ANSWER_BYTES } from './schema.ts';

/** What a process needs to start and to tell the time. The rest of the engine's environment may hold secrets. */
const INHERITED = ['PATH', 'SystemRoot', 'TEMP', 'TMP', 'TMPDIR', 'LANG', 'TZ', 'LD_LIBRARY_PATH'];
export const HEAP_MEBIBYTES = 512;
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
  const fail = (en: string, zh: string) => resolve({ failure: { en, zh } });
  const onStop = () => fail('was stopped with the engine', '已随引擎停止');
  const timer = setTimeout(
    fail,
    timeLimit * 1000,
    `gave no answer within ${timeLimit} s, and was killed`,
    `在 ${timeLimit} 秒内没有应答，已被终止`,
  );
  stop.addEventListener('abort', onStop);
  child.once('message', resolve);
  child.on('error', ({ message }) => fail(`could not be run: ${message}`, `无法运行：${message}`));
  child.once('exit', (code, signal) =>
    fail(`ended with ${signal ?? `code ${code}`} before it answered`, `未应答就退出了（${signal ?? code}）`),
  );
  const job: ModuleJob = { name, source, request, mostBytes: MOST_ANSWER_BYTES, heapMebibytes: HEAP_MEBIBYTES };
  if (child.pid) child.send(job);

  const report = await promise;
  clearTimeout(timer);
  stop.removeEventListener('abort', onStop);
  killWithItsChildren(child);
  await closed;
  if ('failure' in report)
    throw new WordedError(report.failure.en.slice(0, QUOTED), report.failure.zh.slice(0, QUOTED));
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
