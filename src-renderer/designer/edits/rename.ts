import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { mapReferences } from './references.ts';

export const swapping = (old: string, key: string) => (one: string) => (one === old ? key : one);

export function rekeyed<Item extends { key: string }>(items: readonly Item[], old: string, key: string): Item[] {
  return items.map((item) => (item.key === old ? { ...item, key } : item));
}

export function renameFlow(flow: FlowFile, key: string): FlowFile {
  return { ...mapReferences(flow, { flow: swapping(flow.key, key) }), key };
}

export function renameStatus(flow: FlowFile, old: string, key: string): FlowFile {
  const statuses = rekeyed(flow.statuses, old, key).map((status) =>
    status.kind === 'handoff' && status.flow === flow.key && status.status === old
      ? { ...status, status: key }
      : status,
  );
  return mapReferences({ ...flow, statuses }, { status: swapping(old, key) });
}

export function renameDisposal(flow: FlowFile, old: string, key: string): FlowFile {
  return mapReferences({ ...flow, disposals: rekeyed(flow.disposals, old, key) }, { disposal: swapping(old, key) });
}
