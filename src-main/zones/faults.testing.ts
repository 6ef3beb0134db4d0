import { writeSync } from 'node:fs';
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { ManualClock } from '../engine/clock.ts';
import { Engine } from '../engine/engine.ts';

/** `open` is how a file or folder is flushed. */
const OPERATIONS = ['mkdir', 'writeFile', 'chmod', 'rename', 'link', 'copyFile', 'rm', 'rmdir', 'open'];
export const BEGINNING = Date.parse('2027-03-01T09:00:00+08:00');

/**
 * Takes a file through an upload, a new version, a circulation and the archive. Each file operation goes through
 * `around`, and `answered` is told the text of each attachment whose command was answered.
 */
export async function playStory(dir, around, answered) {
  const clock = new ManualClock(BEGINNING);
  const engine = await Engine.open(dir, { clock });
  const real = { ...files };
  for (const name of OPERATIONS) files[name] = (...args) => around(name, () => real[name](...args));
  syncBuiltinESMExports();

  let count = 0;
  async function act(command, text = undefined, replaces = undefined) {
    const upload = () => engine.contents.put([Buffer.from(text)]);
    const stored = text && (await upload().catch(upload));
    const attachments = stored && [{ name: '正文.txt', content: stored.content, replaces }];
    const answer = await engine.submit({ id: `c${count++}`, ...command, attachments }, { id: 'test', admin: false });
    if (answer.result !== 'applied') throw new Error(JSON.stringify(answer));
    if (text) answered({ instance: answer.instance, text });
    await engine.idle();
    return answer.instance;
  }
  try {
    const instance = await act({ actor: 'clerk', action: 'start', flow: 'brief', title: '通知' }, '初稿');
    const [first] = await engine.read((family) => family.instance(instance).attachments);
    await act({ actor: 'clerk', action: 'send', instance, disposal: 'issue' }, '定稿', first.id);
  } finally {
    for (const name of OPERATIONS) files[name] = real[name];
    syncBuiltinESMExports();
    await engine.close();
  }
}

// Run as a process: dies just before or just after the numbered operation.
if (import.meta.main) {
  const [dir, point, when] = process.argv.slice(2);
  let seen = 0;
  const around = async (_name, operate) => {
    const here = seen++ === Number(point);
    if (here && when === 'before') process.kill(process.pid, 'SIGKILL');
    return operate().finally(() => here && process.kill(process.pid, 'SIGKILL'));
  };
  await playStory(dir, around, (answer) => writeSync(1, `${JSON.stringify(answer)}\n`));
}
