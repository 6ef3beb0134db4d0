import { type Person, UNIT_KINDS, type Unit, type UnitKind } from '../../core/directory/schema.ts';
import { nameKey, numberIn } from './cells.ts';
import type { Problems } from './problems.ts';
import type { Row } from './table.ts';
import type { Tree } from './tree.ts';

export interface Placement {
  /** The finest unit that each row names. */
  unitOf: Map<Row, Unit>;
  /** Every unit that the file names, in file order, with the order that it states. */
  listed: Map<Unit, number | undefined>;
}

interface Context {
  tree: Tree;
  known: ReadonlyMap<string, Person>;
  problems: Problems;
  /** Refuses a row that says something else about a unit than an earlier one did. */
  agree(row: Row, unit: Unit, column: string, value: string): boolean;
}

/** Finds or adds the company, department and room of every row. */
export function placeRows(rows: Row[], tree: Tree, known: Context['known'], problems: Problems): Placement {
  const context = { tree, known, problems, agree: agreement(problems) };
  const unitOf = new Map<Row, Unit>();
  const named = new Map<Row, Unit[]>(rows.map((row) => [row, []]));
  for (const kind of UNIT_KINDS) {
    // Rows that say the most go first, so that a bare name finds the unit that another row spells out.
    const vagueness = (row: Row) => (unitOf.has(row) ? 0 : 2) + (row[`${kind}Id`] ? 0 : 1);
    for (const row of rows.toSorted((a, b) => vagueness(a) - vagueness(b))) {
      const unit = unitNamed(row, kind, unitOf.get(row), context);
      if (!unit) continue;
      unitOf.set(row, unit);
      named.get(row)?.push(unit);
    }
  }
  const listed: Placement['listed'] = new Map();
  for (const [row, units] of named) {
    for (const unit of units) {
      const column = `${unit.kind}Order` as const;
      const order = numberIn(row[column]);
      if (order !== undefined) context.agree(row, unit, column, String(order));
      listed.set(unit, listed.get(unit) ?? order);
      if (unit.kind === 'company') describeCompany(row, unit, context);
    }
  }
  return { unitOf, listed };
}

function agreement(problems: Problems): Context['agree'] {
  const said = new Map<string, { value: string; line: number }>();
  return ({ line }, unit, column, value) => {
    const key = `${column} ${unit.id}`;
    const first = said.get(key);
    if (!first) said.set(key, { value, line });
    else if (first.value !== value && nameKey(first.value) !== nameKey(value)) {
      problems.add(
        line,
        `${column} is "${value}" here but "${first.value}" in row ${first.line}, for the same ${unit.kind}`,
        `同一单位的 ${column} 在此行是“${value}”，在第 ${first.line} 行却是“${first.value}”`,
      );
    }
    return !first;
  };
}

function unitNamed(row: Row, kind: UnitKind, scope: Unit | undefined, context: Context): Unit | undefined {
  const { tree, known, problems, agree } = context;
  const code = row[`${kind}Id`];
  const name = row[kind];
  const word = code || name;
  if (!word) return undefined;

  const here = (units: Unit[]) => units.filter((unit) => unit.kind === kind);
  let found = here(code ? tree.withCode(code, scope) : tree.withName(word, scope));
  // A unit that was first imported by name alone has that name for its code.
  if (found.length === 0 && name) found = here(tree.withCode(name, scope));

  const former = (known.get(row.id ?? '')?.posts ?? []).flatMap((post) => tree.line(post.unit));
  const formerCompany = former.find((unit) => unit.kind === 'company');
  if (found.length > 1) {
    const held = found.filter((unit) => former.includes(unit));
    found = held.length > 0 ? held : found.filter((unit) => formerCompany && tree.isIn(unit, formerCompany));
    if (found.length !== 1) {
      return problems.add(
        row.line,
        `more than one ${kind} is called "${word}"; give its company and its ${kind}Id`,
        `有多个单位叫“${word}”，请写明所属公司和它的编号`,
      );
    }
  }
  const unit = found[0] ?? tree.add(kind, word, name || word, scope ?? defaultParent(row, kind, formerCompany, tree));
  if (code && name && agree(row, unit, kind, name)) tree.rename(unit, name);
  return unit;
}

/** A file without a company column adds its departments to the person's company, or to the only one. */
function defaultParent(row: Row, kind: UnitKind, formerCompany: Unit | undefined, tree: Tree): Unit | undefined {
  if (kind === 'company' || row.company !== undefined || row.companyId !== undefined) return undefined;
  const companies = tree.units.filter(isCompany);
  return formerCompany ?? (companies.length === 1 ? companies[0] : undefined);
}

function describeCompany(row: Row, company: Unit, { tree, problems, agree }: Context): void {
  const { companyShortName: shortName, parentCompany: word } = row;
  if (shortName && agree(row, company, 'companyShortName', shortName)) company.shortName = shortName;
  if (!word) return;
  const [parent, another] = tree.called(word).filter(isCompany);
  if (!parent || another) {
    problems.add(
      row.line,
      `the parent company "${word}" is not the name or companyId of exactly one company`,
      `上级公司“${word}”不存在或不止一个，请填写公司名称或编号`,
    );
  } else if (agree(row, company, 'parentCompany', parent.name)) {
    const above = tree.line(parent.id);
    if (above.includes(company)) {
      const cycle = [company, ...above.slice(0, above.indexOf(company) + 1)].map(({ name }) => name).join(' → ');
      problems.add(row.line, `the companies form a cycle: ${cycle}`, `公司的上下级关系形成了循环：${cycle}`);
    } else company.parent = parent.id;
  }
}

const isCompany = (unit: Unit) => unit.kind === 'company';
