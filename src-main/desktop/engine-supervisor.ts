import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { MessageChannelMain, type MessagePortMain, type UtilityProcess, utilityProcess } from 'electron';
import type { DeadLetters, FromEngine, Making, ToEngine } from './engine-messages.ts';
import { keepsStopping } from './words.ts';

const RESTART_DELAYS_MS = [100, 250, 500, 1000, 2000];
/** An engine that served this long was healthy, and its death starts the delays afresh. */
const HEALTHY_MS = 30_000;
const STOP_LIMIT_MS = 30_000;
const KEPT_OUTPUT = 600;

const stopping = new Set<Promise<unknown>>();

export const anyEngineStopping = (): boolean => stopping.size > 0;
export const enginesStopped = (): Promise<unknown> => Promise.all(stopping);

/** Keeps one workspace's engine running in a utility process. */
export class EngineSupervisor extends EventEmitter<{ state: [Desktop.ConnectionState]; dead: [count: number] }> {
  readonly path: string;
  state: Desktop.ConnectionState = 'connecting';
  /** Known once the workspace has opened. */
  workspace?: Desktop.Workspace;
  #child?: UtilityProcess;
  #restart?: NodeJS.Timeout;
  #deaths = 0;
  #stopped = false;
  readonly #passwords: () => string[];

  constructor(path: string, passwords: () => string[]) {
    super();
    this.#passwords = passwords;
    this.path = path;
  }

  /** Resolves when the workspace is open, or with the reason why it is not. */
  async start(making?: Making): Promise<Desktop.Failure | undefined> {
    this.#deaths = 0;
    this.#setState('connecting');
    // A window closed a moment ago may still hold this workspace's lock.
    if (anyEngineStopping()) await enginesStopped();
    if (!this.#stopped) this.#spawn(making);
    while (this.state === 'connecting' || this.state === 'reconnecting') await once(this, 'state');
    return this.state === 'connected' ? undefined : this.state;
  }

  /** A new line to the router, while the engine is there. */
  connect(): MessagePortMain | undefined {
    if (this.state !== 'connected') return undefined;
    const { port1, port2 } = new MessageChannelMain();
    this.#child?.postMessage({ type: 'serve' } satisfies ToEngine, [port1]);
    return port2;
  }

  /** Gives up the workspace until `resume`. The page's calls wait meanwhile. */
  pause(): void {
    clearTimeout(this.#restart);
    this.#dismiss();
    this.#setState('reconnecting');
  }

  resume(): void {
    if (!this.#stopped) this.#spawn();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#restart);
    this.#dismiss();
  }

  #setState(state: Desktop.ConnectionState): void {
    this.state = state;
    this.emit('state', state);
  }

  /** By message, because `kill()` is abrupt on Windows. */
  #dismiss(): void {
    const child = this.#child;
    if (!child) return;
    this.#child = undefined;
    const limit = setTimeout(() => child.pid && process.kill(child.pid, 'SIGKILL'), STOP_LIMIT_MS);
    const gone = new Promise((resolve) => child.once('exit', resolve)).then(() => {
      clearTimeout(limit);
      stopping.delete(gone);
    });
    stopping.add(gone);
    child.postMessage({ type: 'stop' } satisfies ToEngine);
  }

  #spawn(making?: Making): void {
    const child = utilityProcess.fork(join(import.meta.dirname, 'engine-process.js'), [], {
      serviceName: 'Liuzhuan Engine',
      stdio: ['ignore', 'inherit', 'pipe'],
    });
    this.#child = child;
    let openedAt = Number.POSITIVE_INFINITY;
    let output = '';

    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      process.stderr.write(text);
      output = (output + text).slice(-KEPT_OUTPUT);
    });
    child.once('message', (message: FromEngine) => {
      if (this.#child !== child) return;
      if (message.type === 'refused') {
        this.#dismiss();
        this.#setState(message.failure);
        return;
      }
      openedAt = Date.now();
      this.workspace = message.workspace;
      this.#setState('connected');
    });
    child.on('message', (message: FromEngine | DeadLetters) => {
      if (message.type === 'dead') this.emit('dead', message.count);
    });
    child.once('exit', (code) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      if (Date.now() - openedAt > HEALTHY_MS) this.#deaths = 0;
      const delay = RESTART_DELAYS_MS[this.#deaths++];
      if (delay === undefined) return this.#setState(keepsStopping(this.path, this.#deaths, code, output.trim()));
      if (this.state === 'connected') this.#setState('reconnecting');
      // Only the sample is safe to make again.
      this.#restart = setTimeout(() => this.#spawn(making === 'sample' ? making : undefined), delay);
    });
    child.postMessage({ type: 'open', path: this.path, making, passwords: this.#passwords() } satisfies ToEngine);
  }
}
