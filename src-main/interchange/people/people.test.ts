import { readFileSync } from 'node:fs';
import excel from 'exceljs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { encode } from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { readPeople } from './index.ts';

const read = (text, current?) => readPeople(Buffer.from(text), 'staff.csv', current);
const problemsOf = (reading) =>
  reading.then(
    () => expect.unreachable('the file was accepted'),
    (error) => error.problems.map(({ line, message }) => [line, message.en]),
  );
const byId = (items, id) => items.find((item) => item.id === id);
const inOrder = (items) => items.toSorted((a, b) => a.order - b.order).map(({ id }) => id);

async function workbook(fill) {
  const book = new excel.Workbook();
  fill(book);
  return new Uint8Array(await book.xlsx.writeBuffer());
}

const CLEAN = `id,name,company,department,roles,manager,clearance,active
007,张伟,省公司,财务部,head;staff,,3,true
012,王芳,省公司,综合部,staff,007,0,false
`;

test('reads the directory of the contract', async () => {
  const { units, people } = await read(readFileSync('scenarios/people.csv'));
  expect(byId(units, '11')).toEqual({ id: '11', kind: 'department', name: '财务部', parent: 'company:1', order: 3 });
  expect(byId(people, 'clerk')).toEqual({
    id: 'clerk',
    name: '财务专员',
    posts: [{ unit: '11', roles: ['staff'] }],
    groups: ['budget'],
    manager: 'finHead',
    clearance: 2,
    active: true,
    order: 7,
  });
});

describe('a file as people save it reads like a clean one', () => {
  const chinese = `某省公司员工名册,,,
2027年1月

序号,姓名,*工号（必填）,部门,公司,性别,角色,上级,密级,是否在职
1, 张伟 ,007,财务部,省公司,男,head；staff,,机密,是
,,,,,,,,,
2,王芳,="012",综合部,省公司,女,staff,张伟,公开,否
合计,2人
`;
  test.each([
    ['Chinese headers under a title', Buffer.from(chinese)],
    ['GBK', encode(chinese, 'gbk')],
    ['UTF-8 with a mark and CRLF', encode(CLEAN.replaceAll('\n', '\r\n'), 'utf8', { addBOM: true })],
    ['UTF-16 with tabs', encode(CLEAN.replaceAll(',', '\t'), 'utf16le', { addBOM: true })],
    ['semicolons', Buffer.from(`sep=;\n${CLEAN.replace('head;staff', '"head;staff"').replaceAll(',', ';')}`)],
    ['headers in capitals', Buffer.from(CLEAN.replace(/.*/, (header) => header.toUpperCase()))],
  ])('%s', async (_, bytes) => {
    expect(await readPeople(bytes, 'staff.csv')).toEqual(await read(CLEAN));
  });

  test('a workbook with a cover sheet, merged cells, and ids padded by their format', async () => {
    const bytes = await workbook((book) => {
      book.addWorksheet('说明').addRow(['请勿改动表头']);
      const sheet = book.addWorksheet('名册');
      sheet.addRows([
        ['员工名册'],
        ['工号', '姓名', '公司', '部门', '角色', '上级', '密级', '在职'],
        [7, '张伟', '省公司', '财务部', 'head;staff', null, 3, true],
        ['012', { richText: [{ text: '王' }, { text: '芳' }] }, null, '综合部', 'staff', '007', 0, false],
      ]);
      sheet.getCell('A3').numFmt = '000';
      sheet.mergeCells('A1:H1');
      sheet.mergeCells('C3:C4');
    });
    expect(await readPeople(bytes, 'staff.xlsx')).toEqual(await read(CLEAN));
  });
});

test('digits that a spreadsheet has dressed up are read as typed', async () => {
  const { people } = await read(
    'id,name,manager,mobile,clearance\n１００１,甲,,138 0000 0001,2.0\nAb,乙,1001.0,,\n3,丙,AB,,',
  );
  expect(people).toMatchObject([
    { id: '1001', mobile: '13800000001', clearance: 2 },
    { manager: '1001' },
    { manager: 'Ab' },
  ]);
});

