import { type AnyStatus, callOf } from './flow.ts';
import type { FlowFile } from './schema.ts';

function namedIn(flows: readonly FlowFile[], names: (status: AnyStatus) => string[]): string[] {
  return [...new Set(flows.flatMap(({ statuses }) => (statuses as AnyStatus[]).flatMap(names)))].sort();
}

export const templatesOf = (flows: readonly FlowFile[]): string[] =>
  namedIn(flows, ({ generate = [] }) => generate.map(({ template }) => template));

export const extensionsOf = (flows: readonly FlowFile[]): string[] =>
  namedIn(flows, (status) => [callOf(status)?.name ?? []].flat());

export const seriesOf = (flows: readonly FlowFile[]): string[] => namedIn(flows, ({ number }) => [number ?? []].flat());
