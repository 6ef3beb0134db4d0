import { z } from 'zod';
import { idSchema, keySchema } from '../core/names.ts';
import { SHEET_FORMATS } from '../interchange/sheets.ts';

/** In a query string everything arrives as text. */
export const wholeNumber = z.coerce.number<number>().int();
export const flag = z.union([z.boolean(), z.stringbool()]);

export const byId = z.strictObject({ id: idSchema });
export const byKey = z.strictObject({ key: keySchema });
export const fileInput = z.strictObject({ file: z.file() });

/** What every export is asked. */
export const sheetShape = { format: z.enum(SHEET_FORMATS), language: z.enum(['en', 'zh']).default('en') };
