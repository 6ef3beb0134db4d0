export const SHEET_FORMATS = ['xlsx', 'csv'] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];
export type SheetRows = readonly (readonly (string | number | boolean | null | undefined)[])[];

/** Excel refuses to open a workbook with a longer cell. */
const LONGEST_CELL = 32_767;
const WIDEST_COLUMN = 60;

/** The first row is the heading. A string is never read as a formula: in CSV, one that would be gets a leading `'`. */
export async function writeSheet(format: SheetFormat, name: string, rows: SheetRows): Promise<Uint8Array<ArrayBuffer>> {
  if (format === 'csv') {
    const { stringify } = await import('csv-stringify/sync');
    const text = stringify(rows as unknown[][], {
      bom: true,
      record_delimiter: 'windows',
      quoted_match: /[\r\n;\t]/,
      escape_formulas: true,
      cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
    });
    return new TextEncoder().encode(text);
  }
  const { default: excel } = await import('exceljs');
  const workbook = new excel.Workbook();
  const sheet = workbook.addWorksheet(name, { views: [{ state: 'frozen', ySplit: 1 }] });
  for (const cells of rows) {
    const row = sheet.addRow(cells.map((cell) => (typeof cell === 'string' ? cell.slice(0, LONGEST_CELL) : cell)));
    row.eachCell((cell, number) => {
      if (typeof cell.value === 'string') cell.numFmt = '@';
      const column = sheet.getColumn(number);
      column.width = Math.min(WIDEST_COLUMN, Math.max(column.width ?? 10, Buffer.byteLength(cell.text) + 2));
    });
  }
  sheet.getRow(1).font = { bold: true };
  return new Uint8Array(await workbook.xlsx.writeBuffer());
}