describe('a workbook with settings for whole columns', () => {
  async function edited(afterCells) {
    const parts = unzipSync(
      await workbook((book) => {
        const sheet = book.addWorksheet('Staff');
        sheet.addRows([
          ['id', 'name', 'email', 'active'],
          [
            { formula: '1+1', result: 2 },
            '甲',
            { text: 'a@example.com', hyperlink: 'mailto:a@example.com' },
            { formula: '1=2', result: false },
          ],
        ]);
        sheet.getCell('B2').note = '新入职';
      }),
    );
    const after = (part, tag, xml) => {
      parts[part] = strToU8(strFromU8(parts[part]).replace(tag, () => tag + xml));
    };
    after('xl/worksheets/sheet1.xml', '</sheetData>', afterCells);
    after(
      'xl/workbook.xml',
      '</sheets>',
      '<definedNames><definedName name="all">Staff!$A$1:$XFD$1048576</definedName></definedNames>',
    );
    return zipSync(parts);
  }

  test('is read, with its formulas and links as their text', async () => {
    const list = '<dataValidations><dataValidation type="list" sqref="A1:XFD1048576"/></dataValidations>';
    expect((await read(await edited(list))).people).toMatchObject([{ id: '2', email: 'a@example.com', active: false }]);
  });

  test('is refused if they are merged', async () => {
    await expect(read(await edited('<mergeCells><mergeCell ref="E1:XFD1048576"/></mergeCells>'))).rejects.toThrow(
      'merged cells',
    );
  });
});

describe('the organisation', () => {
  const BRANCHES = `id,name,companyId,company,parentCompany,companyShortName,departmentId,department,roomId,room,post,roles,heads,supervises,receives
a,甲,1,省公司,,省司,,,,,总经理,leader,是,财务部;市公司,
b,乙,1,省公司,,,01,财务部,01,核算室,主任,head,财务部,,省公司
c,丙,2,市公司,省公司,市司,01,财务部,01,核算室,主任,head,财务部;核算室,,
b,乙,2,市公司,,,02,审计部,,,顾问,auditor,,市公司/财务部,
`;

  test('a code used in two companies gives two units, each with its own duties', async () => {
    const { units } = await read(BRANCHES);
    expect(units.map(({ order, kind, ...unit }) => unit)).toEqual([
      { id: 'company:1', name: '省公司', shortName: '省司', head: 'a', clerk: 'b' },
      { id: 'company:2', name: '市公司', shortName: '市司', parent: 'company:1', leader: 'a' },
      { id: '01', name: '财务部', parent: 'company:1', head: 'b', leader: 'a' },
      { id: '2-01', name: '财务部', parent: 'company:2', head: 'c', leader: 'b' },
      { id: '02', name: '审计部', parent: 'company:2' },
      { id: 'room:01', name: '核算室', parent: '01' },
      { id: 'room:2-01-01', name: '核算室', parent: '2-01', head: 'c' },
    ]);
  });

  test('repeated rows are further posts', async () => {
    expect(byId((await read(BRANCHES)).people, 'b').posts).toEqual([
      { unit: 'room:01', title: '主任', roles: ['head'] },
      { unit: '02', title: '顾问', roles: ['auditor'] },
    ]);
  });

  test('order columns win over file order', async () => {
    const { units, people } = await read(
      'id,name,department,order,departmentOrder\na,甲,东,,2\nb,乙,西,9,1\nc,丙,西,3,',
    );
    expect(inOrder(people)).toEqual(['c', 'b', 'a']);
    expect(inOrder(units)).toEqual(['西', '东']);
  });

  test('importing again changes nothing, even with the branch first', async () => {
    const first = await read(BRANCHES);
    expect(await read(BRANCHES, first)).toEqual(first);
    const [header, , , branch] = BRANCHES.split('\n');
    expect(await read(`${header}\n${branch}`, first)).toEqual(first);
  });

  test('a later file keeps what it does not speak of', async () => {
    const before = { ...(await read(BRANCHES)), proxies: [{ id: 'p', person: 'a', proxy: 'b', from: 0, to: 1 }] };
    const untouched = structuredClone(before);
    const after = await read('姓名,工号,部门,手机\n丙,c,财务部,139\n乙,b,财务部,138\n丁,d,审计部,', before);
    expect(before).toEqual(untouched);
    expect(after).toEqual({
      ...before,
      people: [
        before.people[0],
        { ...before.people[1], mobile: '138' },
        { ...before.people[2], mobile: '139' },
        { id: 'd', name: '丁', posts: [{ unit: '02', roles: [] }], groups: [], clearance: 0, active: true, order: 4 },
      ],
    });
  });

  test('a later file renames a unit by its code, moves a person, and clears a blank duty', async () => {
    const file = 'id,name,companyId,departmentId,department,heads\nc,丙,2,02,内审部,';
    const { units, people } = await read(file, await read(BRANCHES));
    expect(byId(units, '02').name).toBe('内审部');
    expect(byId(people, 'c').posts).toEqual([{ unit: '02', title: '主任', roles: ['head'] }]);
    expect(units.flatMap(({ head }) => head ?? [])).toEqual(['a', 'b']);
  });
});

