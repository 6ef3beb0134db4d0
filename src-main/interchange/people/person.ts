import type { Person, Post, Unit } from '../../core/directory/schema.ts';
import { clearanceIn, listIn, nameKey, yesOrNo } from './cells.ts';
import { headerOf } from './columns.ts';
import type { Problems } from './problems.ts';
import type { Row } from './table.ts';
import type { Tree } from './tree.ts';

const PERSONAL = ['name', 'groups', 'manager', 'clearance', 'active', 'mobile', 'email', 'order'] as const;

/** One row that says all that a person's rows do. Later rows may leave the person's own cells blank. */
export function combineRows(first: Row, others: Row[], unitOf: Map<Row, Unit>, problems: Problems): Row {
  const combined = { ...first };
  const posts = new Map([[unitOf.get(first), first.line]]);
  for (const row of others) {
    const earlier = posts.get(unitOf.get(row));
    posts.set(unitOf.get(row), earlier ?? row.line);
    const differing = PERSONAL.find((key) => row[key] && combined[key] && nameKey(row[key]) !== nameKey(combined[key]));
    if (differing) {
      problems.add(
        row.line,
        `duplicate id "${row.id}": row ${first.line} has it too, with another ${differing} ("${combined[differing]}")`,
        `工号“${row.id}”与第 ${first.line} 行重复，且${headerOf(differing, 'zh')}不一致（该行为“${combined[differing]}”）`,
      );
    } else if (earlier !== undefined) {
      problems.add(
        row.line,
        `duplicate id "${row.id}": row ${earlier} has it too; a second row is only for a post in another unit`,
        `工号“${row.id}”与第 ${earlier} 行重复；只有在其他单位兼任时才另写一行`,
      );
    }
    for (const key of PERSONAL) combined[key] ||= row[key];
  }
  return combined;
}

/** The rows replace a person's first posts. Further ones stay, as most staff lists give only the main post. */
export function postsOf(rows: Row[], former: Post[], unitOf: Map<Row, Unit>, tree: Tree): Post[] {
  const posts = rows.map((row, index): Post => {
    const named = unitOf.get(row);
    const kept = former.find((post) => describes(row, named, tree.line(post.unit), tree));
    const before = kept ?? former[index];
    const unit = kept ? kept.unit : named?.id;
    const title = row.post ?? before?.title;
    const roles = row.roles === undefined ? (before?.roles ?? []) : listIn(row.roles);
    return { ...(unit && { unit }), ...(title && { title }), roles };
  });
  return [...posts, ...former.slice(rows.length).filter((post) => posts.every(({ unit }) => unit !== post.unit))];
}

/** Whether a post, given as its unit and those above, differs from the row's only at levels that the file lacks. */
function describes(row: Row, named: Unit | undefined, line: Unit[], tree: Tree): boolean {
  if (named && !(line[0] && tree.isIn(line[0], named))) return false;
  const below = named ? line.slice(0, line.indexOf(named)) : line;
  return below.every(({ kind }) => row[kind] === undefined && row[`${kind}Id`] === undefined);
}

/** A column that the file lacks keeps its value; a blank cell clears it. The manager is still as the file wrote it. */
export function personOf(row: Row, posts: Post[], former: Person | undefined): Person {
  const manager = row.manager ?? former?.manager;
  const mobile = row.mobile ?? former?.mobile;
  const email = row.email ?? former?.email;
  return {
    id: row.id ?? '',
    name: (row.name ?? '').replace(/\s+/g, ' '),
    posts,
    groups: row.groups === undefined ? (former?.groups ?? []) : listIn(row.groups),
    ...(manager && { manager }),
    clearance: row.clearance === undefined ? (former?.clearance ?? 0) : (clearanceIn(row.clearance) ?? 0),
    active: yesOrNo(row.active ?? '') ?? former?.active ?? true,
    ...(mobile && { mobile }),
    ...(email && { email }),
    order: former?.order ?? Number.POSITIVE_INFINITY,
  };
}
