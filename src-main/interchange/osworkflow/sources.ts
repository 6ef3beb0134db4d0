import { basename } from 'node:path';
import { sql } from 'kysely';
import { inputError } from '../../core/input/error.ts';
import { wordsOf } from '../../core/words.ts';
import { parseAddress } from '../../store/dialects/address.ts';
import { connect, disconnect } from '../../store/dialects/servers.ts';
import { inspectSqlite } from '../../store/dialects/sqlite.ts';
import type { Db } from '../../store/tables.ts';
import { messageOf } from '../../store/workspace-error.ts';
import { csvLines, SURPLUS_CELLS } from '../csv.ts';
import { decodeText } from '../text.ts';
import { isOptional, type RawDump, type RawTable, TABLE_NAMES, TABLES, type Table } from './tables.ts';

/** What SQL*Plus, sqlcmd and psql print around the rows. */
const CHATTER =
  /^([-+\s]*|\(?\d+ rows? (selected|affected)\.?\)?|\(\d+ (rows?|行记录|行受影响)\)|no rows selected|已选择.*行。?|SQL>.*)$/i;
const HEADER_DEPTH = 30;

const isChatter = (text: string) => CHATTER.test(text.trim());

function readCsv(table: Table, source: string, bytes: Uint8Array): RawTable {
  const text = decodeText(bytes);
  const columns = Object.keys(TABLES[table]);
  const plain = (cell: string) => cell.normalize('NFKC').replace(/["\s]/g, '').toUpperCase();
  if (text.trim() === '') {
    const en = 'the file is empty, as after a failed export; a table with no rows still has its header';
    throw inputError(en, '文件为空，可能导出失败；没有数据的表也应有表头', { file: source });
  }
  const lines = text.split(/\r\n|\r|\n/);
  const first = lines.findIndex((line) => !isChatter(line));
  if (first < 0) return { source, rows: [] };
  const [found] = lines
    .slice(first, first + HEADER_DEPTH)
    .flatMap((line, index) =>
      [',', ';', '\t', '|'].map((delimiter) => {
        const header = line.split(delimiter).map(plain);
        return {
          delimiter,
          header,
          line: first + index + 1,
          missing: columns.filter((column) => !header.includes(column)),
        };
      }),
    )
    .sort((a, b) => a.missing.length - b.missing.length);
  if (!found || found.missing.length > 0) {
    const missing = found?.missing.join(', ');
    throw inputError(`no header row has the columns ${missing}`, `表头缺少 ${missing} 列`, {
      file: source,
      line: found?.line,
    });
  }

  const { delimiter, header } = found;
  const places = columns.map((column) => header.indexOf(column));
  const rows = csvLines(text, source, { delimiter, from_line: found.line + 1 }).flatMap(({ line, cells }) => {
    if (cells.every(isChatter) || cells.every((cell, index) => plain(cell) === header[index])) return [];
    if (cells.slice(header.length).some((cell) => cell.trim()))
      throw inputError(...SURPLUS_CELLS, { file: source, line });
    return { line, cells: places.map((place) => cells[place]) };
  });
  return { source, rows };
}

/** The table whose name is in a file's, such as os_wfentry_DATA_TABLE.csv. */
export const tableIn = (file: string): Table | undefined =>
  TABLE_NAMES.toSorted((a, b) => b.length - a.length).find((table) => basename(file).toUpperCase().includes(table));

export async function readCsvDump(files: readonly File[]): Promise<RawDump> {
  const dump: RawDump = {};
  for (const file of files) {
    const table = tableIn(file.name);
    if (!table)
      throw inputError('its name is that of no OSWorkflow table', '文件名不是任何 OSWorkflow 表的名称', {
        file: file.name,
      });
    const twin = dump[table]?.source;
    if (twin) throw inputError(`${twin} holds ${table} too`, `${twin} 也是 ${table} 的数据`, { file: file.name });
    dump[table] = readCsv(table, file.name, await file.bytes());
  }
  const missing = TABLE_NAMES.filter((table) => !dump[table] && !isOptional(table)).join(', ');
  if (missing) {
    const en = `no file is named after ${missing}; a table with no rows needs one too`;
    throw inputError(en, `缺少 ${missing} 的文件；没有数据的表也需要文件`);
  }
  return dump;
}

/** Drivers would round a Java long, and read a time with no zone as one in this computer's. */
const AS_TEXT = {
  sqlite: (column: string) => `cast(${column} as text)`,
  postgres: (column: string) => `cast(${column} as text)`,
  sqlserver: (column: string) => `convert(varchar(34), ${column}, 121)`,
};

const textOf = (value: unknown): string | undefined =>
  value instanceof Uint8Array ? Buffer.from(value).toString('hex') : value === null ? undefined : String(value);

/** The names are left unquoted, so that each database folds their case as it did when the tables were made. */
async function select(db: Db, kind: keyof typeof AS_TEXT): Promise<RawDump> {
  const dump: RawDump = {};
  for (const table of TABLE_NAMES) {
    const list = Object.entries(TABLES[table]).map(
      ([column, type], index) => `${/^(date|key|integer)$/.test(type) ? AS_TEXT[kind](column) : column} as c${index}`,
    );
    try {
      const { rows } = await sql.raw<object>(`select ${list.join(', ')} from ${table}`).execute(db);
      dump[table] = {
        source: table,
        rows: rows.map((row, index) => ({ line: index + 1, cells: Object.values(row).map(textOf) })),
      };
    } catch (error) {
      const isAbsent = /no such table|relation .* does not exist|invalid object name/i.test(messageOf(error));
      if (!(isAbsent && isOptional(table))) throw error;
    }
  }
  return dump;
}

/** `database` is `sqlite:PATH`, or a PostgreSQL or SQL Server URL. It is only read. */
export async function readDatabase(database: string): Promise<RawDump> {
  try {
    if (database.startsWith('sqlite:'))
      return await inspectSqlite(database.slice('sqlite:'.length), (db) => select(db, 'sqlite'));
    const { kind, password = '' } = parseAddress(database);
    // Without a password of its own, the connection would offer the workspace's to this other server.
    const connections = await connect(database, password);
    return await select(connections.reader, kind).finally(() => disconnect(connections));
  } catch (error) {
    const { en, zh } = wordsOf(error);
    throw inputError(`the database cannot be read: ${en}`, `无法读取数据库：${zh}`);
  }
}
