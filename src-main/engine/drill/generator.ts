import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from '../../core/command.ts';
import type { Urgency } from '../../core/names.ts';
import type { By } from '../audit.ts';
import type { Engine } from '../engine.ts';

const CLIENTS = 64;
/** With the time limit, this bounds what one run adds to the workspace. */
export const MOST_DOCUMENTS = 50_000;
const SENDER = 'load-sender';
const HANDLER = 'load-handler';
const ROBOTS = { [SENDER]: '压测发起人', [HANDLER]: '压测办理人' };
const CALLER = { id: 'system:load-generator', admin: false, credential: 'load-generator' };

const FLOW = `format: liuzhuan.flow/1
key: load
name: 压测
statuses:
  - { key: draft, name: 拟稿, kind: start }
  - { key: check, name: 办理, handlers: { people: [${HANDLER}] } }
  - { key: done, name: 办结, kind: end }
disposals:
  - { key: submit, name: 提交, from: draft, to: check }
  - { key: approve, name: 同意, from: check, to: done }
`;

export interface Load {
  seconds: number;
  /** Documents a second. Without it, as many as the engine takes. */
  rate?: number;
}

export interface Run extends Load {
  documents: number;
  endsAt: number;
}

function urgencyOf(number: number): Urgency {
  if (number % 20 === 3) return 'critical';
  return number % 5 === 1 ? 'urgent' : 'normal';
}

/** Sends real documents through the engine, between two people of its own, so that nobody's inbox fills. */
export class LoadGenerator {
  /** While it runs. */
  run?: Run;
  readonly #engine: Engine;
  #stop = new AbortController();
  #finished: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Takes over from a run that is under way. */
  async start(load: Load, by: By): Promise<void> {
    this.#stop.abort();
    const stop = new AbortController();
    this.#stop = stop;
    const prepared = this.#finished.then(async () => {
      const content = await this.#prepare(load, by);
      this.run = { ...load, documents: 0, endsAt: this.#engine.clock.now() + load.seconds * 1000 };
      return { content, run: this.run };
    });
    // A failure to prepare is told to the caller, below.
    this.#finished = prepared.then(
      ({ run, content }) => this.#drive(run, content, stop),
      () => {},
    );
    await prepared;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#finished;
  }

  async #prepare(load: Load, by: By): Promise<string> {
    const { catalog, contents } = this.#engine;
    await this.#engine.audit({ by, action: 'load.start', detail: load });
    const missing = Object.entries(ROBOTS).filter(([id]) => !catalog.directory.person(id)?.active);
    if (missing.length > 0) {
      const robots = missing.map(([id, name]) => {
        return { id, name, posts: [{ roles: [] }], groups: [], clearance: 0, active: true, order: 9_999 };
      });
      const others = ({ id }: { id: string }) => !robots.some((robot) => robot.id === id);
      await catalog.changeDirectory((data) => ({ ...data, people: [...data.people.filter(others), ...robots] }), by);
    }
    await catalog.publish([{ name: 'load.flow.yaml', text: FLOW }], by);
    return (await contents.put([Buffer.from('压测附件\n')])).content;
  }

  async #drive(run: Run, content: string, stop: AbortController): Promise<void> {
    const { clock, events } = this.#engine;
    const cancelAlarm = clock.at(run.endsAt, () => stop.abort());
    const began = performance.now();
    let taken = 0;
    const client = async () => {
      while (!stop.signal.aborted && taken < MOST_DOCUMENTS) {
        const number = taken++;
        const early = run.rate ? began + (number * 1000) / run.rate - performance.now() : 0;
        if (early > 0) await sleep(early, undefined, { signal: AbortSignal.any([stop.signal]) }).catch(() => {});
        if (stop.signal.aborted) return;
        run.documents++;
        await this.#document(number, content);
      }
    };
    const failed = (error: unknown) => {
      if (!stop.signal.aborted) events.emit('fault', error);
      stop.abort();
    };
    await Promise.all(Array.from({ length: CLIENTS }, () => client().catch(failed)));
    cancelAlarm();
    this.run = undefined;
  }

  /** Some are urged and some carry a file, so that the gateway and the zones have work too. */
  async #document(number: number, content: string): Promise<void> {
    const submit = (command: Omit<Command, 'id'>) => this.#engine.submit({ ...command, id: randomUUID() }, CALLER);
    const answer = await submit({
      ...{ actor: SENDER, action: 'start', flow: 'load', disposal: 'submit' },
      title: `压测文件 ${number + 1}`,
      urgency: urgencyOf(number),
      attachments: number % 50 === 0 ? [{ name: '附件.txt', content }] : undefined,
    });
    if (answer.result === 'refused') throw new Error(`The load generator was refused: ${answer.refusal.code}`);
    if (answer.result !== 'applied') return;
    const { instance } = answer;
    if (number % 25 === 2) await submit({ actor: SENDER, action: 'urge', instance });
    await submit({ actor: HANDLER, action: 'send', instance, disposal: 'approve' });
  }
}
