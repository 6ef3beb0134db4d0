import type { Directory } from '../../core/directory/directory.ts';
import { UNIT_KINDS, type Unit, unitCode } from '../../core/directory/schema.ts';
import type { Language } from '../../core/words.ts';
import { type Column, headerOf } from './columns.ts';
import { DUTIES } from './duties.ts';

type Cells = Partial<Record<Column, string | number>>;

const COLUMNS = `id name companyId company companyShortName parentCompany departmentId department roomId room post
  roles groups manager clearance active mobile email heads supervises receives
  order companyOrder departmentOrder roomOrder`.split(/\s+/) as Column[];

/** The staff list as `readPeople` reads it: a header, then a row for each post. */
export function peopleRows(directory: Directory, language: Language): (string | number | undefined)[][] {
  const [yes, no] = language === 'zh' ? ['是', '否'] : ['yes', 'no'];
  const pathOf = (unit: Unit) => {
    const place = directory.placeOf({ unit: unit.id });
    return UNIT_KINDS.flatMap((kind) => place[kind] ?? [])
      .map((one) => (/[/;；,，、]/.test(one.name) ? unitCode(one) : one.name))
      .join('/');
  };
  const duties = DUTIES.map(
    ({ column, duty }) => [column, Map.groupBy(directory.units, (unit) => unit[duty])] as const,
  );
  const rows = directory.people.flatMap(
    ({ id, name, posts, groups, manager, clearance, active, mobile, email, order }) =>
      posts.map((post, index): Cells => {
        const place = directory.placeOf(post);
        const parent = directory.unit(place.company?.parent ?? '');
        const cells: Cells = { id, name, manager, clearance, mobile, email, order, post: post.title };
        for (const kind of UNIT_KINDS) {
          const unit = place[kind];
          if (unit)
            Object.assign(cells, { [kind]: unit.name, [`${kind}Id`]: unitCode(unit), [`${kind}Order`]: unit.order });
        }
        if (index === 0) for (const [column, held] of duties) cells[column] = held.get(id)?.map(pathOf).join(';');
        return {
          ...cells,
          companyShortName: place.company?.shortName,
          parentCompany: parent && unitCode(parent),
          roles: post.roles.join(';'),
          groups: groups.join(';'),
          active: active ? yes : no,
        };
      }),
  );
  return [
    COLUMNS.map((column) => headerOf(column, language)),
    ...rows.map((cells) => COLUMNS.map((column) => cells[column])),
  ];
}
