import type { Cell } from 'exceljs';
import { unzipSync } from 'fflate';
import type { Problems } from './problems.ts';
import type { Sheet } from './table.ts';

const MOST_UNPACKED = 100_000_000;

/** The visible sheets of an xlsx file, as Excel shows them: merged cells filled down, and `7` padded to `007`. */
export async function readWorkbook(bytes: Uint8Array, problems: Problems): Promise<Sheet[]> {
  const { default: excel } = await import('exceljs');
  const workbook = new excel.Workbook();
  let unpacked = 0;
  try {
    unzipSync(bytes, {
      filter({ originalSize }) {
        unpacked += originalSize;
        return false;
      },
    });
    if (unpacked <= MOST_UNPACKED) await workbook.xlsx.load(new Uint8Array(bytes).buffer);
  } catch {
    throw problems.fatal(
      undefined,
      'this workbook is damaged; open it in Excel and save it again as .xlsx or CSV',
      '工作簿已损坏，请用 Excel 打开后重新另存为 .xlsx 或 CSV',
    );
  }
  if (unpacked > MOST_UNPACKED) {
    const megabytes = MOST_UNPACKED / 1e6;
    throw problems.fatal(
      undefined,
      `this workbook unpacks to more than ${megabytes} MB; save the staff list alone as CSV`,
      `工作簿解压后超过 ${megabytes} MB，请把人员名单单独另存为 CSV`,
    );
  }
  return workbook.worksheets
    .filter(({ state }) => state !== 'hidden' && state !== 'veryHidden')
    .map((worksheet) => {
      const sheet: Sheet = { name: worksheet.name, lines: [] };
      worksheet.eachRow((row, line) => {
        const cells: string[] = [];
        row.eachCell((cell, column) => {
          if (cell.master.col === cell.col) cells[column - 1] = shownIn(cell.master);
        });
        sheet.lines.push({ line, cells: Array.from(cells, (cell) => cell ?? '') });
      });
      return sheet;
    });
}

function shownIn({ value, result, text, numFmt }: Cell): string {
  const shown = result ?? value;
  if (typeof shown !== 'number') return String(text);
  return /^0+$/.test(numFmt) ? String(shown).padStart(numFmt.length, '0') : String(shown);
}
