import { SHEET_FORMATS, type SheetFormat } from '../interchange/sheets.ts';
import { UsageError } from './output.ts';

/** A spreadsheet is written in the format that its name ends in. */
export function sheetFormatOf(path: string): SheetFormat {
  const format = SHEET_FORMATS.find((ending) => path.toLowerCase().endsWith(`.${ending}`));
  if (!format) throw new UsageError(`${path}: name a file that ends in .csv or .xlsx`);
  return format;
}
