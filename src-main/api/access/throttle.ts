import type { Engine } from '../../engine/engine.ts';
import type { EntryStore } from '../../engine/entries.ts';
import { failure } from '../errors.ts';
import { hashOf } from './sessions.ts';

const KIND = 'throttle';
export const THROTTLE_WINDOW = 15 * 60_000;
export const MOST_TRIES = { person: 5, address: 100 };

/** `person` is what was typed, whether or not it is anyone's id. */
export interface Attempt {
  person: string;
  address?: string;
}

interface Tries {
  count: number;
  until: number;
}

/** People type passwords into the wrong box, so the name is not kept. */
const keyOf = (what: keyof Attempt, value: string) => `${what}:${hashOf(value)}`;

function requireTriesLeft(tries: Tries | undefined, what: keyof Attempt, now: number): Tries {
  if (!tries || tries.until <= now) return { count: 0, until: now + THROTTLE_WINDOW };
  if (tries.count < MOST_TRIES[what]) return tries;
  const minutes = Math.ceil((tries.until - now) / 60_000);
  throw failure(
    'throttled',
    `Too many wrong passwords. Try again in ${minutes} min, or ask an admin for a link to set a new one.`,
    `密码错误次数过多。请 ${minutes} 分钟后再试，或向管理员索取设置密码的链接。`,
  );
}

/** Counts a try before it is checked, in the database, so that neither parallel tries nor other engines add any. */
export async function countTry({ entries, clock }: Engine, attempt: Attempt): Promise<void> {
  const look = async (store: Pick<EntryStore, 'get'>) => {
    const counted: [string, Tries][] = [];
    for (const what of ['address', 'person'] as const) {
      const value = attempt[what];
      if (value === undefined) continue;
      const key = keyOf(what, value);
      counted.push([key, requireTriesLeft(await store.get<Tries>(KIND, key), what, clock.now())]);
    }
    return counted;
  };
  // Whoever is already shut out is refused without holding up the writer.
  await look(entries);
  await entries.change(async (store) => {
    await store.removeOlder(KIND, clock.now() - THROTTLE_WINDOW);
    for (const [key, { count, until }] of await look(store)) await store.put(KIND, key, { count: count + 1, until });
  });
}

export async function forgiveTries(store: EntryStore, { person, address }: Attempt): Promise<void> {
  await store.remove(KIND, keyOf('person', person));
  if (address === undefined) return;
  const key = keyOf('address', address);
  const tries = await store.get<Tries>(KIND, key);
  if (tries) await store.put(KIND, key, { ...tries, count: tries.count - 1 });
}
