import { z } from 'zod';
import {
  type Disposal,
  FLOW_FORMAT,
  type FlowFile,
  kindOf,
  nameOf,
  type Status,
  type StatusKind,
  statusSchemas,
} from '../../../src-main/core/flow/schema.ts';
import { LIMITS } from '../../../src-main/core/limits.ts';
import type { Point } from '../../canvas/geometry.ts';
import { BELOW, freeSpot } from './positions.ts';
import { mapReferences } from './references.ts';
import { freeKey, moved, patched, replaced } from './values.ts';

/** What new elements are called, in the designer's language. */
export interface Naming {
  status(kind: StatusKind): string;
  disposal(purpose: 'submit' | 'agree' | 'send', target: string): string;
}

export interface Selection {
  statuses: readonly string[];
  disposals: readonly string[];
}

export function newFlow(key: string, name: string, naming: Naming): FlowFile {
  const start: Status = { key: 'draft', name: naming.status('start'), kind: 'start', position: { x: 0, y: 0 } };
  return { format: FLOW_FORMAT, key, name, statuses: [start], disposals: [] };
}

export const updateStatus = (flow: FlowFile, status: Status): FlowFile => ({
  ...flow,
  statuses: replaced(flow.statuses, status),
});

export const updateDisposal = (flow: FlowFile, disposal: Disposal): FlowFile => ({
  ...flow,
  disposals: replaced(flow.disposals, disposal),
});

function placeStatus(flow: FlowFile, kind: StatusKind, position: Point, naming: Naming): FlowFile {
  const key = freeKey(kind, flow.statuses);
  const stem = naming.status(kind);
  const name = flow.statuses.some((status) => status.name === stem) ? `${stem} ${key.slice(kind.length)}` : stem;
  return changeKind({ ...flow, statuses: [...flow.statuses, { key, name, position }] }, key, kind, naming);
}

/** The new status's key is `freeKey(kind, flow.statuses)`. A split comes with its join; a join takes a split that has none. */
export function addStatus(flow: FlowFile, kind: StatusKind, position: Point, naming: Naming): FlowFile {
  const key = freeKey(kind, flow.statuses);
  const added = placeStatus(flow, kind, position, naming);
  const joins = new Set(flow.statuses.filter((status) => status.kind === 'join').map((join) => join.key));
  const lone = added.statuses.find((status) => status.kind === 'split' && !joins.has(status.join));
  return kind === 'join' && lone?.kind === 'split' ? updateStatus(added, { ...lone, join: key }) : added;
}

/** Keeps the settings that the new kind has too. What it needs and lacks is left empty, for the problems panel to name. */
export function changeKind(flow: FlowFile, key: string, kind: StatusKind, naming: Naming): FlowFile {
  const old = flow.statuses.find((status) => status.key === key);
  if (!old || kindOf(old) === kind) return flow;
  const shape: Record<string, z.ZodType> = statusSchemas[kind].shape;
  const kept = Object.entries(old).filter(
    ([setting, value]) => z.safeParse(shape[setting] ?? z.never(), value).success,
  );
  const join = freeKey('join', flow.statuses);
  const needed = { ...(kind === 'split' && { join }), ...('flow' in shape && { flow: '' }) };
  const head = patched<object>({ key }, { name: old.name, kind: kind === 'task' ? undefined : kind });
  const changed = updateStatus(flow, { ...head, ...needed, ...Object.fromEntries(kept) } as Status);
  if (kind !== 'split') return changed;

  const { x, y } = old.position ?? { x: 0, y: 0 };
  return placeStatus(changed, 'join', freeSpot(changed, { x, y: y + 2 * BELOW }), naming);
}

/** The new disposal is the flow's last. It is named only where a person will choose it. */
export function connect(flow: FlowFile, from: string, to: string, naming: Naming): FlowFile {
  const [source, target] = [from, to].map((key) => flow.statuses.find((status) => status.key === key));
  if (!source || !target) return flow;
  const kind = kindOf(source);
  const first = !flow.disposals.some((disposal) => disposal.from === from);
  const purpose = first ? (kind === 'start' ? 'submit' : 'agree') : 'send';
  const named = kind === 'start' || kind === 'task';
  const name = named ? { name: naming.disposal(purpose, nameOf(target)).slice(0, LIMITS.name) } : {};
  return { ...flow, disposals: [...flow.disposals, { key: freeKey('way', flow.disposals), ...name, from, to }] };
}

/** Statuses go with their disposals, and whatever named either lets go of it. */
export function removeElements(flow: FlowFile, selection: Selection): FlowFile {
  const [statuses, chosen] = [new Set(selection.statuses), new Set(selection.disposals)];
  const goes = ({ key, from, to }: Disposal) => chosen.has(key) || statuses.has(from) || statuses.has(to);
  const disposals = new Set(flow.disposals.filter(goes).map(({ key }) => key));
  const rest = {
    ...flow,
    statuses: flow.statuses.filter(({ key }) => !statuses.has(key)),
    disposals: flow.disposals.filter(({ key }) => !disposals.has(key)),
  };
  return mapReferences(rest, {
    status: (key) => (statuses.has(key) ? undefined : key),
    disposal: (key) => (disposals.has(key) ? undefined : key),
  });
}

/** Puts a disposal where another is in the file, which is the order that they are tried and offered in. */
export function reorderDisposal(flow: FlowFile, key: string, other: string): FlowFile {
  const indexOf = (wanted: string) => flow.disposals.findIndex((disposal) => disposal.key === wanted);
  return { ...flow, disposals: moved(flow.disposals, indexOf(key), indexOf(other)) };
}
