import { z } from 'zod';
import { SHEET_FORMATS } from '../interchange/sheets.ts';

/** What every export is asked. */
export const sheetShape = { format: z.enum(SHEET_FORMATS), language: z.enum(['en', 'zh']).default('en') };
