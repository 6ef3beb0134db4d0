import { distance } from 'fastest-levenshtein';
import { LIMITS } from '../../core/limits.ts';
import type { Language } from '../../core/words.ts';
import type { Problems } from './problems.ts';

/** The headers that mean each column, besides its own name. Of two in one file, the earlier is used. */
const HEADERS = {
  id: '工号 员工编号 员工号 员工工号 职工号 人员编号 员工id employeeid staffid userid 账号 编号',
  name: '姓名 员工姓名 名字 fullname employeename',
  companyId: '公司编号 公司代码 公司编码 公司id 单位编号 单位代码 单位编码 companycode',
  company: '公司 公司名称 所属公司 单位 单位名称 所属单位 companyname',
  companyShortName: '公司简称 机关代字 单位简称 shortname',
  parentCompany: '上级公司 上级单位 母公司 parentcompanyid',
  departmentId: '部门编号 部门代码 部门编码 部门id departmentcode deptid',
  department: '部门 部门名称 所属部门 所在部门 departmentname dept',
  roomId: '处室编号 处室代码 处室编码 处室id 科室编号 roomcode',
  room: '处室 处室名称 科室 科室名称 roomname',
  post: '职务 岗位 职位 jobtitle position title',
  roles: '角色 role',
  groups: '组 群组 用户组 工作组 group',
  manager: '上级 上级工号 直接上级 直属上级 上级领导 managerid',
  clearance: '密级 涉密等级 secrecy',
  active: '在职 是否在职 在职状态 启用 是否启用 状态 enabled',
  mobile: '手机 手机号 手机号码 联系电话 电话 phone',
  email: '邮箱 电子邮箱 电子邮件 mail',
  heads: '负责 负责单位 负责部门 headof',
  supervises: '分管 分管单位 分管部门 leaderof',
  receives: '收文 收文单位 收文部门 收文员 clerkof',
  order: '排序 排序号 人员排序',
  roomOrder: '处室排序 科室排序',
  departmentOrder: '部门排序',
  companyOrder: '公司排序 单位排序',
} as const;
export type Column = keyof typeof HEADERS;

export const headerOf = (column: Column, language: Language): string =>
  language === 'en' ? column : (HEADERS[column].split(' ')[0] ?? column);

/** `Company ID`, `company_id` and `*工号（必填）` lose all that is not the word. */
const plain = (header: string) =>
  header
    .slice(0, LIMITS.name)
    .normalize('NFKC')
    .replace(/(?<=\S\s*)\(.*\)/s, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

const COLUMNS = Object.keys(HEADERS) as Column[];
const meanings = new Map(
  COLUMNS.flatMap((column) =>
    [plain(column), ...HEADERS[column].split(' ')].map((header, rank) => [header, { column, rank }] as const),
  ),
);

export const columnsNamed = (cells: string[]): Set<Column> =>
  new Set(cells.flatMap((cell) => meanings.get(plain(cell))?.column ?? []));

/** Where each column is. Other columns of a staff list are passed over, unless they look like a slip for one of ours. */
export function locateColumns(cells: string[], line: number, problems: Problems): Map<Column, number> {
  const named = columnsNamed(cells);
  const found = new Map<Column, { index: number; rank: number }>();
  cells.forEach((cell, index) => {
    const header = plain(cell);
    const meaning = meanings.get(header);
    if (!meaning) {
      const slips = header.length > 7 ? 2 : 1;
      const meant = COLUMNS.find((column) => !named.has(column) && distance(header, plain(column)) <= slips);
      if (!meant || header.length < 5) return;
      problems.add(
        line,
        `unknown column "${cell}"; did you mean "${meant}"?`,
        `没有“${cell}”这一列，是否应为“${meant}”？`,
      );
      return;
    }
    const earlier = found.get(meaning.column);
    if (earlier?.rank === meaning.rank) {
      problems.add(line, `the column "${cell}" appears twice; delete one`, `“${cell}”列出现了两次，请删去一列`);
    } else if (!earlier || meaning.rank < earlier.rank) found.set(meaning.column, { index, rank: meaning.rank });
  });
  return new Map([...found].map(([column, { index }]) => [column, index]));
}
