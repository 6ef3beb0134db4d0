import { hash, randomUUID } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ManualClock } from '../engine/clock.ts';
import { Engine } from '../engine/engine.ts';
import { databaseFile } from '../store/workspace.ts';
import { interceptFiles, stopping, watch } from './faults.testing.ts';
import { JOBS } from './jobs.testing.ts';

const BEGINNING = Date.parse('2027-03-01T09:00:00+08:00');
/** Longer than the first error queue's delay. */
export const LATER = 6 * 60_000;

export const workspaceIn = (root) => join(root, 'workspace');

/** An engine on the workspace in `root`, and a clerk. `told` gathers what they have been told is done. */
export async function openDesk(root, { told = [], after = 0, withoutEngine = false } = {}) {
  const dir = workspaceIn(root);
  const bare = { root, dir, told, tell: (news) => told.push(news) };
  if (withoutEngine) return bare;
  const clock = new ManualClock(BEGINNING + after);
  const engine = await Engine.open(dir, { clock });
  const first = await engine.db.selectFrom('T_Instance').select('id').orderBy('id').executeTakeFirst();
  const desk = {
    ...bare,
    engine,
    first: first?.id,
    /** Sends a command that names the text, which is stored already. */
    async attach(command, text = undefined, replaces = undefined) {
      const content = text && hash('sha256', text);
      const attachments = content && [{ name: '正文.txt', content, replaces }];
      const sent = { id: randomUUID(), actor: 'clerk', ...command, attachments };
      const send = () => engine.submit(sent, { id: 'test', admin: command.action === 'void' });
      let answer = await send();
      if (answer.result === 'queued') answer = await clock.advanceTo(clock.now() + LATER, engine.idle).then(send);
      if (answer.result !== 'applied') throw new Error(JSON.stringify(answer));
      if (content) desk.tell({ instance: answer.instance, content });
      await engine.idle();
      return answer.instance;
    },
    async act(command, text = undefined, replaces = undefined) {
      const upload = () => engine.contents.put([Buffer.from(text)]);
      if (text) await upload().catch(upload);
      return desk.attach(command, text, replaces);
    },
    start: (flow, text = undefined) => desk.act({ action: 'start', flow, title: '通知' }, text),
  };
  return desk;
}

export function copyOf(scene, name) {
  cpSync(scene, `${scene} ${name}`, { recursive: true });
  return `${scene} ${name}`;
}

// Run as a process. For each instant of each job, it plays the job in a copy of the scene and leaves it standing at
// that instant, with its engine and files open. Then it is killed: one death for all, as starting takes the longest.
if (import.meta.main) {
  interceptFiles();
  const copies = [];
  for (const [job, scene] of JSON.parse(process.argv[2])) {
    for (let point = 0; ; point++) {
      const root = copyOf(scene, `killed ${point}`);
      const desk = await openDesk(root, JOBS[job]);
      const stop = Promise.withResolvers();
      watch(root, stopping(point, `${databaseFile(desk.dir)}-wal`, stop.resolve), JOBS[job]);
      const instant = await Promise.race([stop.promise, JOBS[job].play(desk).then(() => undefined)]);
      copies.push({ job, root, instant: instant ?? 'at the end', told: desk.told });
      if (!instant) break;
    }
  }
  writeFileSync(process.argv[3], JSON.stringify(copies));
  process.kill(process.pid, 'SIGKILL');
}
