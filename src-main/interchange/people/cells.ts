import { LIMITS } from '../../core/limits.ts';
import type { Column } from './columns.ts';
import { headerOf } from './columns.ts';
import type { Problems } from './problems.ts';
import type { Row } from './table.ts';

const words = <T>(...meanings: [T, string][]) =>
  new Map(meanings.flatMap(([value, spellings]) => spellings.split(' ').map((word) => [word, value] as const)));

const YES_OR_NO = words(
  [true, 'true yes y t 1 active enabled 是 真 在职 在岗 启用 正常 √ ✓'],
  [false, 'false no n f 0 inactive disabled 否 假 离职 退休 停用 禁用 ×'],
);
const CLEARANCES = words(
  [0, '0 public none 公开 非密 无'],
  [1, '1 internal 内部'],
  [2, '2 confidential 秘密'],
  [3, '3 secret 机密'],
  [4, '4 topsecret 绝密'],
);

const wordIn = (cell: string) =>
  cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]|(?<=\p{L})-|[.,]0+$|级$/gu, '');

export const yesOrNo = (cell: string): boolean | undefined => YES_OR_NO.get(wordIn(cell));
export const clearanceIn = (cell: string): number | undefined =>
  CLEARANCES.get(wordIn(cell)) ?? CLEARANCES.get(String(numberIn(cell)));
export const numberIn = (cell: string | undefined): number | undefined =>
  cell ? Number(cell.normalize('NFKC').replace(/(?<=\d)[, ](?=\d{3}\b)/g, '')) : undefined;

export const listIn = (cell: string): string[] => [
  ...new Set(cell.split(/[;；,，、\n]/).flatMap((item) => item.trim() || [])),
];

/** Spaces do not tell names apart: staff lists pad `张三` to `张 三`. */
export const nameKey = (name: string): string => name.normalize('NFKC').replace(/\s/g, '').toLowerCase();

const CODES: Column[] = ['id', 'companyId', 'departmentId', 'roomId', 'manager'];
const LISTS: Column[] = ['roles', 'groups', 'heads', 'supervises', 'receives'];
const ORDERS: Column[] = ['order', 'roomOrder', 'departmentOrder', 'companyOrder'];
/** Leaves room for the prefixes that make a unit's id. */
const LONGEST_CODE = 60;

/** Undoes what a spreadsheet or a Chinese keyboard does to digits: `１００１`, `1001.0`, `138 0000 0001`. */
export function plainDigits(column: Column, cell: string): string {
  if (column !== 'mobile' && !CODES.includes(column)) return cell;
  const plain = cell.normalize('NFKC').replace(/^(\d+)\.0$/, '$1');
  return column === 'mobile' && /^\D*(\d[ .,-]?){11}$/.test(plain) ? plain.replace(/[ .,-]/g, '') : plain;
}

/** Reports each cell that cannot be understood on its own. */
export function checkCells({ line, ...cells }: Row, problems: Problems): void {
  if (!cells.id) problems.add(line, 'this row has no id', '此行没有工号');
  if (!cells.name) problems.add(line, 'this row has no name', '此行没有姓名');
  for (const [column, cell] of Object.entries(cells) as [Column, string][]) {
    if (!cell) continue;
    const longest = CODES.includes(column) ? LONGEST_CODE : LIMITS.name;
    const complain = (en: string, zh: string) =>
      problems.add(
        line,
        `${column} "${cell.slice(0, 40)}" ${en}`,
        `${headerOf(column, 'zh')}列的“${cell.slice(0, 40)}”${zh}`,
      );
    if ((LISTS.includes(column) ? listIn(cell) : [cell]).some(({ length }) => length > longest)) {
      complain(`is longer than ${longest} characters`, `超过 ${longest} 个字符`);
    } else if (/^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!)$/.test(cell)) {
      complain('is the error of a formula; mend or clear the cell', '是公式的错误值，请改正或清空');
    } else if (cell.includes('\ufffd')) {
      complain('has a character that cannot be read; save the file as UTF-8', '含有无法识别的字符，请另存为 UTF-8');
    } else if ((CODES.includes(column) || column === 'mobile') && /^\d(\.\d+)?E\+\d+$/i.test(cell)) {
      complain(
        'was shortened by a spreadsheet; format the column as text and type it again',
        '已被表格软件缩写，请把该列设为文本格式后重新填写',
      );
    } else if (column === 'active' && yesOrNo(cell) === undefined) {
      complain('is neither yes nor no; write true or false (是 or 否)', '无法理解，请填“是”或“否”');
    } else if (column === 'clearance' && clearanceIn(cell) === undefined) {
      complain(
        'is not 0 to 4, or 公开, 内部, 秘密, 机密 or 绝密',
        '无法理解，请填 0 至 4，或公开、内部、秘密、机密、绝密',
      );
    } else if (ORDERS.includes(column) && (!Number.isFinite(numberIn(cell)) || /^\d{1,3}\.\d{3}$/.test(cell))) {
      complain('is not a plain number, such as 1200', '不是普通的数字，请写成 1200 这样的形式');
    }
  }
}
