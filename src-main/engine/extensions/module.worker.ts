import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

export interface ModuleJob {
  name: string;
  source: string;
  request: unknown;
  mostBytes: number;
}
export type ModuleReport = { answer: string } | { failure: string };

/** The module gets a thread of its own, so that this one notices the engine's death even if the module never yields. */
function supervise(job: ModuleJob): void {
  const report = (outcome: ModuleReport) => process.send?.(outcome);
  new Worker(new URL(import.meta.url), { workerData: job, resourceLimits: { maxOldGenerationSizeMb: 512 } })
    .on('message', report)
    .on('error', (error) => report({ failure: `threw ${error}` }))
    .on('exit', (code) => report({ failure: `ended with code ${code} before it answered` }));
}

/** Imports the very text that was trusted. From a `data:` URL it cannot import files that nobody has vouched for. */
async function run({ name, source, request, mostBytes }: ModuleJob): Promise<ModuleReport> {
  const url = `data:text/javascript;base64,${Buffer.from(source).toString('base64')}`;
  try {
    const { default: call } = await import(/* @vite-ignore */ url);
    if (typeof call !== 'function') return { failure: 'has no function as its default export' };
    const answer = JSON.stringify(await call(request)) ?? '';
    return Buffer.byteLength(answer) > mostBytes
      ? { failure: `answered with more than ${mostBytes} bytes` }
      : { answer };
  } catch (error) {
    return { failure: `threw ${String(error).replaceAll(url, name)}` };
  }
}

if (isMainThread) {
  process.once('message', supervise);
  process.once('disconnect', () => process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL'));
} else {
  void run(workerData).then((outcome) => parentPort?.postMessage(outcome));
}
