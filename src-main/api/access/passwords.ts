import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { z } from 'zod';
import { failure } from '../errors.ts';

export const passwordSchema = z.string().max(200);

const SHORTEST_PASSWORD = 8;
const FEWEST_DIFFERENT = 4;
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;
const MOST_WAITING = 64;

export interface StoredPassword {
  cost: typeof COST;
  salt: string;
  key: string;
}

/** Checked for someone who has no password, so that the answer takes as long. */
const DECOY: StoredPassword = { cost: COST, salt: '', key: randomBytes(KEY_BYTES).toString('base64') };

/** scrypt shares its threads with the engine's file writes. */
const oneAtATime = pLimit(1);
const keyOf = promisify<string, string, number, ScryptOptions, Buffer>(scrypt);

/** NFKC forgives a full-width input method. */
async function derive(password: string, { salt, cost }: Omit<StoredPassword, 'key'>): Promise<Buffer> {
  if (oneAtATime.pendingCount >= MOST_WAITING) {
    throw failure('throttled', 'Too many people are signing in. Try again shortly.', '正在登录的人过多，请稍后再试。');
  }
  return oneAtATime(keyOf, password.normalize('NFKC'), salt, KEY_BYTES, { ...cost, maxmem: 256 * cost.N * cost.r });
}

/** Refuses a password that is too easy to guess. */
export async function hashPassword(password: string, person: string): Promise<StoredPassword> {
  const characters = [...password];
  if (characters.length < SHORTEST_PASSWORD || new Set(characters).size < FEWEST_DIFFERENT || password === person) {
    throw failure(
      'invalid-input',
      `A password has at least ${SHORTEST_PASSWORD} characters, ${FEWEST_DIFFERENT} of them different, and is not your staff id.`,
      `密码至少 ${SHORTEST_PASSWORD} 个字符，其中至少 ${FEWEST_DIFFERENT} 个互不相同，且不能是工号。`,
    );
  }
  const recipe = { cost: COST, salt: randomBytes(16).toString('base64') };
  return { ...recipe, key: (await derive(password, recipe)).toString('base64') };
}

export async function isPassword(password: string, stored = DECOY): Promise<boolean> {
  return timingSafeEqual(await derive(password, stored), Buffer.from(stored.key, 'base64'));
}
