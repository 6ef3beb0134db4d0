import { writeSync } from 'node:fs';
import { Engine } from './engine.ts';

// Run as a process: drives a workspace until it is killed, and prints each command with its answer.
const [dir, round] = process.argv.slice(2);
const engine = await Engine.open(dir);
const HEADS = ['finHead', 'lawHead', 'netHead', 'hrHead', 'finHead'];
let count = 0;

async function submit(body, respondAsync = false) {
  const command = { id: `${round}-${count++}`, ...body };
  print({ command });
  const answer = await engine.submit(command, { id: 'load', admin: false }, { respondAsync });
  print({ id: command.id, answer });
  return answer;
}

function print(line) {
  writeSync(3, `${JSON.stringify(line)}\n`);
}

async function client(number) {
  for (;;) {
    const file = number % 4 === 0 && (await engine.contents.put([Buffer.from(`${round} ${count}`)]));
    const attachments = file ? [{ name: '正文.txt', content: file.content }] : undefined;
    const start = { actor: 'clerk', action: 'start', flow: 'approval-5', title: '通知', disposal: 'submit' };
    const { instance } = await submit({ ...start, to: [HEADS[0]], attachments });
    for (const [index, actor] of HEADS.entries()) {
      const to = index < 4 ? [HEADS[index + 1]] : undefined;
      await submit({ actor, action: 'send', instance, disposal: `pass${index + 1}`, to }, number % 3 === 0);
    }
  }
}

await Promise.all(Array.from({ length: 32 }, (_, number) => client(number)));
