import { csvLines, type Line, SURPLUS_CELLS } from '../csv.ts';
import { decodeText } from '../text.ts';
import { plainDigits } from './cells.ts';
import { type Column, columnsNamed, locateColumns } from './columns.ts';
import type { Problems } from './problems.ts';
import { readWorkbook } from './workbook.ts';

export interface Sheet {
  name: string;
  lines: Line[];
}

/** A column that the file lacks is undefined; a blank cell is the empty string. */
export type Row = { line: number } & Partial<Record<Column, string>>;

/** How far down the header may be, under a title and notes. */
const HEADER_DEPTH = 30;
/** The characters in which to look for it, when trying each separator. */
const HEADER_REACH = 20_000;
const FOOTER = /^(#\s|合\s*计|总\s*计|共\s*\d|制表|填表|备注|注[:：]|说明|(grand )?totals?\b|notes?:|source:)/i;

const startsWith = (bytes: Uint8Array, hex: string) => Buffer.from(bytes.subarray(0, 4)).toString('hex') === hex;

/** The rows under the header of a CSV or xlsx file. */
export async function readTable(bytes: Uint8Array, problems: Problems): Promise<Row[]> {
  if (startsWith(bytes, 'd0cf11e0')) {
    throw problems.fatal(
      undefined,
      'this is an old .xls workbook, or has a password; save it as .xlsx or CSV without one',
      '这是旧版 .xls 工作簿或设有密码，请另存为不带密码的 .xlsx 或 CSV',
    );
  }
  const sheets = startsWith(bytes, '504b0304') ? await readWorkbook(bytes, problems) : [readCsv(bytes, problems.file)];
  const lists = sheets.filter(({ lines }) => headerOf(lines).complete);
  if (lists.length > 1) {
    const names = lists.map(({ name }) => name);
    throw problems.fatal(
      undefined,
      `several sheets list people (${names.join(', ')}); put everyone on one, or hide the others`,
      `有多个工作表列有人员（${names.join('、')}），请合并到一个工作表，或隐藏其余的`,
    );
  }
  const lines = (lists[0] ?? sheets[0])?.lines ?? [];
  const { header, complete } = headerOf(lines);
  if (!header || !complete) {
    throw problems.fatal(
      header?.line,
      'no header row with the columns "id" (工号) and "name" (姓名) was found',
      '没有找到同时含有“工号”（id）和“姓名”（name）两列的表头',
    );
  }
  return rowsUnder(header, lines, problems);
}

/** The line that names the most columns. */
function headerOf(lines: Line[]): { header?: Line; known: number; complete: boolean } {
  let best: ReturnType<typeof headerOf> = { known: 0, complete: false };
  for (const header of lines.slice(0, HEADER_DEPTH)) {
    const named = columnsNamed(header.cells);
    if (named.size > best.known) best = { header, known: named.size, complete: named.has('id') && named.has('name') };
  }
  return best;
}

function readCsv(bytes: Uint8Array, file: string): Sheet {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const split = (delimiter: string, sample: boolean) =>
    csvLines(sample ? text.slice(0, HEADER_REACH) : text, file, { delimiter, skip_records_with_error: sample });
  const [best] = [',', ';', '\t', '|', '，']
    .map((delimiter) => ({ delimiter, ...headerOf(split(delimiter, true)) }))
    .sort((a, b) => b.known - a.known);
  return { name: '', lines: split(best?.delimiter ?? ',', !best?.complete) };
}

/** Drops what cannot be seen, and the `="007"` and `'007` that keep Excel off leading zeros and formulas. */
const cleaned = (cell = '') =>
  cell
    .replace(/[\u200b\ufeff]|(?!\s)\p{Cc}/gu, '')
    .replace(/[^\S\n]+/g, ' ')
    .trim()
    .replace(/^="(.*)"$|^'(\d+|[=+\-@＝＋－＠].*)$/s, '$1$2')
    .normalize();

function rowsUnder(header: Line, lines: Line[], problems: Problems): Row[] {
  const columns = [...locateColumns(header.cells, header.line, problems)];
  const read = ({ line, cells }: Line): Row => ({
    line,
    ...Object.fromEntries(columns.map(([column, index]) => [column, plainDigits(column, cleaned(cells[index]))])),
  });
  const titles = read(header);
  const rows: Row[] = [];
  for (const line of lines.slice(lines.indexOf(header) + 1)) {
    const row = read(line);
    const isHeaderAgain = row.id === titles.id && row.name === titles.name;
    const isFooter = !(row.id && row.name && !FOOTER.test(row.id)) && FOOTER.test(cleaned(line.cells.find(cleaned)));
    if (isHeaderAgain || isFooter || columns.every(([column]) => !row[column])) continue;
    if (line.cells.slice(header.cells.length).some(cleaned)) problems.add(line.line, ...SURPLUS_CELLS);
    rows.push(row);
  }
  return rows;
}
