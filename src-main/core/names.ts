import { z } from 'zod';
import { LIMITS } from './limits.ts';

/** Keys cannot start with `_`, which keeps `__proto__` out of every record that they index. */
export const keySchema = z
  .string()
  .max(LIMITS.key)
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u, 'a key is letters, digits, "_" and "-", and starts with a letter or digit');

export const idSchema = z.string().min(1).max(LIMITS.id);
export const nameSchema = z.string().min(1).max(LIMITS.name);

/** Milliseconds since 1970, up to the end of the year 9999. */
export const instantSchema = z.int().min(0).max(253_402_300_799_999);

export const URGENCIES = ['normal', 'urgent', 'critical'] as const;
export const urgencySchema = z.enum(URGENCIES);
export type Urgency = z.infer<typeof urgencySchema>;

export const secrecySchema = z.int().min(0).max(4);

/** Reads a record by a key that a user chose, which may be `constructor` or the like. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function listOf<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as T];
}
