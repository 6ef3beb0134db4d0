import { z } from 'zod';
import { LIMITS } from '../core/limits.ts';
import { keySchema, urgencySchema } from '../core/names.ts';
import type { Page, Paging, Position } from '../store/reads/page.ts';
import { failure } from './errors.ts';
import { wholeNumber } from './inputs.ts';
import { MAX_PAGE_SIZE } from './limits.ts';

export const pagingShape = {
  cursor: z.string().max(1_000).optional().describe('The `next` of the page before'),
  limit: wholeNumber.min(1).max(MAX_PAGE_SIZE).default(50),
};

export const filterShape = {
  search: z.string().max(LIMITS.name).optional().describe('Words of the title, document number or business key'),
  flow: keySchema.optional(),
  urgency: urgencySchema.optional(),
  from: wholeNumber.optional().describe('Milliseconds since 1970, inclusive'),
  // An empty value or a null would count as 0, and match nothing.
  to: wholeNumber.min(1).optional().describe('Milliseconds since 1970, exclusive'),
};

export const pageSchema = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() });

/** A database server refuses to compare a column with a value of another type. */
const KEYS = { id: z.string(), int: z.int32(), long: z.int() };
export type SortKeys = readonly (keyof typeof KEYS)[];

/** `keys`: the types of the columns that the list is sorted by. */
export function pagingOf({ cursor, limit }: { cursor?: string; limit: number }, keys: SortKeys): Paging {
  if (!cursor) return { limit };
  try {
    const given = z
      .array(z.unknown())
      .length(keys.length)
      .parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
    return { limit, after: keys.map((key, index) => KEYS[key].parse(given[index])) };
  } catch {
    throw failure(
      'invalid-input',
      'cursor: give the "next" of a page, unchanged.',
      'cursor：请原样传回上一页的 next。',
    );
  }
}

const cursorOf = (position: Position): string => Buffer.from(JSON.stringify(position)).toString('base64url');

export function pageOf<Row, Item>({ items, last }: Page<Row>, present: (row: Row) => Item) {
  return { items: items.map(present), next: last ? cursorOf(last) : null };
}
