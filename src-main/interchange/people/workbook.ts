import type { Cell, Worksheet } from 'exceljs';
import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from 'fflate';
import { InputError } from '../../core/input/error.ts';
import type { Problems } from './problems.ts';
import type { Sheet } from './table.ts';

export const MOST_UNPACKED = 100_000_000;
export const MOST_MERGED = 500_000;

/**
 * exceljs makes an object for every cell that a drop-down list, a named range or a merge covers, and people apply
 * those to whole columns. So it is shown only what holds the cells' text.
 */
const NEEDED = /^\/?xl\/(_rels\/workbook\.xml\.rels|(workbook|styles|sharedStrings|worksheets\/[^/]+)\.xml)$/;
const ignoreNodes = ['dataValidations', 'conditionalFormatting', 'hyperlinks', 'drawing', 'picture', 'tableParts'];

/** The visible sheets of an xlsx file, as Excel shows them: merged cells filled down, and `7` padded to `007`. */
export async function readWorkbook(bytes: Uint8Array, problems: Problems): Promise<Sheet[]> {
  const { default: excel } = await import('exceljs');
  try {
    const bare = zipSync(neededParts(bytes, problems), { level: 0 });
    const { worksheets } = await new excel.Workbook().xlsx.load(bare.buffer, { ignoreNodes });
    return worksheets.filter(({ state }) => state !== 'hidden' && state !== 'veryHidden').map(sheetOf);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw problems.fatal(
      undefined,
      'this workbook cannot be read; open it in Excel and save it again as .xlsx or CSV',
      '无法读取此工作簿，请用 Excel 打开后重新另存为 .xlsx 或 CSV',
    );
  }
}

function neededParts(bytes: Uint8Array, problems: Problems): Unzipped {
  const tooLarge = (en: string, zh: string) =>
    problems.fatal(undefined, `this workbook ${en}; save the staff list as CSV`, `工作簿${zh}，请把名册另存为 CSV`);
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!NEEDED.test(name)) return false;
      unpacked += originalSize;
      if (unpacked <= MOST_UNPACKED) return true;
      throw tooLarge(`unpacks to more than ${MOST_UNPACKED / 1e6} MB`, `解压后超过 ${MOST_UNPACKED / 1e6} MB`);
    },
  });
  let merged = 0;
  for (const [name, part] of Object.entries(parts)) {
    const xml = strFromU8(part);
    if (name.endsWith('workbook.xml')) parts[name] = strToU8(xml.replace(/<definedNames>.*<\/definedNames>/s, ''));
    for (const [, left = '', top, right = '', bottom] of xml.matchAll(
      /<mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)"/g,
    )) {
      merged += (columnNumber(right) - columnNumber(left) + 1) * (Number(bottom) - Number(top) + 1);
    }
  }
  if (merged > MOST_MERGED)
    throw tooLarge(`has over ${MOST_MERGED} merged cells`, `合并了超过 ${MOST_MERGED} 个单元格`);
  return parts;
}

const columnNumber = (letters: string) => [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

function sheetOf(worksheet: Worksheet): Sheet {
  const sheet: Sheet = { name: worksheet.name, lines: [] };
  worksheet.eachRow((row, line) => {
    const cells: string[] = [];
    row.eachCell((cell, column) => {
      if (cell.master.col === cell.col) cells[column - 1] = shownIn(cell.master);
    });
    sheet.lines.push({ line, cells: Array.from(cells, (cell) => cell ?? '') });
  });
  return sheet;
}

function shownIn({ value, result, text, numFmt }: Cell): string {
  const shown = result ?? value;
  if (typeof shown === 'object' && shown && 'error' in shown) return String(shown.error);
  if (typeof shown !== 'number') return typeof shown === 'boolean' ? String(shown) : String(text);
  return /^0+$/.test(numFmt) ? String(shown).padStart(numFmt.length, '0') : String(shown);
}
