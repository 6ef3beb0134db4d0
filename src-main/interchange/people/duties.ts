import type { Unit } from '../../core/directory/schema.ts';
import { listIn, yesOrNo } from './cells.ts';
import type { Problems } from './problems.ts';
import type { Row } from './table.ts';
import type { Tree } from './tree.ts';

export const DUTIES = [
  { column: 'heads', duty: 'head', en: 'head', zh: '负责人' },
  { column: 'supervises', duty: 'leader', en: 'supervising leader', zh: '分管领导' },
  { column: 'receives', duty: 'clerk', en: 'receiving clerk', zh: '收文员' },
] as const;

/** Where the file has a duty's column, the people that it lists hold that duty for exactly the units named there. */
export function assignDuties(rows: Row[], unitOf: Map<Row, Unit>, tree: Tree, problems: Problems): void {
  const listed = new Set(rows.map(({ id }) => id));
  for (const { column, duty, en, zh } of DUTIES) {
    if (rows[0]?.[column] === undefined) continue;
    for (const unit of tree.units) if (listed.has(unit[duty])) delete unit[duty];
    const given = new Map<Unit, Row>();
    for (const row of rows) {
      for (const word of listIn(row[column] ?? '')) {
        const unit = unitMeant(word, row, unitOf.get(row), tree, problems);
        if (!unit) continue;
        const first = given.get(unit) ?? row;
        given.set(unit, first);
        unit[duty] = first.id;
        if (first.id === row.id) continue;
        problems.add(
          row.line,
          `${unit.name} already has ${first.name} as its ${en}, in row ${first.line}`,
          `${unit.name}的${zh}已在第 ${first.line} 行指定为${first.name}`,
        );
      }
    }
  }
}

/** `是` is the row's own unit. Anything else is a name, a code or a path, looked for outwards from the row's unit. */
function unitMeant(word: string, row: Row, own: Unit | undefined, tree: Tree, problems: Problems): Unit | undefined {
  const [outermost = '', ...steps] = word.split('/').map((step) => step.trim());
  const byPath = (scope?: Unit) =>
    steps.reduce((units, step) => units.flatMap((unit) => tree.called(step, unit)), tree.called(outermost, scope));
  let found: Unit[] = [];
  for (const scope of [...tree.line(own?.id), undefined]) {
    if (found.length === 0) found = tree.called(word, scope);
    if (found.length === 0) found = byPath(scope);
  }
  const answer = yesOrNo(word);
  if (answer !== undefined && found[0] && !(answer && found[0] === own)) {
    return problems.add(
      row.line,
      `"${word}" could be yes or no, or the unit ${found[0].name}; write yes, no, or the unit's name`,
      `“${word}”既可以是“是/否”，也可以指${found[0].name}，请填“是”“否”或单位名称`,
    );
  }
  if (answer === false) return undefined;
  if (answer && own) return own;
  const [unit, another] = found;
  if (!unit) return problems.add(row.line, `there is no unit called "${word}"`, `没有名为“${word}”的单位`);
  if (!another) return unit;
  return problems.add(
    row.line,
    `more than one unit is called "${word}"; write it as company/department`,
    `有多个单位叫“${word}”，请写成“公司/部门”`,
  );
}