describe('bad input', () => {
  test('every faulty row is reported with its cause', async () => {
    const file = `名册
id,name,departmentId,department,manager,clearance,active,heads
1,甲,10,财务部,,,,是
1,甲,10,财务部,,,,
1,乙,11,法律部,,,,
2,丙,10,人力部,99,,,
3,,10,财务部,,最高,也许,财务部;后勤部
1.1E+17,丁,10,财务部,,,,,多余`;
    expect(await problemsOf(read(file))).toEqual(
      [
        [4, 'duplicate id "1": row 3 has it too; a second row'],
        [5, 'duplicate id "1": row 3 has it too, with another name'],
        [6, '"人力部" here but "财务部" in row 3'],
        [6, 'unknown manager "99"'],
        [7, 'no name'],
        [7, 'clearance "最高"'],
        [7, 'active "也许"'],
        [7, '财务部 already has 甲 as its head, in row 3'],
        [7, 'no unit called "后勤部"'],
        [8, 'more cells than the header'],
        [8, 'shortened by a spreadsheet'],
      ].map(([line, cause]) => [line, expect.stringContaining(cause)]),
    );
  });

  test.each([
    ['id,name,company,parentCompany\n1,甲,东,西\n2,乙,西,东', 3, 'cycle: 西 → 东 → 西'],
    ['id,name,manager\n1,张伟,\n2,张伟,\n3,王芳,张伟', 4, 'several people are called "张伟"'],
    ['id,name,company,department\n1,甲,东,财务部\n2,乙,西,财务部\n3,丙,,财务部', 4, 'more than one department'],
    ['id,name,departmnet\n1,甲,财务部', 1, 'did you mean "department"'],
    ['id,name,department\n1,甲,#N/A', 2, 'error of a formula'],
    ['id,name,companyId,department,heads\n7,甲,1,财务部,1', 2, 'could be yes or no'],
    ['id,name,order\n1,甲,1.200', 2, 'not a plain number'],
    ['id,name,name\n1,甲,乙', 1, 'appears twice'],
    ['id,name\n1,甲\n2,"乙\n3,丙', 3, 'never closed'],
    ['姓名,部门\n甲,财务部', 1, 'no header row'],
    ['', undefined, 'no header row'],
    ['id,name\n', undefined, 'nobody is listed'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), undefined, 'old .xls'],
    ['PK\x03\x04 cut short', undefined, 'cannot be read'],
  ])('%j is refused', async (file, line, cause) => {
    expect(await problemsOf(read(file))).toEqual([[line, expect.stringContaining(cause)]]);
  });

  test('a file past the limit is refused, packed or not', async () => {
    await expect(read(Buffer.alloc(LIMITS.fileSize + 1))).rejects.toThrow('larger than 5 MB');
    await expect(
      read(zipSync({ 'xl/worksheets/sheet1.xml': new Uint8Array(100_000_001) }, { level: 1 })),
    ).rejects.toThrow('100 MB');
  });

  test('two sheets of people are not chosen between', async () => {
    const bytes = await workbook((book) => {
      for (const name of ['在职', '离职']) book.addWorksheet(name).addRow(['工号', '姓名']);
    });
    await expect(read(bytes)).rejects.toThrow('several sheets list people (在职, 离职)');
  });
});
