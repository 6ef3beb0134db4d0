import { createWorkspace } from '../../src-main/api/create.ts';
import { diceFor } from '../../src-main/core/property/random.testing.ts';
import { Engine } from '../../src-main/engine/engine.ts';
import { setUpOffice } from './office.ts';
import { Stories, type Story } from './story.ts';

export const DAY = 86_400_000;
export const HISTORY = 5 * 365 * DAY;
/** Of the documents left running, this share is scattered over the whole history. The rest are among the newest. */
const FORGOTTEN = 0.2;

export interface History {
  instances: number;
  running: number;
}

/** Makes a workspace, and has its engine live through five years of documents that end now. */
export async function fill(dir: string, { instances, running }: History): Promise<void> {
  await createWorkspace(dir, { sample: false });
  const dice = diceFor(instances);
  const stories = new Stories(() => dice.below(2 ** 32) / 2 ** 32);
  const began = Date.now() - HISTORY;
  const now = () => began + Math.floor((HISTORY * stories.begun) / instances);
  const engine = await Engine.open(dir, { clock: { now, at: () => () => {} } });
  const forgottenEvery = Math.ceil(instances / (running * FORGOTTEN));
  let [commands, toLeave] = [0, running];

  async function live(story: Story) {
    for (let next = story.next(); !next.done; ) {
      const command = { id: `history-${(commands++).toString(36).padStart(6, '0')}`, ...next.value };
      const answer = await engine.submit(command, { id: `person:${command.actor}`, admin: command.action === 'void' });
      if (answer.result !== 'applied') throw new Error(`${JSON.stringify(command)}: ${JSON.stringify(answer)}`);
      next = story.next(answer);
    }
  }

  async function client() {
    while (stories.begun < instances) {
      const left = instances - stories.begun;
      const isRecent = left <= 2 * toLeave && dice.below(left) < toLeave;
      const leftRunning = toLeave > 0 && (isRecent || stories.begun % forgottenEvery === 0);
      if (leftRunning) toLeave--;
      if (stories.begun % 100_000 === 99_999) console.error(`${dir}: ${stories.begun + 1} of ${instances} instances`);
      await live(stories.begin(new Date(now()).getUTCFullYear(), leftRunning));
    }
  }

  try {
    await setUpOffice(engine);
    // A document takes as long as its client's turn does, so this gives each a few days at any size.
    await Promise.all(Array.from({ length: Math.min(512, Math.ceil(instances / 300)) }, client));
    await engine.idle();
  } finally {
    await engine.close();
  }
}
