import { compileExpression } from '../../../src-main/core/feel/compile.ts';
import type { Field } from '../../../src-main/core/fields/schema.ts';
import type { AnyStatus } from '../../../src-main/core/flow/flow.ts';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { boundsOf, boxAt, GRID, grow, overlap } from '../../canvas/geometry.ts';
import { withFields } from './fields.ts';
import { mapReferences } from './references.ts';
import { changeKind, type Naming, type Selection } from './structure.ts';
import { freeKey, patched, unlessEmpty } from './values.ts';

/** The fields that a part of a flow names or reads, and those that their own formulas read. */
function fieldsUsedBy(part: FlowFile, fields: readonly Field[]): Field[] {
  const definitions = new Map(fields.map((field) => [field.key, field]));
  const used = new Set<string>();
  const visit = (some: FlowFile) =>
    mapReferences(some, {
      field(key) {
        used.add(key);
        return key;
      },
      expression(source, table) {
        for (const key of compileExpression(source, { fields: definitions, columns: table?.columns }).reads)
          used.add(key);
        return source;
      },
    });
  visit({ ...part, fields: [] });
  for (const key of used)
    visit({ ...part, statuses: [], disposals: [], fields: fields.filter((field) => field.key === key) });
  return fields.filter(({ key }) => used.has(key));
}

const kindsUsedBy = ({ files = {}, generate = [] }: AnyStatus) => [
  ...Object.values(files).flat(),
  ...generate.map(({ kind }) => kind),
];

/** The chosen statuses as a flow of their own: with their splits' joins, the disposals among them, and what they use. */
export function copyOf(flow: FlowFile, chosen: readonly string[]): FlowFile {
  const keys = new Set(chosen);
  for (const status of flow.statuses) if (status.kind === 'split' && keys.has(status.key)) keys.add(status.join);
  const part = {
    ...flow,
    statuses: flow.statuses.filter(({ key }) => keys.has(key)),
    disposals: flow.disposals.filter(({ from, to }) => keys.has(from) && keys.has(to)),
  };
  const kinds = part.statuses.flatMap(kindsUsedBy);
  const attachmentKinds = flow.attachmentKinds?.filter((kind) => kinds.includes(kind));
  return { ...part, fields: fieldsUsedBy(part, flow.fields ?? []), attachmentKinds };
}

/** Each element's own key where that is free, or else a numbered one. */
function keysFor(elements: readonly { key: string }[], existing: readonly { key: string }[]): Map<string, string> {
  const taken = [...existing, ...elements];
  return new Map(
    elements.map(({ key }) => {
      if (!existing.some((other) => other.key === key)) return [key, key];
      const free = freeKey(key.replace(/(?<=\D)\d+$/, ''), taken);
      taken.push({ key: free });
      return [key, free];
    }),
  );
}

/** How far right the copy must go to cover no box. */
function clearance(flow: FlowFile, copy: FlowFile): number {
  const boxesOf = ({ statuses }: FlowFile) => statuses.flatMap(({ position }) => (position ? [boxAt(position)] : []));
  const [boxes, wanted] = [boxesOf(flow), boundsOf(boxesOf(copy))];
  let shift = 0;
  while (boxes.some((box) => overlap(grow(box, 4 * GRID), { ...wanted, x: wanted.x + shift }))) shift += GRID;
  return shift;
}

/** A field that the flow already has is used as it is. A second start becomes a task. */
export function paste(flow: FlowFile, copy: FlowFile, naming: Naming): { flow: FlowFile; pasted: Selection } {
  const statusKeys = keysFor(copy.statuses, flow.statuses);
  const disposalKeys = keysFor(copy.disposals, flow.disposals);
  const mapped = mapReferences(copy, {
    status: (key) => statusKeys.get(key) ?? flow.statuses.find((status) => status.key === key)?.key,
    disposal: (key) => disposalKeys.get(key),
  });
  const shift = clearance(flow, copy);
  const statuses = mapped.statuses.map((status) =>
    patched(status, {
      key: statusKeys.get(status.key),
      position: status.position && { x: status.position.x + shift, y: status.position.y },
    }),
  );
  const disposals = mapped.disposals.map((way) => patched(way, { key: disposalKeys.get(way.key) }));
  const { fields = [], attachmentKinds = [] } = flow;
  const lacking = (copy.fields ?? []).filter(({ key }) => !fields.some((field) => field.key === key));
  const joined = patched(withFields(flow, [...fields, ...lacking]), {
    attachmentKinds: unlessEmpty([...new Set([...attachmentKinds, ...(copy.attachmentKinds ?? [])])]),
    statuses: [...flow.statuses, ...statuses],
    disposals: [...flow.disposals, ...disposals],
  });
  const starts = joined.statuses.filter(({ kind }) => kind === 'start');
  return {
    flow: starts.slice(1).reduce((next, { key }) => changeKind(next, key, 'task', naming), joined),
    pasted: { statuses: [...statusKeys.values()], disposals: [...disposalKeys.values()] },
  };
}
