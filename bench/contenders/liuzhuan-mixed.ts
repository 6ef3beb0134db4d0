import { randomInt } from 'node:crypto';
import { type Contender, FIELDS, PEOPLE, someone, TITLE } from '../workload.ts';
import { apply, openOffice } from './office.ts';

const CATEGORIES = ['office', 'network', 'building'];

/** A countersign, a split and three conditions. No two documents are likely to have the same values. */
export async function open(dir: string): Promise<Contender> {
  const { host, secret, close } = await openOffice(dir, { flow: new URL('../mixed.flow.yaml', import.meta.url) });
  const { submit } = host.client(secret).commands;
  return {
    async runInstance(id, timed) {
      const [amount, months] = [randomInt(1, 10_000_000) / 100, randomInt(1, 13)];
      const fields = { ...FIELDS, amount, months, category: CATEGORIES[randomInt(CATEGORIES.length)] };
      const first = randomInt(PEOPLE);
      const to = [0, 331, 677].map((offset) => `u${(first + offset) % PEOPLE}`);
      const start = { flow: 'mixed', title: TITLE, fields, disposal: 'submit', to };
      let answer = await timed(() => apply(submit, { id: `${id}/0`, actor: someone(), action: 'start', ...start }));
      for (let step = 1; answer.todo[0]; step++) {
        const { person: actor, status } = answer.todo[0];
        const send = { actor, instance: answer.instance, disposal: `${status}Ok`, opinion: 'agreed' };
        answer = await timed(() => apply(submit, { id: `${id}/${step}`, action: 'send', ...send }));
      }
    },
    drain: host.engine.idle,
    close,
  };
}
