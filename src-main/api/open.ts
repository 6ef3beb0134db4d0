import { setMaxListeners } from 'node:events';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { LoadGenerator } from '../engine/drill/generator.ts';
import { Engine, type EngineOptions } from '../engine/engine.ts';
import { Extensions } from '../engine/extensions/extensions.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { Sessions } from './access/sessions.ts';
import { type Endpoint, endpointFile, runningEndpoint } from './endpoint-file.ts';
import { Monitor } from './monitoring/monitor.ts';
import { Reader } from './readers.ts';
import type { Services } from './services.ts';

const RETRY_MS = 50;

export interface Opened {
  services: Services;
  /** Ends the event streams, waits for `drain`, and stops the engine. */
  close(drain?: () => Promise<unknown>): Promise<void>;
}

export interface OpenOptions extends EngineOptions {
  /** A window is waiting for a list, so the reading thread starts beside the engine. */
  forWindow?: boolean;
}

async function open(dir: string, reader: Reader, options: EngineOptions): Promise<Opened> {
  const engine = await Engine.open(dir, options);
  const monitor = new Monitor(engine);
  try {
    if (!engine.catalog.settings.database) await rm(endpointFile(dir), { force: true });
    const closing = new AbortController();
    setMaxListeners(0, closing.signal);
    const services: Services = {
      engine,
      extensions: new Extensions(engine),
      sessions: await Sessions.load(engine),
      reader,
      surveyor: new Reader(engine.dir),
      searcher: new Reader(engine.dir),
      monitor,
      generator: new LoadGenerator(engine),
      inTurn: pLimit(1),
      closing: closing.signal,
    };
    return {
      services,
      async close(drain) {
        closing.abort();
        await drain?.();
        await services.generator.stop();
        await Promise.all([services.reader, services.surveyor, services.searcher].map((one) => one.close()));
        await monitor.closeEngine();
      },
    };
  } catch (error) {
    await monitor.closeEngine();
    throw error;
  }
}

/**
 * Takes the workspace's lock, or finds the engine that holds it. A holder with no endpoint is a command line at work,
 * or an engine that is starting or stopping, and is waited for as long as `patience`.
 */
export async function openOrFind(dir: string, options: OpenOptions, patience: number): Promise<Opened | Endpoint> {
  const deadline = performance.now() + patience;
  const reader = new Reader(resolve(dir));
  if (options.forWindow) reader.warmUp();
  let opened: Opened | undefined;
  try {
    while (!opened) {
      try {
        opened = await open(dir, reader, options);
      } catch (error) {
        if (!(error instanceof WorkspaceError && error.code === 'locked')) throw error;
        const endpoint = await runningEndpoint(dir);
        if (endpoint) return endpoint;
        if (performance.now() > deadline) throw error;
        await sleep(RETRY_MS * (1 + Math.random()));
      }
    }
    return opened;
  } finally {
    if (!opened) await reader.close();
  }
}
