import Big from 'big.js';
import { z } from 'zod';
import type { Directory } from '../directory/directory.ts';
import { nameOf } from '../flow/schema.ts';
import { LIMITS } from '../limits.ts';
import { own } from '../names.ts';
import type { FieldProblem } from '../refusals/refusal.ts';
import type { Words } from '../words.ts';
import type { CellValue, Column, Field, FieldValue, Row } from './schema.ts';

/** Fifteen digits, two of them fen, are as many as a JSON number holds exactly. */
const MONEY_LIMIT = 1e13;
const DECIMAL = /^-?\d{1,30}(\.\d{1,30})?$/;
const isoDate = z.iso.date();

export interface Reading {
  /** Without one, ids of people and units are taken on trust. */
  directory?: Directory;
  /** The value was worked out, not typed: money is rounded to the fen instead of refused. */
  computed?: boolean;
  problems: FieldProblem[];
}

export function problemAt(field: Field, cause: Words, cell?: { row: number; column?: Column }): FieldProblem {
  const [label, column] = [nameOf(field), cell?.column && nameOf(cell.column)];
  const en = [label, cell && `row ${cell.row}`, column].filter(Boolean).join(', ');
  const zh = [label, cell && `第 ${cell.row} 行`, column].filter(Boolean).join(' ');
  return {
    field: field.key,
    ...(cell && { row: cell.row }),
    ...(cell?.column && { column: cell.column.key }),
    message: { en: `${en}: ${cause.en}`, zh: `${zh}：${cause.zh}` },
  };
}

/** The value in its one stored form. What is wrong with it is added to `problems`, and reads as null. */
export function readValue(field: Field, value: unknown, reading: Reading): FieldValue {
  if (field.type !== 'table') return readCell(field, field as Column, value, reading);
  if (isEmpty(value)) return null;
  const wrong = (cause: Words, row?: number) => {
    reading.problems.push(problemAt(field, cause, row === undefined ? undefined : { row }));
    return null;
  };
  if (!Array.isArray(value)) return wrong({ en: 'must be a list of rows', zh: '须为明细行的列表' });
  if (value.length > LIMITS.tableRows) {
    return wrong({ en: `may have at most ${LIMITS.tableRows} rows`, zh: `最多 ${LIMITS.tableRows} 行` });
  }
  const columns = field.columns ?? [];
  return value.map((given: unknown, index): Row => {
    const row = index + 1;
    const isRecord = typeof given === 'object' && given !== null && !Array.isArray(given);
    if (!isRecord) wrong({ en: 'must give its cells by column', zh: '须按列填写' }, row);
    const cells = isRecord ? (given as Record<string, unknown>) : {};
    for (const key of Object.keys(cells)) {
      if (!columns.some((column) => column.key === key))
        wrong({ en: `has no column "${key}"`, zh: `没有“${key}”列` }, row);
    }
    const cellOf = (column: Column) => {
      const cell = own(cells, column.key);
      return column.formula ? null : readCell(field, column, cell === undefined ? column.default : cell, reading, row);
    };
    return Object.fromEntries(columns.map((column) => [column.key, cellOf(column)]));
  });
}

export function readCell(field: Field, column: Column, value: unknown, reading: Reading, row?: number): CellValue {
  if (isEmpty(value)) return null;
  const result = READERS[column.type](value, column, reading);
  if (!isCause(result)) return result;
  reading.problems.push(problemAt(field, result, row === undefined ? undefined : { row, column }));
  return null;
}

export const isEmpty = (value: unknown): boolean =>
  value === null || value === undefined || value === '' || (Array.isArray(value) && value.length === 0);

type Reader = (value: unknown, column: Column, reading: Reading) => CellValue | Words;

const isCause = (result: CellValue | Words): result is Words =>
  typeof result === 'object' && result !== null && !Array.isArray(result);

const text =
  (limit: number): Reader =>
  (value) => {
    if (typeof value !== 'string') return { en: 'must be text', zh: '须为文字' };
    return value.length <= limit ? value : { en: `may have at most ${limit} characters`, zh: `最多 ${limit} 个字` };
  };

const decimalOf = (value: unknown): Big | undefined =>
  Number.isFinite(value) || (typeof value === 'string' && DECIMAL.test(value)) ? new Big(value as number) : undefined;

const NOT_A_NUMBER: Words = { en: 'must be a number, such as 1200.5', zh: '须为数字，如 1200.5' };

/** An account or identity number typed here would silently lose its last digits. */
const number: Reader = (value) => {
  if (Number.isFinite(value)) return value as number;
  const typed = decimalOf(value);
  if (!typed) return NOT_A_NUMBER;
  const kept = typed.toNumber();
  return Math.abs(kept) <= Number.MAX_SAFE_INTEGER || typed.eq(kept)
    ? kept
    : { en: 'has more digits than a number can keep', zh: '位数过多，数字字段无法准确保存' };
};

const money: Reader = (value, _, { computed }) => {
  const amount = decimalOf(value);
  if (!amount) return NOT_A_NUMBER;
  const toTheFen = amount.round(2, Big.roundHalfUp);
  if (!computed && !toTheFen.eq(amount)) return { en: 'may have at most two decimals', zh: '最多两位小数' };
  return toTheFen.abs().lt(MONEY_LIMIT)
    ? toTheFen.toNumber() + 0
    : { en: 'must be under ten trillion', zh: '须小于十万亿' };
};

/** An option or an id that is all digits often arrives as a number. */
const asText =
  (read: Reader): Reader =>
  (value, column, reading) =>
    read(Number.isSafeInteger(value) ? String(value) : value, column, reading);

const choice: Reader = (value, { options = [] }) =>
  typeof value === 'string' && options.includes(value)
    ? value
    : { en: `must be one of ${options.join(', ')}`, zh: `须为 ${options.join('、')} 之一` };

const listed =
  (kind: 'person' | 'unit'): Reader =>
  (value, _, { directory }) => {
    if (typeof value !== 'string') return { en: 'must be an id, as text', zh: '须为文字形式的编号' };
    return !directory || directory[kind](value)
      ? value
      : { en: `"${value}" is not in the directory`, zh: `通讯录中没有“${value}”` };
  };

const several =
  (one: Reader): Reader =>
  (value, column, reading) => {
    if (!Array.isArray(value)) return { en: 'must be a list', zh: '须为列表' };
    if (value.length > LIMITS.recipients) {
      return { en: `may have at most ${LIMITS.recipients} entries`, zh: `最多 ${LIMITS.recipients} 项` };
    }
    const entries = value.map((entry) => one(entry, column, reading));
    return entries.find(isCause) ?? [...new Set(entries as string[])];
  };

const READERS: Record<Column['type'], Reader> = {
  text: text(LIMITS.text),
  longText: text(LIMITS.longText),
  number,
  money,
  boolean: (value) => (typeof value === 'boolean' ? value : { en: 'must be true or false', zh: '须为“是”或“否”' }),
  date: (value) =>
    isoDate.safeParse(value).data ?? { en: 'must be a real date, as YYYY-MM-DD', zh: '须为有效日期，格式 YYYY-MM-DD' },
  choice: asText(choice),
  choices: several(asText(choice)),
  person: asText(listed('person')),
  people: several(asText(listed('person'))),
  department: asText(listed('unit')),
  departments: several(asText(listed('unit'))),
};
