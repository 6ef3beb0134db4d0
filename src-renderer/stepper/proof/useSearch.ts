import { useCallback, useEffect, useRef, useState } from 'react';
import type { Progress } from '../../../src-main/core/proof/types.ts';
import type { Jobs, Reply, Request } from './proof.worker.ts';

export type Search<Result> =
  | { status: 'idle' | 'cancelled' }
  | { status: 'running'; progress: Progress }
  | { status: 'done'; result: Result }
  | { status: 'failed'; error: Error };

/** Runs a search of the core in a worker. Starting again, or leaving the screen, ends the one before. */
export function useSearch<Job extends keyof Jobs>(job: Job) {
  type Result = Awaited<ReturnType<Jobs[Job]>>;
  const [search, setSearch] = useState<Search<Result>>({ status: 'idle' });
  const running = useRef<Worker>(undefined);
  const stop = useCallback(() => {
    running.current?.terminate();
    running.current = undefined;
  }, []);
  useEffect(() => stop, [stop]);

  const start = useCallback(
    (input: Parameters<Jobs[Job]>[0], onResult?: (result: Result) => void) => {
      stop();
      const worker = new Worker(new URL('./proof.worker.ts', import.meta.url), { type: 'module' });
      running.current = worker;
      const finish = (outcome: Search<Result>) => {
        stop();
        setSearch(outcome);
      };
      worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
        if (running.current !== worker) return;
        if ('progress' in data) setSearch({ status: 'running', progress: data.progress });
        else if ('error' in data) finish({ status: 'failed', error: new Error(data.error) });
        else {
          finish({ status: 'done', result: data.result });
          onResult?.(data.result);
        }
      };
      worker.onerror = ({ message }) => finish({ status: 'failed', error: new Error(message) });
      setSearch({ status: 'running', progress: { states: 0, waiting: 0 } });
      worker.postMessage({ job, input } satisfies Request);
    },
    [job, stop],
  );

  const cancel = useCallback(() => {
    if (running.current) setSearch({ status: 'cancelled' });
    stop();
  }, [stop]);

  return { search, start, cancel };
}
