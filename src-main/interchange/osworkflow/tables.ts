import { InputError, type InputProblem } from '../../core/input/error.ts';
import { brief } from '../convert/report.ts';
import { instantOf } from './dates.ts';

const STEP = {
  ID: 'key',
  ENTRY_ID: 'key',
  STEP_ID: 'key',
  ACTION_ID: 'integer',
  OWNER: 'text',
  START_DATE: 'date',
  FINISH_DATE: 'date',
  DUE_DATE: 'date',
  STATUS: 'text',
  CALLER: 'text',
} as const;
const LINK = { ID: 'key', PREVIOUS_ID: 'key' } as const;

/** The columns that are read. OS_USER's password hash is not among them. */
export const TABLES = {
  OS_WFENTRY: { ID: 'key', NAME: 'name', STATE: 'key' },
  OS_CURRENTSTEP: STEP,
  OS_HISTORYSTEP: STEP,
  OS_CURRENTSTEP_PREV: LINK,
  OS_HISTORYSTEP_PREV: LINK,
  OS_PROPERTYENTRY: {
    GLOBAL_KEY: 'name',
    ITEM_KEY: 'name',
    ITEM_TYPE: 'key',
    STRING_VALUE: 'verbatim',
    DATE_VALUE: 'date',
    DATA_VALUE: 'text',
    FLOAT_VALUE: 'decimal',
    NUMBER_VALUE: 'integer',
  },
  OS_USER: { USERNAME: 'name' },
  OS_GROUP: { GROUPNAME: 'name' },
  OS_MEMBERSHIP: { USERNAME: 'name', GROUPNAME: 'name' },
} as const;
export type Table = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as Table[];

/** Applications with a user table of their own have none of these. */
export const isOptional = (table: Table): boolean => /^OS_(USER|GROUP|MEMBERSHIP)$/.test(table);

/** Whole numbers stay text, since a Java long does not fit a number. */
interface Cells {
  key: string;
  name: string;
  integer: string | undefined;
  text: string | undefined;
  verbatim: string | undefined;
  decimal: number | undefined;
  date: number | undefined;
}
type Kind = keyof Cells;
type Columns<Name extends Table> = (typeof TABLES)[Name];
export type Row<Name extends Table> = { line: number } & {
  [Column in keyof Columns<Name>]: Cells[Columns<Name>[Column] & Kind];
};
export type Dump = { [Name in Table]: Row<Name>[] };

/** A table as it was found: `cells` are in the order of its columns in `TABLES`. */
export interface RawTable {
  source: string;
  rows: { line: number; cells: (string | undefined)[] }[];
}
export type RawDump = Partial<Record<Table, RawTable>>;

const MOST_PROBLEMS = 20;
const NOTHING = /^(|null|\(null\)|\\N)$/i;
const WHOLE = { en: 'a whole number', zh: '整数' };
const EXPECTED: Partial<Record<Kind, { en: string; zh: string }>> = {
  key: WHOLE,
  integer: WHOLE,
  name: { en: 'filled', zh: '非空的文字' },
  decimal: { en: 'a number such as 1200.5', zh: '1200.5 这样的数字' },
  date: { en: 'a date such as 2009-10-23 13:57:00', zh: '2009-10-23 13:57:00 这样的日期' },
};

/** Null for a cell that cannot be read. */
function cellOf(kind: Kind, given: string, timeZone: string): Cells[Kind] | null {
  const text = given.trim();
  if (kind === 'verbatim') return /^(|NULL|\(null\)|\\N)$/.test(given) ? undefined : given;
  if (NOTHING.test(text)) return kind === 'key' || kind === 'name' ? null : undefined;
  if (kind === 'key' || kind === 'integer') {
    const [, digits] = /^(-?\d{1,30})(?:\.0+)?$/.exec(text.normalize('NFKC')) ?? [];
    return digits === undefined ? null : String(BigInt(digits));
  }
  if (kind === 'decimal') {
    // A comma before three digits could be either a decimal mark or a thousands separator.
    const decimal = text.normalize('NFKC').replace(/,(?!\d{3}$)/, '.');
    return /^-?(\d{1,309}\.?|\.\d)\d{0,340}(e[-+]?\d{1,3})?$/i.test(decimal) ? Number(decimal) : null;
  }
  return kind === 'date' ? (instantOf(text, timeZone) ?? null) : text;
}

/** Gives every cell its type. One that cannot be read refuses the whole dump, so that nothing is half imported. */
export function readDump(raw: RawDump, timeZone: string): Dump {
  const problems: InputProblem[] = [];
  const tables = TABLE_NAMES.map((table) => {
    const { source: file, rows = [] } = raw[table] ?? {};
    const columns = Object.entries<Kind>(TABLES[table]);
    const read = rows.map(({ line, cells }) => {
      const values = columns.map(([column, kind], index) => {
        const given = cells[index] ?? '';
        const value = cellOf(kind, given, timeZone);
        if (value === null && problems.length < MOST_PROBLEMS) {
          const [shown, expected] = [brief(given, 40), EXPECTED[kind]];
          const message = {
            en: `${column} is "${shown}", but must be ${expected?.en}`,
            zh: `${column} 为“${shown}”，但须为${expected?.zh}`,
          };
          problems.push({ file, line, message });
        }
        return [column, value];
      });
      return { line, ...Object.fromEntries(values) };
    });
    return [table, read];
  });
  if (problems.length > 0) throw new InputError(problems);
  return Object.fromEntries(tables);
}
