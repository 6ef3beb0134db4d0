import { CsvError, parse } from 'csv-parse/sync';
import { inputError } from '../core/input/error.ts';

export interface Line {
  line: number;
  cells: string[];
}

export const SURPLUS_CELLS = [
  'this row has more cells than the header; put quotation marks around a cell that holds the separator',
  '此行的单元格比表头多；含有分隔符的单元格请加上引号',
] as const;

interface Reading {
  delimiter: string;
  from_line?: number;
  skip_records_with_error?: boolean;
}

/** The rows that are not blank, as leniently as spreadsheets and database clients write them. Throws `InputError`. */
export function csvLines(text: string, file: string, reading: Reading): Line[] {
  const lines: Line[] = [];
  try {
    parse(text, {
      ...reading,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: reading.delimiter !== '\t',
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record: (cells, context) => void lines.push({ line: context.lines, cells }),
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const last = lines.at(-1);
    const line = last ? last.line + 1 : (reading.from_line ?? 1);
    throw inputError('a quotation mark opened here is never closed', '此处的引号没有闭合', { file, line });
  }
  return lines;
}
