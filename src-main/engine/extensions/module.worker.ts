import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import type { Words } from '../../core/words.ts';

export interface ModuleJob {
  name: string;
  source: string;
  request: unknown;
  mostBytes: number;
  heapMebibytes: number;
}
export type ModuleReport = { answer: string } | { failure: Words };

const failed = (en: string, zh: string): ModuleReport => ({ failure: { en, zh } });
const threw = (error: unknown) => failed(`threw ${error}`, `抛出了 ${error}`);

/** The module gets a thread of its own, so that this one notices the engine's death even if the module never yields. */
function supervise(job: ModuleJob): void {
  const report = (outcome: ModuleReport) => process.send?.(outcome);
  new Worker(new URL(import.meta.url), {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: job.heapMebibytes },
  })
    .on('message', report)
    .on('error', (error) => report(threw(error)))
    .on('exit', (code) => report(failed(`ended with code ${code} before it answered`, `未应答就退出了（${code}）`)));
}

/** Imports the very text that was trusted. From a `data:` URL it cannot import files that nobody has vouched for. */
async function run({ name, source, request, mostBytes }: ModuleJob): Promise<ModuleReport> {
  const url = `data:text/javascript;base64,${Buffer.from(source).toString('base64')}`;
  try {
    const { default: call } = await import(/* @vite-ignore */ url);
    if (typeof call !== 'function') return failed('has no function as its default export', '的默认导出不是函数');
    const answer = JSON.stringify(await call(request)) ?? '';
    return Buffer.byteLength(answer) > mostBytes
      ? failed(`answered with more than ${mostBytes} bytes`, `的应答超过了 ${mostBytes} 字节`)
      : { answer };
  } catch (error) {
    return threw(String(error).replaceAll(url, name));
  }
}

if (isMainThread) {
  process.once('message', supervise);
  process.once('disconnect', () => process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL'));
} else {
  void run(workerData).then((outcome) => parentPort?.postMessage(outcome));
}
